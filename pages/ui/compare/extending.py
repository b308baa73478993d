"""Where the curves are extended to, and what each model predicts there."""

import math
from datetime import date

import numpy as np
import streamlit as st

from fitcore import Fit
from fitcore.diagnostics import predict_y, typical_spread
from fitcore.text import format_number, round_within, tr
from pages.ui.components.digits import beside_interval
from pages.ui.components.numbers import number_box
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.series import Series


def target(series: Series) -> float | None:
    """The x that the curves reach, if they are extended."""
    view = state.get().views.compare
    if not view.extend or view.extend_to is not None:
        return view.extend_to if view.extend else None
    span = float(np.ptp(series.x))
    return round_within(float(series.x.max()) + span / 2, span / 4)


def choose_target(series: Series) -> None:
    if (x := target(series)) is None:
        return
    label = markdown(tr("Predict at {x_label}", x_label=shorten(series.x_label, 30)))

    def keep(value: float | None) -> None:
        state.set_at("views.compare.extend_to", value, tr("extend the curves"))

    if series.date_origin is None:
        number_box(label, x, keep, key="compare.extend_to")
        return
    day = series.on_axis(np.array([x])).astype("datetime64[D]")[0].item()
    st.date_input(
        label,
        min_value=date.min,
        max_value=date.max,
        format="YYYY-MM-DD",
        **bind(
            "compare.extend_to.day",
            day if isinstance(day, date) else None,
            lambda new: keep(new and float(series.from_axis([new])[0])),
        ),
    )


def prediction(fit: Fit, x: float) -> str:
    """The prediction at x with its 95% interval, in words."""
    if not set(fit.model.predictors.values()) <= {next(iter(fit.points.x))}:
        return tr("It needs more than x to predict.")
    row = predict_y(fit, [x], **typical_spread(fit.as_fitted)).iloc[0]
    y, low, high = row["y"], *row.iloc[3:5]
    if not math.isfinite(y):
        return tr("It has no value there.")
    if not math.isfinite(high - low):
        return tr("Predicts {y}", y=format_number(y))
    y, low, high = [beside_interval(value, high - low) for value in (y, low, high)]
    return tr("Predicts {y} (95%: {low} to {high})", y=y, low=low, high=high)
