"""The workspace's models, fitted and compared once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fitcore.comparison import SCORES, Comparison, Trial, deal_folds, titles
from fitcore.comparison.scores import rank
from fitcore.text.errors import FitError
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec


def trial_of(spec: ModelSpec, series: Series) -> Trial:
    """The model's fit and scores. Raises `FitError`."""

    return memoize(("trial", *fit_key(spec, series)), lambda: new_trial(spec, series))


def new_trial(spec: ModelSpec, series: Series) -> Trial:
    """`trial_of`, taking no more room in the cache than its fit does."""
    folds = memoize(("folds", series.digest), lambda: deal_folds(series.points))
    return Trial(spec.name, fit_of(spec, series), folds)


def comparison_of(specs: Sequence[ModelSpec], series: Series) -> Comparison:
    def make() -> Comparison:
        trials, errors = [], {}
        for name, spec in {spec.name: spec for spec in specs}.items():
            try:
                trials.append(trial_of(spec, series))
            except FitError as error:
                errors[name] = error
        return Comparison(trials, errors)

    return memoize(("comparison", *(fit_key(spec, series) for spec in specs)), make)


@dataclass(frozen=True, eq=False)
class Entries:
    """A comparison, with what the page needs to show it. `specs` and `titles` go by name."""

    comparison: Comparison
    series: Series
    specs: dict[str, ModelSpec]

    @cached_property
    def titles(self) -> dict[str, str]:
        return {name: name for name in self.specs} | titles(self.comparison.trials)

    @property
    def scores(self) -> list[str]:
        """The scores that mean something for these points."""
        return [key for key in SCORES if key != "chi2" or self.series.points.weights is not None]

    @property
    def rank_by(self) -> str:
        wanted = state.get().views.compare.rank_by
        return wanted if wanted in self.scores else self.comparison.ranked_by

    @property
    def ranked(self) -> list[Trial]:
        return rank(self.comparison.trials, self.rank_by)

    @property
    def chosen(self) -> Trial | None:
        """The workspace's chosen model if it is among those fitted, or else the best."""
        name, ranked = state.get().chosen.name, self.ranked
        return next((trial for trial in ranked if trial.name == name), next(iter(ranked), None))

    def slot(self, trial: Trial) -> int:
        return self.specs[trial.name].slot


def entries_of(specs: Sequence[ModelSpec], series: Series) -> Entries:
    return Entries(comparison_of(specs, series), series, {spec.name: spec for spec in specs})
