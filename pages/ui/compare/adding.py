"""Adding models: from the picker, or from a gallery of the catalogue's best fits."""

import base64

import streamlit as st

from fitcore import FitError
from fitcore.comparison import Candidate, Comparison
from fitcore.diagnostics import format_score
from fitcore.figures import Layer, thumbnail
from fitcore.text import sentences, tr
from pages.ui.compare.ranking import Ranking
from pages.ui.components import charts
from pages.ui.components.dialogs import close_dialog, dialog, is_open, open_dialog
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.picker import new_model_picker
from pages.ui.components.text import markdown
from pages.ui.session import models, state, suggestions
from pages.ui.session.series import Series
from pages.ui.workspace.examples import example_models
from pages.ui.workspace.record import ModelSpec

GALLERY = "compare.gallery"
_MENU = "compare-add"


def show_buttons(ranking: Ranking) -> None:
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        with st.popover(
            tr("Add a model"), icon=":material/add:", key=_MENU, on_change="rerun", width="stretch"
        ):
            new_model_picker("compare.new", _add)
            _offer_example()
        st.button(
            tr("Suggest"),
            icon=":material/auto_awesome:",
            width="stretch",
            on_click=open_dialog,
            args=(GALLERY,),
        )


def _add(*specs: ModelSpec) -> None:
    models.add(*specs)
    st.session_state[_MENU] = False


def _offer_example() -> None:
    workspace = state.get()
    suggested, listed = example_models(workspace.data), {m.name for m in workspace.models}
    if not listed.issuperset(suggested):
        add = callback("compare.new", _add, *map(ModelSpec, suggested))
        st.button(tr("Add all of this example's models"), type="tertiary", on_click=add)


def show_gallery(series: Series) -> None:
    """The search comes before the dialog, in which a click could not stop it."""
    if is_open(GALLERY):
        try:
            best = suggestions.best_of_catalogue(series)
        except FitError:  # It was stopped, which the page says.
            close_dialog()
        else:
            dialog(tr("The best fits to your data"), _gallery, best, series, width="large")


def _gallery(best: Comparison, series: Series) -> None:
    if not is_open(GALLERY):
        st.rerun()  # A model was added.
    if not best.candidates:
        st.info(tr("No model in the catalogue fits these points soundly. Try typing a formula."))
        return
    with st.container(key="gallery"):
        for candidate in best.candidates:
            _card(candidate, series)
    show_failure(GALLERY)
    st.caption(
        tr(
            "Click one to add it. These are the best of the catalogue, less any fit that is "
            "in doubt or too flexible for so few points. Among so many, one can lead by "
            "luck: prefer a model that makes sense for your data."
        )
    )


def _card(candidate: Candidate, series: Series) -> None:
    workspace = state.get()
    spec = workspace.placed(ModelSpec(candidate.name))
    listed = spec in workspace.models
    picture = thumbnail(Layer(candidate.fit, series, slot=spec.slot), charts.display())
    address = f"data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"
    with st.container(gap=None, border=True):
        st.html(f'<img src="{address}" alt="">')
        st.button(
            markdown(spec.title),
            key=f"{GALLERY}.{spec.name}",
            icon=":material/check:" if listed else ":material/add:",
            type="tertiary",
            on_click=callback(GALLERY, _take, spec),
        )
        r2, use = format_score("r2", candidate.score("r2")), spec.entry.use if spec.entry else ""
        st.caption(
            markdown(sentences(tr("R² {value}.", value=r2), tr("In your list.") if listed else use))
        )


def _take(spec: ModelSpec) -> None:
    models.add(spec)
    close_dialog()
