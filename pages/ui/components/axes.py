"""The one control for log axes, which hold on every page."""

import streamlit as st

from fitcore.figures import spans_decades
from fitcore.text import tr
from pages.ui.components.widgets import bound
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series


def axes_menu(series: Series) -> None:
    suggest_log_axis(series)
    with st.popover(tr("Axes"), key="axes-menu"):
        choose_axes_scale(series)


def suggest_log_axis(series: Series) -> None:
    """A button for a log x axis, where x spans so many decades that the points crowd one end."""
    wanted = memoize(("decades", series.digest), lambda: spans_decades(series.x))
    if wanted and series.date_origin is None and not state.get().axes.log_x:
        st.button(
            tr("Use a log x axis"),
            type="tertiary",
            icon=":material/lightbulb:",
            on_click=state.set_at,
            args=("axes.log_x", True, tr("change the scale of x")),
        )


def choose_axes_scale(series: Series) -> None:
    """The same choices, for a menu that holds others too."""
    x, y = memoize(
        ("any positive", series.digest), lambda: (series.x.max() > 0, series.y.max() > 0)
    )
    for axis, able in ("x", x and series.date_origin is None), ("y", y):
        st.toggle(
            tr("Log {axis} axis", axis=axis),
            disabled=not able,
            help=None if able else tr("It needs positive numbers."),
            **bound(f"axes.log_{axis}", tr("change the scale of {axis}", axis=axis)),
        )
    repeated = memoize(
        ("repeated", series.digest), lambda: len(set(series.x[:999])) < len(series.x[:999])
    )
    if repeated or state.get().axes.means != "none":
        words = {"none": tr("Every point"), "sem": tr("Mean ± SEM"), "sd": tr("Mean ± SD")}
        st.radio(
            tr("Points with the same x"),
            list(words),
            format_func=words.__getitem__,
            help=tr("This changes only the drawing. The fit uses every point."),
            **bound("axes.means", tr("change how replicates are drawn")),
        )
