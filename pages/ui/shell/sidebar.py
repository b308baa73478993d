"""The sidebar, the same on every page: where the data come from, and which columns to fit."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from fitcore.examples import EXAMPLES
from fitcore.text.notes import Note
from pages.ui.components import choosers, uncertainty
from pages.ui.components.guard import callback, guarded, show_failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bind_text, uploader
from pages.ui.session import sources, state
from pages.ui.shell.share import SUFFIXES, open_saved, share

PLACE = "sidebar"
MAX_SHOWN_TEXT = 50_000
# The title gives way to the count of rows, which goes below it only if little would be left.
_STATUS = (
    '<div style="display: flex; flex-wrap: wrap; column-gap: 0.25em; white-space: nowrap">'
    '<b title="{title}" style="flex: 4em; max-width: max-content; font-weight: 600; '
    'overflow: hidden; text-overflow: ellipsis">{title}</b> <span>· {rows}</span></div>'
)


def sidebar(page: str) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        _example()
        _upload()
        _typing()
        with st.container(gap="xsmall"):
            _status()
        with st.container(gap="xsmall"):
            choosers.choose_axes(PLACE)
            uncertainty.offer_error_bars()
        _more()
        share(page)


def _example() -> None:
    name = state.get().data.example
    example = EXAMPLES.get(name or "")
    st.selectbox(
        "Example",
        list(EXAMPLES),
        index=0 if example else None,
        format_func=lambda name: EXAMPLES[name].title,
        placeholder="Pick an example",
        help=f"{markdown(example.teaches)}\n\n{markdown(example.source)}" if example else None,
        **bind("example", name, lambda picked: sources.open_example(picked) if picked else None),
    )


def _upload() -> None:
    def receive(name: str, content: bytes) -> None:
        (open_saved if name.lower().endswith(SUFFIXES) else sources.open_file)(name, content)

    kinds = "CSV, TSV, text, or an Excel or OpenDocument workbook."
    uploader("Upload a file", "upload", receive, kinds)
    with st.container():
        show_failure("upload")


def _typing() -> None:
    def receive(text: str) -> None:
        if text.strip():
            sources.open_text(text)

    source, data = state.get().data.source, state.get().data
    text = source.content if source and isinstance(source.content, str) else ""
    if len(text) > MAX_SHOWN_TEXT or data.digest != data.origin:  # Edits have left it behind.
        text = ""
    st.text_area(
        "Type or paste points",
        height=68,
        placeholder="(1, 6) (2, 5) (3, 7)\nor cells from a spreadsheet",
        **bind_text("typed", text, receive),
    )
    with st.container():
        show_failure("typed")


def _status() -> None:
    workspace = state.get()
    data, left_out = workspace.data, len(workspace.excluded)
    rows = f"{len(data.frame):,} row{'' if len(data.frame) == 1 else 's'}"
    rows += f", {left_out:,} left out" if left_out else ""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(_STATUS.format(title=escape(data.title), rows=rows))
    with st.container(horizontal=True):
        steps = ("Undo", state.undo_label(), state.undo), ("Redo", state.redo_label(), state.redo)
        for word, label, action in steps:
            st.button(
                word,
                key=word.lower(),
                icon=f":material/{word.lower()}:",
                type="tertiary",
                help=f"{word}: {markdown(label)}" if label else None,
                disabled=label is None,
                on_click=action,
            )
    # A choice between two readings changes the numbers, so it is never folded away.
    show_notes(PLACE, [note for note in data.notes if note.alternative])
    if others := [note for note in data.notes if not note.alternative]:
        with st.expander(f"How it was read ({len(others)})", type="compact"):
            show_notes(f"{PLACE}.other", others)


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


def _more() -> None:
    with st.expander("Uncertainty and more"), guarded():
        uncertainty.choose_uncertainty()
        choosers.choose_predictors(PLACE)
