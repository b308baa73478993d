"""The catalogue's best fits to the visitor's data."""

from contextlib import suppress

import streamlit as st

from fitcore import FitError
from fitcore.comparison import Comparison, best_few, worth_trying
from fitcore.text import tr
from pages.ui.session import models, progress
from pages.ui.session.cache import memoize
from pages.ui.session.ranking import comparison_of, new_candidate
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec

OFFERED = 8
_ASKED = "suggestions.best"


def best_of_catalogue(series: Series) -> Comparison:
    """The few that do best, of those whose fit is in no doubt. Raises `FitError` if stopped."""

    def survey() -> list[ModelSpec]:
        candidates = []
        with progress.task(tr("Trying every model")):
            for name in progress.counted(worth_trying(series.points)):
                with suppress(FitError):
                    candidates.append(new_candidate(ModelSpec(name), series))
            return [ModelSpec(candidate.name) for candidate in best_few(candidates, OFFERED)]

    return comparison_of(memoize(("survey", series.digest), survey), series)


def ask_for_best() -> None:
    """The search may be long, so it waits for the page, which can show its progress."""
    st.session_state[_ASKED] = True


def add_best_if_asked(series: Series) -> bool:
    """Add the catalogue's best model to the list. Returns whether that was asked for."""
    if not st.session_state.get(_ASKED):
        return False
    with suppress(FitError):  # It was stopped, or the list is full; the page shows either.
        models.add(
            *(ModelSpec(candidate.name) for candidate in best_of_catalogue(series).candidates[:1])
        )
    del st.session_state[_ASKED]
    return True
