"""The controls that split the data into groups."""

import streamlit as st

from fitcore import lab
from fitcore.text import joined, tr, tr_later
from pages.ui.components.guard import callback, guarded, show_failure
from pages.ui.components.text import markdown, shorten, translated
from pages.ui.components.widgets import bind
from pages.ui.platform.languages import key_in_language
from pages.ui.session import columns, state
from pages.ui.workspace import setups

PLACE = "data.groups"
WAYS = {
    "split": tr_later("One column"),
    "wide": tr_later("A column each"),
    "replicates": tr_later("Replicates"),
}


def show_groups() -> None:
    """Choosing one way of grouping clears the others."""
    roles = state.get().columns
    way = st.radio(
        tr("How does the table give the groups?"),
        list(WAYS),
        index=1 if roles.more_y else 0,
        format_func=translated(WAYS).__getitem__,
        horizontal=True,
        help=tr(
            "One column names each row's group; or each group has a y column of its "
            "own; or each has several y columns side by side, one for each replicate."
        ),
        key=key_in_language(f"{PLACE}.way"),
    )
    {"split": _split, "wide": _wide, "replicates": _replicates}[way]()


def _split() -> None:
    workspace = state.get()
    roles = workspace.columns
    st.selectbox(
        tr("Split by"),
        [n for n in workspace.column_names if n not in (roles.x, roles.y) or n == roles.split],
        index=None,
        placeholder=tr("No groups"),
        **bind(f"{PLACE}.split", roles.split, columns.split_by),
    )
    show_failure(f"{PLACE}.split")


def _wide() -> None:
    workspace = state.get()
    roles, most = workspace.columns, lab.MAX_GROUPS - 1
    st.multiselect(
        tr("More y columns"),
        [name for name in workspace.numeric_names if name not in (roles.x, roles.y)],
        placeholder=tr("None"),
        max_selections=most,
        wrap=True,
        **bind(f"{PLACE}.more_y", list(roles.more_y[:most]), columns.set_more_y),
    )


def _replicates() -> None:
    workspace = state.get()
    frame, key = workspace.data.frame, f"{PLACE}.{workspace.data.digest}.{workspace.columns.x}"
    names = [str(n) for n in frame.select_dtypes("number") if n != workspace.columns.x]
    chosen = st.multiselect(tr("Replicate columns"), names, names, key=key, wrap=True)
    if len(chosen) < 2:
        st.caption(tr("Choose two or more columns."))
        return
    sizes = [size for size in range(2, len(chosen) + 1) if len(chosen) % size == 0]
    with st.container(horizontal=True, vertical_alignment="bottom"), guarded():
        usual = sizes.index(lab.usual_replicates(chosen))
        size = st.selectbox(
            tr("Replicates in a group"), sizes, usual, key=f"{key}.{chosen}", width=170
        )
        groups = lab.name_replicates(chosen, size)
        st.button(tr("Make the groups"), type="primary", on_click=callback(PLACE, stack, groups))
        listing = " · ".join(f"{name}: {joined(own)}" for name, own in groups.items())
        outcome = tr("Each measurement gets a row, and is fitted as a point.")
        st.caption(f"{markdown(shorten(listing, 400))}  \n{outcome}")
    show_failure(PLACE)


def stack(groups: dict[str, list[str]]) -> None:
    state.adopt(tr("make groups of the replicates"), setups.stacked(state.get(), groups))
    st.session_state[key_in_language(f"{PLACE}.way")] = "split"
