"""The sidebar, the same on every page: where the data come from, and which columns to fit."""

from html import escape

import streamlit as st

from fitcore.examples import EXAMPLES
from fitcore.text import tr, tr_n
from pages.ui.components.guard import guarded, show_failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bind_text, uploader
from pages.ui.session import sources, state, suggestions
from pages.ui.shell import columns, uncertainty
from pages.ui.shell.pages import WANTED_PAGE
from pages.ui.shell.reading_notes import show_reading_notes
from pages.ui.shell.share import SUFFIXES, open_saved, warn_if_not_kept

_SEARCHED = "sidebar.searched"
MAX_SHOWN_TEXT = 50_000


def sidebar(page: str) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        _example()
        _upload()
        _typing()
        with st.container(gap="xsmall", key="sidebar-status"):
            _status()
            _next_steps()
        with st.container(gap="xsmall"):
            columns.choose_axes()
            uncertainty.offer_error_bars()
            columns.offer_trials()
            columns.offer_groups()
        _more()
        with st.container():
            warn_if_not_kept(page)


def _example() -> None:
    name = state.get().data.example
    example = EXAMPLES.get(name or "")
    st.selectbox(
        tr("Example"),
        list(EXAMPLES),
        index=0 if example else None,
        format_func=lambda name: EXAMPLES[name].title,
        placeholder=tr("Pick an example"),
        help=f"{markdown(example.teaches)}\n\n{markdown(example.source)}" if example else None,
        **bind("example", name, lambda picked: sources.open_example(picked) if picked else None),
    )


def _upload() -> None:
    def receive(name: str, content: bytes) -> None:
        (open_saved if name.lower().endswith(SUFFIXES) else sources.open_file)(name, content)

    kinds = tr("CSV, TSV, text, or an Excel or OpenDocument workbook.")
    uploader(tr("Upload a file"), "upload", receive, kinds)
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
        tr("Type or paste points"),
        height=68,
        placeholder=tr("(1, 6) (2, 5) (3, 7)\nor cells from a spreadsheet"),
        **bind_text("typed", text, receive),
    )
    with st.container(key="sidebar-typed"):
        # Leaving the box sends its text, and a touch screen has no Ctrl+Enter to do that.
        st.button(tr("Plot these points"), key="sidebar-plot", width="stretch")
        show_failure("typed")


def _status() -> None:
    workspace = state.get()
    data, left_out = workspace.data, len(workspace.excluded)
    rows = tr_n("{n:,} row", "{n:,} rows", len(data.frame))
    if left_out:
        rows = tr("{rows}, {count:,} left out", rows=rows, count=left_out)
    title = escape(data.title)
    st.html(f'<div class="data-title"><b title="{title}">{title}</b> <span>· {rows}</span></div>')
    show_reading_notes()


def _next_steps() -> None:
    """What a visitor who has just brought data is likely to want."""
    workspace = state.get()
    own = workspace.data.origin not in EXAMPLES
    searched = workspace.digest == st.session_state.get(_SEARCHED)
    if own and not searched and workspace.picked is None and len(workspace.data.frame) > 2:
        st.button(
            tr("Find the best fit"),
            key="find-best",
            type="primary",
            icon=":material/auto_awesome:",
            width="stretch",
            on_click=_find_best,
        )
    if workspace.earlier and not workspace.views.squares.collected(workspace.data.origin):
        st.button(
            tr("Reapply the last set-up"),
            icon=":material/history:",
            type="tertiary",
            help=tr(
                "Bring along the columns, uncertainties, models, fixed values, results "
                "and titles that you set for your last data."
            ),
            on_click=sources.reapply_setup,
        )


def _find_best() -> None:
    st.session_state[_SEARCHED] = state.get().digest
    st.session_state[WANTED_PAGE] = "compare"
    suggestions.ask_for_best()


def _more() -> None:
    with st.expander(tr("Uncertainty and more")), guarded():
        uncertainty.choose_uncertainty()
        uncertainty.choose_robust()
        columns.choose_predictors()
