"""The controls for the figure's title, axes and what it shows."""

from dataclasses import replace
from datetime import date
from typing import Any, get_args

import numpy as np
import streamlit as st

from fitcore.text.errors import FitError
from pages.ui.components.guard import show_failure
from pages.ui.components.widgets import bind, bound
from pages.ui.report.axes import Which, own_label, settings, title_of
from pages.ui.report.gather import Work
from pages.ui.session import state
from pages.ui.workspace.views.report import Place

_DATES: dict[str, Any] = {"min_value": date.min, "max_value": date.max, "format": "YYYY-MM-DD"}


def figure_settings(work: Work) -> None:
    workspace = state.get()

    def entitle(title: str) -> None:
        state.set_at("views.report.title", title, "change the title")

    title = bind("report.title", title_of(workspace), entitle)
    st.text_input("Title", max_chars=200, placeholder="None", **title)
    _axis(work, "x")
    _axis(work, "y")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Legend", get_args(Place), width=150, **bound("views.report.place", "change the figure")
        )
        st.checkbox("Equation", **bound("views.report.equation", "change the figure"))
        st.checkbox("R²", **bound("views.report.r2", "change the figure"))
        st.checkbox("Grid", **bound("views.report.grid", "change the figure"))
        none = work.first.sigma is None
        st.checkbox(
            "Error bars",
            disabled=none,
            help="They need an uncertainty: see Prepare the data, above." if none else None,
            **bound("views.report.error_bars", "change the figure"),
        )


def _axis(work: Work, which: Which) -> None:
    axis, series = settings(work, which), work.first
    dated = which == "x" and series.date_origin is not None

    def field(part: str) -> dict[str, Any]:
        is_date = dated and part in ("low", "high")

        def keep(value: Any) -> None:
            if is_date and value is not None:
                value = float(series.from_axis([value])[0])
            new = replace(settings(work, which), **{part: value})
            if new.low is not None and new.high is not None and new.low >= new.high:
                raise FitError(f"The {which} axis must run from a lower value to a higher one.")
            state.set_at(f"views.report.{which}", new, f"change the {which} axis")

        value = getattr(axis, part)
        if is_date and value is not None:
            day = series.on_axis(np.array([value])).astype("datetime64[D]")[0].item()
            value = day if isinstance(day, date) else None
        return bind(f"report.{which}.{part}.{dated}", value, keep)

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        own = own_label(work, which)
        st.text_input(f"{which} label", max_chars=200, placeholder=own, **field("label"))
        limits = st.container(
            horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False, width=300
        )
    for part, word in (("low", "from"), ("high", "to")):
        options: dict[str, Any] = {"value": None, **field(part)}
        if dated:
            limits.date_input(f"{which} {word}", width=140, **_DATES, **options)
        else:
            options |= {"placeholder": "Auto", "format": "%g", "width": 105}
            limits.number_input(f"{which} {word}", **options)
        show_failure(f"report.{which}.{part}.{dated}")
    if not dated:
        limits.checkbox(f"Log {which}", **bound(f"axes.log_{which}", f"change the {which} axis"))
