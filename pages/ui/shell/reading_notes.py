"""The notes on how a table was read."""

import streamlit as st

from fitcore.data import changes_values
from fitcore.text import tr
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown
from pages.ui.session import sources, state


def show_reading_notes() -> None:
    """Fold away only the notes that changed no value and offer no choice."""
    data = state.get().data
    weighty = [note for note in data.notes if note.alternative or changes_values(note)]
    for number, note in enumerate(weighty):
        st.caption(markdown(note))
        if note.alternative and data.source:
            st.button(
                markdown(note.alternative.label),
                key=f"sidebar.alternative.{number}",
                on_click=callback("sidebar.notes", sources.reread, **note.alternative.options),
            )
    show_failure("sidebar.notes")
    if others := [note for note in data.notes if note not in weighty]:
        with st.expander(tr("How it was read ({count})", count=len(others)), type="compact"):
            for note in others:
                st.caption(markdown(note))
