"""The notes on how a table was read."""

from collections.abc import Sequence

import streamlit as st

from fitcore.data import changes_values
from fitcore.text import Note, tr
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown
from pages.ui.session import sources, state


def _show(place: str, notes: Sequence[Note]) -> None:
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


def show_notes(place: str, notes: Sequence[Note]) -> None:
    """Fold away only the notes that changed no value and offer no choice."""
    weighty = [note for note in notes if note.alternative or changes_values(note)]
    _show(place, weighty)
    if others := [note for note in notes if note not in weighty]:
        with st.expander(tr("How it was read ({count})", count=len(others)), type="compact"):
            _show(f"{place}.other", others)
