"""Predictions: y at new x, and x from y."""

import math

import numpy as np
import pandas as pd
import streamlit as st

from fitcore.diagnostics import predict_x, predict_y
from fitcore.diagnostics.prediction import typical_spread
from fitcore.fitting.result import Fit
from fitcore.formula import shortest
from fitcore.text.rounding import DASH, format_number
from pages.ui.components import charts
from pages.ui.components.guard import guarded
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bound
from pages.ui.diagnose import boxes
from pages.ui.diagnose.bands import Spots, Spread, prediction_figure
from pages.ui.diagnose.result import choose_level, level
from pages.ui.session import state
from pages.ui.session.subject import Subject

NO_SPOTS = np.empty(0), np.empty(0)
OUTSIDE = "Extrapolated: the data do not reach this far, and the model may not hold there."


def show_predictions(subject: Subject) -> None:
    with st.container(horizontal=True):
        choose_level()
        spread = _ask_spread(subject)
    forward = backward = NO_SPOTS
    # With several predictors, a y does not lead back to one x.
    places = st.columns(1 if subject.several else 2, gap="medium")
    with places[0], guarded():
        forward = _y_from_x(subject, spread)
    if not subject.several:
        with places[1], guarded():
            backward = _x_from_y(subject, spread)
    if subject.on_x:
        chart = prediction_figure(subject, spread, forward, backward)
        charts.show(chart, "diagnose.predict", "The fit with both bands, and the predictions")


def _ask_spread(subject: Subject) -> Spread:
    spread = {}
    for name, usual in subject.as_fitted.derive(typical_spread).items():
        what = f"{'uncertainty' if name == 'sigma' else 'weight'} of a new {subject.series.y_label}"
        explanation = "The fit is weighted, so a prediction needs it. The median is suggested."
        text = boxes.ask(f"The {what}", format_number(usual, 3), explanation)
        spread[name] = boxes.read_single(text, f"the {what}")
    return spread


def _y_from_x(subject: Subject, spread: Spread) -> Spots:
    fit, origins = subject.fit, subject.fit.points.date_origins
    explanation = "One value, or several with a semicolon between them."
    texts = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, label in subject.columns.items():
            suggestion = boxes.suggest(fit.points.x[name], origins.get(name))
            texts[name] = boxes.ask(f"New {label}", suggestion, explanation)
    new = {name: boxes.read(text, origins.get(name)) for name, text in texts.items()}
    table = predict_y(fit, new, level(), **spread)
    rows = []
    for i, (y, low, high, least, most, outside) in enumerate(table.itertuples(index=False)):
        width = most - least
        given = [_given(values[i % len(values)], origins.get(name)) for name, values in new.items()]
        answer = boxes.write(y, width) + " (extrapolated)" * outside
        rows.append([", ".join(given), answer, _span(least, most, width), _span(low, high, width)])
    at = "At" if subject.several else f"At {next(iter(subject.columns.values()))}"
    headings = [at, f"Predicted {subject.series.y_label}"]
    headings += ["Prediction interval", "Confidence interval"]
    show_table(pd.DataFrame(rows, columns=headings), "Predicted values of y", "fold")
    remarks = ["The prediction interval is for one new point; the other is for the curve itself."]
    if table["y"].isna().any():
        remarks.append("A dash: the model is undefined there.")
    _remark(fit, remarks, table)
    return NO_SPOTS if subject.several else (next(iter(new.values())), table["y"].to_numpy())


def _x_from_y(subject: Subject, spread: Spread) -> Spots:
    fit, y_label = subject.fit, subject.series.y_label
    ((name, label),) = subject.columns.items()
    explanation = "Read the curve backwards, as with a calibration line."
    text = boxes.ask(f"Measured {y_label}", boxes.suggest(fit.points.y, shift=0.4), explanation)
    y, exact = boxes.read_single(text, y_label), state.get().views.diagnose.exact_y
    table = subject.derive(_solutions, y, level(), exact, spread)
    origin = fit.points.date_origins.get(name)
    rows = []
    for x, low, high, outside in table.head(boxes.MAX_VALUES).itertuples(index=False):
        width = high - low if 0 < high - low < math.inf else np.ptp(fit.points.x[name])
        answer = boxes.write(x, width, origin) + " (extrapolated)" * outside
        rows.append([answer, _span(low, high, width, origin)])
    if not rows:
        st.info(markdown(f"The curve never reaches {y_label} = {shortest(y)}."))
        return NO_SPOTS
    show_table(pd.DataFrame(rows, columns=[f"Estimated {label}", "Interval"]), "Estimates of x")
    st.toggle(
        "It is an exact level, not a reading",
        help="A reading has scatter of its own, which widens the interval. A level, such as a "
        "threshold, has none.",
        **bound("views.diagnose.exact_y", "change the prediction"),
    )
    remarks = []
    if len(table) > len(rows):
        remarks.append(f"These are the first {len(rows)} of {len(table):,} solutions.")
    if np.isinf(table[["lower", "upper"]]).any(axis=None):
        remarks.append("∞: the band holds this y however far you go, so the data set no limit.")
    _remark(fit, remarks, table)
    return table["x"].to_numpy(), np.full(len(table), y)


def _solutions(fit: Fit, y: float, cover: float, exact: bool, spread: Spread) -> pd.DataFrame:
    return predict_x(fit, y, cover, kind="confidence" if exact else "prediction", **spread)


def _given(value: float, origin: pd.Timestamp | None) -> str:
    if origin is None:
        return shortest(value)
    return boxes.write(value, 0, origin).removesuffix(" 00:00:00")


def _span(low: float, high: float, width: float, origin: pd.Timestamp | None = None) -> str:
    if math.isnan(high - low):
        return DASH
    return f"{boxes.write(low, width, origin)} to {boxes.write(high, width, origin)}"


def _remark(fit: Fit, remarks: list[str], table: pd.DataFrame) -> None:
    if math.isnan(fit.scale):
        remarks = ["There are as many parameters as points, so there is no interval."]
    if table["extrapolated"].any():
        st.warning(OUTSIDE, icon=":material/warning:")
    if remarks:
        st.caption(" ".join(remarks))
