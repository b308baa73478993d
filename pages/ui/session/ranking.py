"""The list of models, fitted and ranked once, and the current model that follows from it."""

from collections.abc import Sequence
from contextlib import suppress

from fitcore.comparison import Candidate, Comparison, compare_each, deal_folds, rank
from fitcore.text import FitError
from pages.ui.session import progress, state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
from pages.ui.session.series import Series, current_series
from pages.ui.workspace.record import ModelSpec


def new_candidate(spec: ModelSpec, series: Series) -> Candidate:
    """The model's fit and scores, of which only the fit is cached. Raises `FitError`."""
    folds = memoize(("folds", series.digest), lambda: deal_folds(series.points))
    return Candidate(spec.name, fit_of(spec, series), folds)


def comparison_of(specs: Sequence[ModelSpec], series: Series) -> Comparison:
    named = {spec.name: spec for spec in specs}

    def candidate(name: str) -> Candidate:
        spec = named[name]
        return memoize(("candidate", *fit_key(spec, series)), lambda: new_candidate(spec, series))

    key = "comparison", *(fit_key(spec, series) for spec in specs)
    return memoize(key, lambda: compare_each(progress.counted(list(named)), candidate))


def ranked_by(comparison: Comparison) -> str:
    """The score that the visitor ranks by, or else the usual one."""
    wanted = state.get().views.compare.rank_by
    return wanted if wanted in comparison.scores else comparison.ranked_by


def current_model() -> ModelSpec:
    """The model that every page shows: the one picked, or until then the best ranked."""
    workspace = state.get()
    name = workspace.picked
    if name is None and len(workspace.models) > 1:
        with suppress(FitError):  # There are no points, which the page says.
            comparison = comparison_of(workspace.models, current_series())
            name = next((t.name for t in rank(comparison.candidates, ranked_by(comparison))), None)
    return next((model for model in workspace.models if model.name == name), workspace.models[0])
