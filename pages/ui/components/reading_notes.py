"""The notes on how a table was read."""

from collections.abc import Sequence

import streamlit as st

from fitcore.text import Note
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown
from pages.ui.session import sources, state


def show_notes(place: str, notes: Sequence[Note]) -> None:
    """Notes on reading, each with a button for its alternative while the source is at hand."""
    for number, note in enumerate(notes):
        st.caption(markdown(note))
        if note.alternative and state.get().data.source:
            st.button(
                markdown(note.alternative.label),
                key=f"{place}.alternative.{number}",
                on_click=callback(f"{place}.notes", sources.reread, **note.alternative.options),
            )
    show_failure(f"{place}.notes")
