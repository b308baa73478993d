"""The copy of the work that stays in the visitor's own tab, and work that arrives in an address.

The tab greets each new session with its copy and any link, and stores nothing until it is heard,
so an empty session never overwrites kept work. The table travels apart from the rest, as it is
large and seldom changes.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st
from msgspec import Struct

from fitcore import FitError
from fitcore.text import current_language, tr
from pages.ui.components.guard import attempt, note_failure, show_failure
from pages.ui.platform import memory
from pages.ui.platform.internals import is_fragment_run
from pages.ui.platform.mount import hidden_container, mount
from pages.ui.session import sources, state
from pages.ui.workspace import saved
from pages.ui.workspace.record import row_ids
from pages.ui.workspace.saved_table import SavedTable, save_table

MODULE = "autosave/main.js"
# Set by the tab once it has a copy. It holds no data, and only spares a flash of the example.
COOKIE = "fit-explorer-kept"
MAX_CELLS = 400_000
MAX_CHARACTERS = 4_000_000
MAX_SOURCE_BYTES = 200_000


class _KeptTable(Struct):
    """The table, and the text or file that it was read from if that is small."""

    table: SavedTable | None = None
    text: str | None = None
    file: bytes | None = None
    options: dict[str, Any] = {}


@dataclass
class _Tab:
    waiting: bool
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    example: str | None = None
    heard: str | None = None
    revision: int = 0  # The workspace's, when the tab was heard.
    sent: str | None = None  # These name a table.
    refused: str | None = None


def _tab() -> _Tab:
    if "tab" not in st.session_state:
        st.session_state["tab"] = _Tab(COOKIE in st.context.cookies or "link" in st.query_params)
    tab: _Tab = st.session_state["tab"]
    return tab


def open_incoming(pages: Iterable[str]) -> bool:
    """Take in the tab's copy, a link or `?example=`. False while the tab is still to be heard."""
    tab = _tab()
    name = st.query_params.get("example")
    if not tab.waiting and name not in (None, tab.example):
        tab.example = name
        attempt("address", sources.open_example, name)
    # By now the tab has cleaned its address, so this adds no step for the back button to undo.
    if tab.heard and st.query_params:
        st.query_params.clear()
    greeting = {
        "session": tab.token,
        "waiting": tab.waiting,
        "heard": tab.heard,
        "revision": tab.revision,
        "cookie": COOKIE,
        "pages": list(pages),
    }
    with hidden_container("arrive"):
        mount(
            MODULE,
            {"greeting": greeting},
            key="autosave",
            on={"hello": _hear, "full": _refused, "wake": lambda _: None},
        )
    return not tab.waiting


def show_opening_failures() -> None:
    """Say why a link or the tab's copy could not be opened."""
    show_failure("copy")
    show_failure("address")


def _hear(hello: dict[str, Any]) -> None:
    tab = _tab()
    if hello["id"] == tab.heard:
        return
    first, tab.heard, tab.waiting = tab.heard is None, hello["id"], False
    if first and hello.get("work") and not state.session().history:
        attempt("copy", _restore, hello["work"], hello.get("table"))
    asked = hello.get("asked", "")
    if hello.get("link") is not None or asked.startswith("?link"):
        attempt("address", _open_link, hello.get("link") or "", asked)
    elif hello.get("lostUpload"):
        lost = tr("The connection was lost before your file was read. Upload it again.")
        note_failure("address", lost)
    tab.revision = state.get().revision


def _open_link(text: str, query: str) -> None:
    if not text and query.startswith(("?link%23", "?link%2523")):
        raise FitError(
            tr(
                "This link was changed on its way to you: its # became %23. "
                "Put the # back and open it again, or ask for a saved file."
            )
        )
    state.adopt(tr("open the link"), saved.from_link(text).workspace)


def _restore(work: str, table: str | None) -> None:
    kept = saved.decode(saved.unpack(table), _KeptTable) if table else _KeptTable()
    workspace = saved.read(saved.unpack(work), kept.table).workspace
    if table is None:
        state.restore(state.get().with_models(model.unconstrained() for model in workspace.models))
        raise FitError(
            tr("Your data were too large to keep in this tab. Upload or open them again.")
        )
    if content := kept.text or kept.file:
        source = sources.read(content, kept.options)[1]
        workspace = replace(workspace, data=replace(workspace.data, source=source))
    state.restore(workspace)


def _refused(name: str) -> None:
    _tab().refused = name


def _table_name() -> str:
    data = state.get().data
    return f"{data.origin}.{data.digest}.{data.example}.{data.title}.{current_language()}"


def _packed_table() -> str | None:
    data, source = state.get().data, state.get().data.source
    if data.frame.size > MAX_CELLS:
        return None
    kept = _KeptTable(None if data.example else save_table(data))
    if source and len(source.content) <= MAX_SOURCE_BYTES:
        kept.options = dict(source.options)
        if isinstance(source.content, str):
            kept.text = source.content
        else:
            kept.file = source.content
    text = saved.pack(kept)
    return text if len(text) <= MAX_CHARACTERS else None


def _table() -> str | None:
    """The packed table, made once for each state of the data."""
    name, text = st.session_state.get("autosave.packed", (None, None))
    if name != _table_name():
        name, text = st.session_state["autosave.packed"] = _table_name(), _packed_table()
    return None if _tab().refused == name else text


def is_kept() -> bool:
    """Whether a refresh would bring the data back."""
    return _table() is not None


def autosave_fragment() -> None:
    """Call at the end of a fragment that changes the workspace, to bring the copy up to date."""
    if is_fragment_run():
        send_copy("fragment")


def send_copy(place: str) -> None:
    """Send the work to the tab, and the table as well unless the tab has it."""
    workspace, table, name, tab = state.get(), _table(), _table_name(), _tab()
    source = workspace.data.source
    memory.note_size(max(8 * workspace.data.frame.size, len(source.content) if source else 0))
    if table is None:
        workspace = replace(workspace, excluded=row_ids())
    text = saved.pack(saved.to_document(workspace, "", with_table=False))
    work = {"session": tab.token, "revision": workspace.revision, "table": name, "text": text}
    with hidden_container(place):
        mount(MODULE, {"work": work}, key=f"autosave.work.{place}")
        if place == "page" or tab.sent != name:
            sent = {"session": tab.token, "name": name, "text": table}
            mount(MODULE, {"table": sent}, key=f"autosave.table.{place}")
    if place == "page":
        tab.sent = name
