"""Trying every model in the catalogue, and offering the best few."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from fitcore.comparison import Comparison, best_few, worth_trying
from fitcore.fitting.catalogue import CATALOGUE
from fitcore.text.errors import FitError
from fitcore.text.notes import listed
from pages.ui.compare import ranking
from pages.ui.compare.results import Entries
from pages.ui.components.guard import callback, show_failure
from pages.ui.session import models, state
from pages.ui.session.cache import memoize
from pages.ui.session.ranking import new_trial, trial_of
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec

ASKED = "compare.asked"


def try_button(series: Series) -> None:
    st.button(
        "Try every model",
        help="Fit the whole catalogue, and see the best few.",
        on_click=lambda: st.session_state.update({ASKED: series.digest}),
    )


def show_offer(series: Series) -> None:
    if st.session_state.get(ASKED) != series.digest:
        return
    with st.container(border=True):
        best, account = memoize(("survey", series.digest), lambda: _survey(series))
        specs = [ModelSpec(trial.name) for trial in best.trials]
        st.markdown(f"**The best of the catalogue.** {account}")
        if specs:
            entries = Entries(best, series, {spec.name: spec for spec in specs})
            ranking.show_rows(entries, best.ranked_by, ranking.first_scores(entries), offer=True)
        with st.container(horizontal=True):
            if specs:
                st.button("Compare these", type="primary", on_click=callback(ASKED, _accept, specs))
                both = [*state.get().models, *specs]
                st.button("Add them to mine", on_click=callback(ASKED, _accept, both))
            st.button("Close", on_click=_close)
        show_failure(ASKED)


def _accept(specs: Sequence[ModelSpec]) -> None:
    models.keep_only(specs)
    _close()


def _close() -> None:
    st.session_state.pop(ASKED, None)


def _survey(series: Series) -> tuple[Comparison, str]:
    """The best few, and what became of the rest."""
    names, trials, bar = worth_trying(series.points), [], st.empty()
    for done, name in enumerate(names):
        bar.progress(done / len(names), f"Fitting {name} ({done + 1} of {len(names)})")
        with suppress(FitError):
            trials.append(new_trial(ModelSpec(name), series))
    bar.empty()
    aside = {
        "too flexible for so few points": len(CATALOGUE) - len(names),
        "that could not be fitted": len(names) - len(trials),
        "whose fit is in doubt": sum(bool(trial.fit.findings) for trial in trials),
    }
    left_out = listed(f"{count} {why}" for why, count in aside.items() if count)
    account = f"Of {len(CATALOGUE)} models, this leaves out {left_out}. " if left_out else ""
    warning = "Among so many, one can lead by luck: prefer a model that makes sense for your data."
    best = [trial_of(ModelSpec(trial.name), series) for trial in best_few(trials)]
    return Comparison(best, {}), account + warning
