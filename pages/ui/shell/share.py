"""Copy link, Save and Open."""

import re

import streamlit as st

from fitcore.text import tr
from pages.ui.components import autosave
from pages.ui.components.dialogs import close_dialog, dialog, is_open, open_dialog
from pages.ui.components.guard import forget_failure, show_failure
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import uploader
from pages.ui.platform.addresses import app_address
from pages.ui.platform.mount import mount
from pages.ui.session import sharing, state
from pages.ui.shell.pages import FIRST_PAGE, WANTED_PAGE
from pages.ui.squares.worksheet import worksheet_form
from pages.ui.workspace import saved

SUFFIXES = (".json", ".json.gz")
ZIPPED_CELLS = 200_000


def warn_if_not_kept(page: str) -> None:
    if not autosave.is_kept():
        st.warning(tr("These data are too large to keep in this tab: a refresh would lose them."))
        _save(page, "save.large")


def share(page: str) -> None:
    title = tr("Share and save")
    st.button(title, key="share", icon=":material/share:", type="tertiary", on_click=_open)
    if is_open("share"):
        dialog(title, _dialog, page)


def _open() -> None:
    open_dialog("share")
    forget_failure("open")


def _dialog(page: str) -> None:
    if WANTED_PAGE in st.session_state:
        st.rerun()  # Saved work was opened.
    _link(page)
    _save(page, "save")
    uploader(tr("Open saved work"), "open", open_saved)
    show_failure("open")
    worksheet_form()


def _link(page: str) -> None:
    unused = sharing.unused_columns()
    whole = bool(unused) and st.checkbox(
        tr("Put the unused columns in the link too"), help=markdown(shorten(", ".join(unused), 300))
    )
    text = saved.to_link(state.get() if whole else sharing.without_unused_columns(), page)
    if text is None:
        st.info(tr("These data are too large for a link. Save a file, and hand that out."))
        return
    address, reachable = app_address()
    # The work goes after the #, which a browser never sends, so it reaches no server's log.
    link = f"{address}{'' if page == FIRST_PAGE else page}?link#work={text}"
    mount("shell/link.js", {"link": link}, key="link")
    st.caption(
        tr("The link opens this page as you see it. Whoever has it has the data in it.")
        if reachable
        else tr(
            "The app is running for this computer only, so the link works only here. To "
            "serve a room, start it with `fit-explorer --class`."
        )
    )


def _save(page: str, key: str) -> None:
    session = state.session()
    data = session.workspace.data
    zipped = data.frame.size > ZIPPED_CELLS
    stem = re.sub(r"\W+", "-", re.sub(r"\.\w{1,4}$", "", data.title)).strip("-")[:60] or "work"
    st.download_button(
        tr("Save"),
        lambda: saved.to_file(session.workspace, page, zipped=zipped),
        f"{stem}.fit{SUFFIXES[zipped]}",
        "application/gzip" if zipped else "application/json",
        key=key,
        icon=":material/download:",
        on_click="ignore",
        width="stretch",
    )


def open_saved(_name: str, content: bytes) -> None:
    workspace, page = saved.from_file(content)
    state.adopt(tr("open the saved work"), workspace)
    st.session_state[WANTED_PAGE] = page
    close_dialog()
