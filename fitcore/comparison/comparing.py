"""`compare`: several models fitted to the same points, scored and ranked."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from fitcore.comparison.folds import deal_folds
from fitcore.comparison.nesting import FTest, f_test
from fitcore.comparison.scores import SCORES, Trial, akaike_weights, default_score, rank, support
from fitcore.comparison.verdict import Verdict, judge
from fitcore.data.points import columns_of, make_points
from fitcore.fitting.estimation import fit_points
from fitcore.fitting.model import make_model
from fitcore.fitting.result import Fit
from fitcore.text.errors import FitError


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The models that could be fitted, and in `errors` why each of the others could not."""

    trials: Sequence[Trial]
    errors: Mapping[str, FitError]

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.trials) + len(self.errors)} models>"

    @property
    def fits(self) -> dict[str, Fit]:
        return {trial.name: trial.fit for trial in self.trials}

    @property
    def ranked_by(self) -> str:
        """The column that orders `table`: `aicc` where every model has one, else `cv_rmse`."""
        return default_score(self.trials)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a model, best first; those that could not be fitted come last, with an `error`."""
        return self.ranked(self.ranked_by)

    @cached_property
    def verdict(self) -> Verdict:
        """Which model the data support, in one sentence, and why."""
        return judge(self.trials)

    @cached_property
    def support(self) -> dict[str, float]:
        """Each fitted model's share of the evidence, from 0 to 1, even where it has no AICc."""
        return support(self.trials)

    @cached_property
    def f_tests(self) -> pd.DataFrame:
        """A row for each pair in which the `simpler` model is a special case of the `larger`."""
        pairs = itertools.combinations(sorted(self.trials, key=lambda trial: trial.fit.rank), 2)
        rows = [(a.name, b.name, *test) for a, b in pairs if (test := f_test(a.fit, b.fit))]
        return pd.DataFrame(rows, columns=["simpler", "larger", *FTest._fields])

    def why_undefined(self, name: str, score: str) -> str:
        """A sentence on why a fitted model's score in `table` is missing."""
        return next(trial for trial in self.trials if trial.name == name).why_undefined(score)

    def plot(self, side_by_side: bool = False, **options: Any) -> Any:
        """A Plotly figure of every curve, the best ranked first. The options are `Fit.plot`'s."""
        from fitcore.figures import plot_comparison  # The figures are built on the results.

        ranked = {trial.name: trial.fit for trial in rank(self.trials, self.ranked_by)}
        return plot_comparison(ranked, side_by_side, **options)

    def ranked(self, score: str) -> pd.DataFrame:
        """The table, in the order of any of its scores."""
        if score not in SCORES:
            raise FitError(f"There is no score '{score}'. Use one of {', '.join(SCORES)}.")
        trials, weights = rank(self.trials, score), akaike_weights(self.trials)
        names = pd.Index([*(trial.name for trial in trials), *self.errors], name="model")

        def column(values: list[Any], dtype: type) -> "pd.Series[Any]":
            return pd.Series(values + [None] * len(self.errors), names, dtype)

        scores = {
            key: column(
                [weights[t.name] if key == "weight" else t.score(key) for t in trials], float
            )
            for key in SCORES
        }
        errors = [None] * len(trials) + [str(error) for error in self.errors.values()]
        return pd.DataFrame(
            {
                "equation": column([trial.fit.equation for trial in trials], object),
                **scores,
                "significant": column([trial.significant for trial in trials], object),
                "error": pd.Series(errors, names, object),
            }
        )


def compare_each(names: Iterable[str], trial_of: Callable[[str], Trial]) -> Comparison:
    """Gather each named model's trial. One that raises `FitError` stops no other."""
    trials, errors = [], {}
    for name in names:
        try:
            trials.append(trial_of(name))
        except FitError as error:
            errors[name] = error
    return Comparison(trials, errors)


def compare(
    models: Iterable[str], x: Any, y: Any, *, sigma: Any = None, weights: Any = None
) -> Comparison:
    """Fit each formula or catalogue name to the same points. One that fails stops no other.

    A row with a missing value in any column that some model uses is left out for them all.
    """
    names = (
        list(models) if isinstance(models, Iterable) and not isinstance(models, str) else [models]
    )
    if not names or not all(isinstance(name, str) for name in names):
        raise FitError("The models must be a list of texts, such as ['line', 'a/x + b'].")
    columns = columns_of(x)
    used: set[str] = set()
    for name in names:
        with suppress(FitError):  # Its row will say why.
            used.update(make_model(name, list(columns)).predictors.values())
    kept = {name: columns[name] for name in columns if name in (used or [next(iter(columns))])}
    points = make_points(kept, y, sigma=sigma, weights=weights)
    folds = deal_folds(points)
    return compare_each(
        dict.fromkeys(names),
        lambda name: Trial(name, fit_points(make_model(name, list(columns)), points), folds),
    )
