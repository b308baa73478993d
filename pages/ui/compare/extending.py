"""Where the curves are extended to, and what each model predicts there."""

import math

import numpy as np

from fitcore import Fit
from fitcore.diagnostics import predict_y, typical_spread
from fitcore.figures import Layer, scale_of
from fitcore.text import format_number, round_within, tr
from pages.ui.components.axis_box import axis_box
from pages.ui.components.digits import beside_interval
from pages.ui.components.text import markdown, shorten
from pages.ui.session import state
from pages.ui.session.series import Series


def target(series: Series) -> float | None:
    """The x that the curves reach, if they are extended."""
    view = state.get().views.compare
    if not view.extend:
        return None
    if view.extend_to is not None:
        return view.extend_to
    span = float(np.ptp(series.x))
    return round_within(float(series.x.max()) + span / 2, span / 4)


def choose_target(series: Series) -> None:
    if (x := target(series)) is None:
        return
    label = markdown(tr("Predict at {x_label}", x_label=shorten(series.x_label, 30)))

    def keep(value: float | None) -> None:
        state.set_at("views.compare.extend_to", value, tr("extend the curves"))

    axis_box(label, scale_of([series], "x"), x, keep, key="compare.extend_to")


def prediction(fit: Fit, series: Series, x: float) -> str:
    """The prediction at x with its 95% interval, in words."""
    if not Layer(fit, series).is_curve:
        return tr("It needs more than x to predict.")
    row = predict_y(fit, [x], **typical_spread(fit.as_fitted)).iloc[0]
    y, low, high = row[["y", "prediction_lower", "prediction_upper"]]
    if not math.isfinite(y):
        return tr("It has no value there.")
    if not math.isfinite(high - low):
        return tr("Predicts {y}", y=format_number(y))
    y, low, high = [beside_interval(value, high - low) for value in (y, low, high)]
    return tr("Predicts {y} (95%: {low} to {high})", y=y, low=low, high=high)
