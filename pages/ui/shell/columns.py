"""The sidebar's controls that say which columns to fit."""

import streamlit as st

from fitcore.data import group_column
from fitcore.text import joined, tr
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind
from pages.ui.session import columns, state
from pages.ui.session.cache import memoize


def choose_axes() -> None:
    """x, y and the button that swaps them."""
    workspace = state.get()
    roles, names = workspace.columns, workspace.numeric_names

    row_number = tr("(row number)")

    def set_x(name: str) -> None:
        x = name if name in names else None
        columns.set_axes(x, roles.x if x == roles.y and roles.x else roles.y)

    def set_y(name: str) -> None:
        columns.set_axes(roles.y if name == roles.x else roles.x, name)

    st.selectbox(
        tr("x column"), [*names, row_number], **bind("sidebar.x", roles.x or row_number, set_x)
    )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        st.selectbox(tr("y column"), names, **bind("sidebar.y", roles.y, set_y))
        st.button(
            tr("Swap"),
            key="sidebar.swap",
            icon=":material/swap_vert:",
            disabled=roles.x is None,
            on_click=columns.swap,
        )


def choose_predictors() -> None:
    workspace = state.get()
    roles = workspace.columns
    if names := [name for name in workspace.numeric_names if name not in (roles.x, roles.y)]:
        st.multiselect(
            tr("Further predictors"),
            names,
            placeholder=tr("None"),
            help=tr("Fit a line in x and these columns together (multiple regression)."),
            **bind("sidebar.predictors", list(roles.predictors), columns.set_predictors),
        )


def offer_groups() -> None:
    """A column of a few repeated labels. Splitting by it changes the fit, so it is a choice."""
    workspace = state.get()
    if workspace.columns.split is None and not workspace.columns.more_y:
        data = workspace.data
        if name := memoize(("group column", data.digest), lambda: group_column(data.frame)):
            st.button(
                tr("Fit each {name} separately", name=markdown(shorten(name, 20))),
                icon=":material/stacked_line_chart:",
                type="tertiary",
                on_click=callback("sidebar.groups", columns.split_by, name),
            )
            show_failure("sidebar.groups")


def offer_trials() -> None:
    """Columns that look like repeats of y. Only the visitor knows whether they are."""
    workspace, trials = state.get(), columns.likely_trials()
    used = {*workspace.columns.more_y, *workspace.predictors}
    used.update(name for column in workspace.computed for name in column.trials)
    if trials and used.isdisjoint(trials) and not workspace.data.example:
        st.button(
            tr("Fit the mean of {count} trials", count=len(trials)),
            icon=":material/functions:",
            type="tertiary",
            help=markdown(shorten(joined(trials), 300)),
            on_click=callback("sidebar.trials", columns.average_trials),
        )
        show_failure("sidebar.trials")
