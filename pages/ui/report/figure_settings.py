"""The controls for the figure: what it shows, its words and axes, and its size and colours."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import streamlit as st

from fitcore import FitError
from fitcore.figures import scale_of
from fitcore.text import tr, tr_later
from pages.ui.components.axes import choose_axes_scale
from pages.ui.components.axis_box import axis_box
from pages.ui.components.guard import show_failure
from pages.ui.components.numbers import number_box
from pages.ui.components.text import translated
from pages.ui.components.widgets import bound
from pages.ui.report.contents import Report
from pages.ui.session import state
from pages.ui.workspace.views.report import FONT_SIZES, SIDES, Axis, Band, Colours, Place

VIEW = "views.report"
PLACES: dict[Place, str] = {
    "automatic": tr_later("Automatic"),
    "top-left": tr_later("Top left"),
    "top-right": tr_later("Top right"),
    "bottom-left": tr_later("Bottom left"),
    "bottom-right": tr_later("Bottom right"),
    "below": tr_later("Below"),
}
BANDS: dict[Band, str] = {
    "none": tr_later("None"),
    "confidence": tr_later("95% confidence"),
    "prediction": tr_later("95% prediction"),
}
COLOURS: dict[Colours, str] = {
    "usual": tr_later("Standard"),
    "black": tr_later("Black"),
    "red": tr_later("Red"),
    "navy": tr_later("Navy"),
}


def figure_settings(report: Report) -> None:
    st.text_input(
        tr("Title"),
        max_chars=200,
        placeholder=tr("None"),
        **bound(f"{VIEW}.title", tr("change the title")),
    )
    _contents(report)
    with _row():
        _choice(tr("Band"), "band", BANDS, tr("change the figure's band"))
        _choice(tr("Legend"), "place", PLACES, tr("move the legend"))
        _choice(tr("Colours"), "colours", COLOURS, tr("change the figure's colours"))
    _axis(report, "x")
    _axis(report, "y")
    with _row():
        _size(tr("Width (cm)"), "width", SIDES, tr("change the figure's width"))
        _size(tr("Height (cm)"), "height", SIDES, tr("change the figure's height"))
        _size(tr("Font size (pt)"), "font_size", FONT_SIZES, tr("change the figure's font size"))
    with st.container(horizontal=True):
        choose_axes_scale(report.first)


def _row() -> Any:
    return st.container(horizontal=True, gap="xsmall", wrap=False)


def _contents(report: Report) -> None:
    first, means = report.first, state.get().axes.means
    barred = first.sigma is not None or first.sigma_x is not None or means != "none"
    with st.container(horizontal=True, gap="xsmall", key="report-contents"):
        for name, label, step, able in (
            ("equation", tr("Equation"), tr("show or hide the equation"), True),
            ("parameters", tr("Parameters"), tr("show or hide the parameters"), True),
            ("r2", "R²", tr("show or hide R²"), True),
            ("chi2", tr("χ²/dof"), tr("show or hide χ²/dof"), report.analysis.first.known_scale),
            ("residuals", tr("Residuals"), tr("show or hide the residuals"), True),
            ("error_bars", tr("Error bars"), tr("show or hide the error bars"), barred),
            ("grid", tr("Grid"), tr("show or hide the grid"), True),
        ):
            why = None if able else tr("It needs the points' uncertainty, which the sidebar sets.")
            st.checkbox(
                label, disabled=not able, help=why, width=105, **bound(f"{VIEW}.{name}", step)
            )


def _choice(label: str, name: str, words: Mapping[Any, str], step: str) -> None:
    shown = translated(words)
    st.selectbox(label, list(shown), format_func=shown.__getitem__, **bound(f"{VIEW}.{name}", step))


def _size(label: str, name: str, limits: tuple[int, int], step: str) -> None:
    def keep(size: float) -> None:
        if not limits[0] <= size <= limits[1]:
            raise FitError(tr("Type a number from {low} to {high}.", low=limits[0], high=limits[1]))
        state.set_at(f"{VIEW}.{name}", size, step)

    number_box(label, state.value_at(f"{VIEW}.{name}"), keep, key=f"report.{name}")


def _axis(report: Report, which: Literal["x", "y"]) -> None:
    path, step = f"{VIEW}.{which}", tr("change the {axis} axis", axis=which)
    scale = scale_of(list(report.series.values()), which)

    def keep(end: str, value: float | None) -> None:
        new: Axis = replace(state.value_at(path), **{end: value})
        if new.low is not None and new.high is not None and new.low >= new.high:
            raise FitError(
                tr("The {axis} axis must run from a lower value to a higher one.", axis=which)
            )
        state.set_at(path, new, step)

    with _row():
        named = bound(f"{path}.label", step)
        st.text_input(
            tr("{axis} label", axis=which), max_chars=200, placeholder=scale.label, **named
        )
        for end, label in (
            ("low", tr("{axis} from", axis=which)),
            ("high", tr("{axis} to", axis=which)),
        ):
            value, key = state.value_at(f"{path}.{end}"), f"report.{which}.{end}"
            options: dict[str, Any] = {"optional": True, "placeholder": tr("Auto"), "width": 90}
            axis_box(label, scale, value, partial(keep, end), key=key, **options)
    for end in "low", "high":
        show_failure(f"report.{which}.{end}.date")
