"""How the table was read, and the overrides that read it again."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from fitcore.data import ENCODINGS, MAX_ROWS, SEPARATORS, Table
from fitcore.examples import EXAMPLES
from fitcore.text import tr, tr_later
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.numbers import number_box
from pages.ui.components.text import markdown, shorten, translated
from pages.ui.components.widgets import bind
from pages.ui.data import columns
from pages.ui.session import sources, state
from pages.ui.workspace.record import Data, Source

PLACE = "data.reading"
PREVIEW_LINES, PREVIEW_BYTES = 30, 60_000
ENCODING_NAMES = {
    "utf-8-sig": tr_later("UTF-8 with a byte order mark"),
    "cp1252": tr_later("Western European (Windows)"),
    "gb18030": tr_later("Simplified Chinese (GBK)"),
    "big5hkscs": tr_later("Traditional Chinese (Big5)"),
}
DECIMALS = {".": tr_later("point (0.5)"), ",": tr_later("comma (0,5)")}
DATE_ORDERS = {True: tr_later("day first (31/12)"), False: tr_later("month first (12/31)")}


def show_reading() -> None:
    workspace, source = state.get(), state.get().data.source
    if source and source.table:
        _show_overrides(source, source.table)
        if _has_edits(workspace.data) or len(workspace.excluded):
            st.caption(tr("Reading it again sets your edits aside. Undo brings them back."))
    elif example := EXAMPLES.get(workspace.data.origin):
        st.markdown(markdown(example.teaches))
        st.caption(markdown(example.source))
    else:
        st.caption(
            tr("Upload a file or paste points in the sidebar, and this says how they were read.")
        )
    for note in workspace.data.notes:
        st.caption(markdown(note))
    if source and source.table and not source.table.sheets:
        _show_source(source.content, source.table.encoding)
    st.button(tr("Blank table"), icon=":material/note_add:", type="tertiary", on_click=_start_blank)


def _start_blank() -> None:
    columns.start_blank()
    state.set_at("views.data.tab", "")


def _show_overrides(source: Source, table: Table) -> None:
    encodings = {name: tr(ENCODING_NAMES.get(name, name.upper())) for name in ENCODINGS}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _choose(tr("Sheet"), "sheet", table.sheet, {name: name for name in table.sheets})
        _choose(tr("Encoding"), "encoding", table.encoding, encodings, width=220)
        _choose(tr("Separator"), "separator", table.separator, translated(SEPARATORS))
        _choose(tr("Decimal mark"), "decimal", table.decimal, translated(DECIMALS))
        _choose(tr("Dates"), "dayfirst", table.dayfirst, translated(DATE_ORDERS), width=190)
        if table.header is not None:
            number_box(
                tr("Header row"),
                table.header,
                lambda row: sources.reread(header=row),
                key=f"{PLACE}.header",
                whole=range(MAX_ROWS + 1),
                width=140,
                help=tr("The row of the file that holds the column names, or 0 if none does."),
            )
        if guessed := dict.fromkeys(source.options.keys() - {"sheet"}):
            st.button(tr("Guess again"), on_click=callback(PLACE, sources.reread, **guessed))
    for option in ("sheet", "encoding", "separator", "decimal", "dayfirst"):
        show_failure(f"{PLACE}.{option}")
    show_failure(PLACE)


def _choose(label: str, option: str, used: Any, words: Mapping[Any, str], width: int = 150) -> None:
    """A list of readings that shows the one in use. An option that does not apply has none."""
    if used is None:
        return
    words = {**words, used: words.get(used, str(used))}
    st.selectbox(
        label,
        list(words),
        format_func=words.__getitem__,
        width=width,
        **bind(f"{PLACE}.{option}", used, lambda value: override(option, value)),
    )


def override(option: str, value: Any) -> None:
    """Read it again. Another sheet is laid out its own way, so all else is guessed afresh."""
    source = state.get().data.source
    forgotten = dict.fromkeys(source.options) if source and option == "sheet" else {}
    sources.reread(**{**forgotten, option: value})


def _show_source(content: bytes | str, encoding: str | None) -> None:
    label = tr("The first lines, as they came")
    with st.expander(label, key=f"{PLACE}.source", on_change="rerun", type="compact") as box:
        if box.open:
            start = content[:PREVIEW_BYTES]
            text = start if isinstance(start, str) else start.decode(encoding or "utf-8", "replace")
            lines = [shorten(line, 300) for line in text.splitlines()[:PREVIEW_LINES]]
            numbered = (f"{number:>2} │ {line}" for number, line in enumerate(lines, 1))
            st.code("\n".join(numbered), language=None)


def _has_edits(data: Data) -> bool:
    return data.digest != data.origin


def show_set_aside() -> None:
    """Say so, if the last step read the source again and that cost the visitor some work."""
    before = next((entry.workspace for entry in state.session().history[-1:]), state.get())
    old, new = before.data.source, state.get().data.source
    if not (old and new) or old.options is new.options or old.content is not new.content:
        return
    if _has_edits(before.data) or len(before.excluded) or before.computed != state.get().computed:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                tr("The table was read again, without your edits."), icon=":material/history:"
            )
            st.button(tr("Bring my edits back"), on_click=state.undo)
