"""`compare`: several models fitted to the same points, scored and ranked."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import pandas as pd

from fitcore.comparison.folds import deal_folds
from fitcore.comparison.models import read_models
from fitcore.comparison.nesting import FTest, f_test
from fitcore.comparison.scores import (
    SCORES,
    Candidate,
    akaike_weights,
    default_score,
    rank,
    support,
)
from fitcore.comparison.verdict import Verdict, judge
from fitcore.data import Column, Data, columns_of, look_up
from fitcore.fitting.estimation import fit_points, read_points
from fitcore.fitting.model import make_model
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.text import tr
from fitcore.text.errors import FitError

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from fitcore.figures import PlotOptions


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The models that could be fitted, and in `errors` why each of the others could not."""

    candidates: Sequence[Candidate]
    errors: Mapping[str, FitError]

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.candidates) + len(self.errors)} models>"

    def _repr_html_(self) -> str:
        from fitcore.export.notebook import comparison_html  # The exports are built on this class.

        return comparison_html(self)

    @property
    def fits(self) -> dict[str, Fit]:
        return {candidate.name: candidate.fit for candidate in self.candidates}

    @property
    def ranked_by(self) -> str:
        """The column that orders `table`: `aicc` where every model has one, else `cv_rmse`, or
        `cv_mae` if a fit is robust."""
        return default_score(self.candidates)

    @property
    def scores(self) -> list[str]:
        """The keys of `SCORES` that are worth showing for these fits."""
        fits = self.fits.values()
        weighted = any(fit.points.weights is not None for fit in fits)
        hidden = {"chi2": not weighted, "cv_mae": self.ranked_by != "cv_mae"}
        return [key for key in SCORES if not hidden.get(key)]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a model, best first; those that could not be fitted come last, with an `error`."""
        return self.ranked(self.ranked_by)

    @cached_property
    def verdict(self) -> Verdict:
        """Which model the data support, in one sentence, and why."""
        return judge(self.candidates)

    @cached_property
    def support(self) -> dict[str, float]:
        """Each fitted model's share of the evidence, from 0 to 1, even where it has no AICc."""
        return support(self.candidates)

    @cached_property
    def f_tests(self) -> pd.DataFrame:
        """A row for each pair in which the `simpler` model is a special case of the `larger`."""
        pairs = itertools.combinations(
            sorted(self.candidates, key=lambda candidate: candidate.fit.rank), 2
        )
        rows = [(a.name, b.name, *test) for a, b in pairs if (test := f_test(a.fit, b.fit))]
        return pd.DataFrame(rows, columns=["simpler", "larger", *FTest._fields])

    def why_undefined(self, name: str, score: str) -> str:
        """A sentence on why a fitted model's score in `table` is missing."""
        return next(
            candidate for candidate in self.candidates if candidate.name == name
        ).why_undefined(score)

    def plot(self, side_by_side: bool = False, **options: "Unpack[PlotOptions]") -> "Figure":
        """A Plotly figure of every curve, the best ranked first. The options are `Fit.plot`'s."""
        from fitcore.figures import plot_comparison  # The figures are built on the results.

        ranked = {
            candidate.name: candidate.fit for candidate in rank(self.candidates, self.ranked_by)
        }
        return plot_comparison(ranked, side_by_side, **options)

    def ranked(self, score: str) -> pd.DataFrame:
        """The table, in the order of any of its scores."""
        if score not in SCORES:
            raise FitError(
                tr(
                    "There is no score '{score}'. Use one of {scores}.",
                    score=score,
                    scores=", ".join(SCORES),
                )
            )
        candidates, weights = rank(self.candidates, score), akaike_weights(self.candidates)
        names = pd.Index(
            [*(candidate.name for candidate in candidates), *self.errors], name="model"
        )

        def column(values: list[Any], dtype: type) -> "pd.Series[Any]":
            return pd.Series(values + [None] * len(self.errors), names, dtype)

        scores = {
            key: column(
                [weights[t.name] if key == "weight" else t.score(key) for t in candidates], float
            )
            for key in SCORES
        }
        errors = [None] * len(candidates) + [str(error) for error in self.errors.values()]
        return pd.DataFrame(
            {
                "equation": column([candidate.fit.equation for candidate in candidates], object),
                **scores,
                "significant": column([candidate.significant for candidate in candidates], object),
                "error": pd.Series(errors, names, object),
            }
        )


def compare_each(names: Iterable[str], candidate_of: Callable[[str], Candidate]) -> Comparison:
    """Gather each named model's candidate. One that raises `FitError` stops no other."""
    candidates, errors = [], {}
    for name in names:
        try:
            candidates.append(candidate_of(name))
        except FitError as error:
            errors[name] = error
    return Comparison(candidates, errors)


def compare(
    models: Iterable[str | Mapping[str, Any]],
    x: Column | Data,
    y: Column,
    *,
    data: Data | None = None,
    sigma: Column | None = None,
    weights: Column | None = None,
    sigma_x: Column | Data | None = None,
    scatter: str = "even",
    loss: str = "squares",
) -> Comparison:
    """Fit several models to the same points, and rank them. One that fails stops no other.

    Parameters
    ----------
    models
        Each is a formula or a catalogue name. For options of its own, give a dict with that text
        as `model`, and any of `start`, `bounds`, `fixed`, `log_y` and `loss`. Its `name`, which
        labels its row, is by default the text with any variant added: `line (bisquare)`.
    x, y, data, sigma, weights, sigma_x, scatter
        The points and how uncertain they are, as for `fitcore.fit`. A row with a missing value in
        any column that some model uses is left out for them all.
    loss
        The loss of every model that names none.

    Returns
    -------
    Comparison
        With the ranked `table`, the `verdict`, and the `fits` by name.

    Examples
    --------
    >>> x, y = [1, 2, 3, 4, 5, 6, 7, 8], [2.1, 3.9, 6.1, 8.0, 30, 11.9, 14.1, 16.0]
    >>> compare(["line", {"model": "line", "loss": "bisquare"}], x, y).verdict.best
    'line (bisquare)'
    """
    chosen = read_models(models, FitOptions(scatter=scatter, loss=loss))
    x, y, spreads = look_up(data, x, y, sigma=sigma, weights=weights, sigma_x=sigma_x)
    columns = columns_of(x)
    used: set[str] = set()
    for text, _ in chosen.values():
        with suppress(FitError):  # Its row will say why.
            used.update(make_model(text, list(columns)).predictors.values())
    points = read_points(columns, [name for name in columns if name in used], y, data, **spreads)
    folds = deal_folds(points)

    def candidate_of(name: str) -> Candidate:
        text, options = chosen[name]
        return Candidate(name, fit_points(make_model(text, list(columns)), points, options), folds)

    return compare_each(chosen, candidate_of)
