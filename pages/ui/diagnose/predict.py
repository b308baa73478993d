"""Predictions: y at new x, and x from y."""

import math

import numpy as np
import pandas as pd
import streamlit as st

from fitcore import Fit
from fitcore.diagnostics import predict_x, predict_y, typical_spread
from fitcore.formula import shortest
from fitcore.text import DASH, format_number, joined, sentences, tr, tr_later
from pages.ui.components import charts
from pages.ui.components.guard import guarded
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bound
from pages.ui.diagnose import boxes
from pages.ui.diagnose.bands import Spots, Spread, prediction_figure
from pages.ui.diagnose.layout import RESERVE, plot_and_side
from pages.ui.diagnose.level import choose_level, level
from pages.ui.session import state
from pages.ui.session.subject import Subject

NO_SPOTS = np.empty(0), np.empty(0)
OUTSIDE = tr_later(
    "Extrapolated: the data do not reach this far, and the model may not hold there."
)
SEVERAL = tr_later("Type one value, or several with a semicolon between them.")
WEIGHTED = tr_later("The fit is weighted, so a prediction needs it. The median is suggested.")
NEW_POINT = {
    "sigma": tr_later("The uncertainty of a new {y}"),
    "weights": tr_later("The weight of a new {y}"),
}


def show_predictions(subject: Subject) -> None:
    plot, side = plot_and_side() if subject.on_x else (None, st.container())
    forward = backward = NO_SPOTS
    with side, st.container(gap="xsmall"):
        choose_level()
        spread = _ask_spread(subject)
        with guarded():
            forward = _y_from_x(subject, spread)
        if not subject.several:  # With several predictors, a y does not lead back to one x.
            with guarded():
                backward = _x_from_y(subject, spread)
    if plot:
        with plot:
            chart = prediction_figure(subject, spread, forward, backward)
            alt = tr("The fit with both bands, and the predictions")
            charts.show(chart, "diagnose.predict", alt, reserve=RESERVE + charts.group_row())


def _ask_spread(subject: Subject) -> Spread:
    spread = {}
    for name, usual in subject.as_fitted.derive(typical_spread).items():
        y = subject.series.y_label
        label = tr(NEW_POINT[name], y=y)
        text = boxes.ask(f"{name}:{y}", label, format_number(usual, 3), tr(WEIGHTED))
        spread[name] = boxes.read_single(text)
    return spread


def _y_from_x(subject: Subject, spread: Spread) -> Spots:
    fit, origins = subject.fit, subject.fit.points.date_origins
    texts = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, label in subject.columns.items():
            suggestion = boxes.suggest(fit.points.x[name], origins.get(name))
            texts[name] = boxes.ask(f"x:{label}", tr("New {x}", x=label), suggestion, tr(SEVERAL))
    new = {name: boxes.read(text, origins.get(name)) for name, text in texts.items()}
    table = predict_y(fit, new, level(), **spread)
    rows = []
    for i, (y, low, high, least, most, outside) in enumerate(table.itertuples(index=False)):
        width = most - least
        given = [_given(values[i % len(values)], origins.get(name)) for name, values in new.items()]
        answer = _answer(boxes.write(y, width), outside)
        rows.append([", ".join(given), answer, _span(least, most, width), _span(low, high, width)])
    at = tr("At {column}", column=joined(subject.columns.values()))
    headings = [at, tr("Predicted {y}", y=subject.series.y_label)]
    headings += [tr("Prediction interval"), tr("Confidence interval")]
    show_table(pd.DataFrame(rows, columns=headings), tr("Predicted values of y"), "fold")
    remarks = [
        tr("The prediction interval is for one new point; the other is for the curve itself.")
    ]
    if table["y"].isna().any():
        remarks.append(tr("A dash: the model is undefined there."))
    _remark(fit, remarks, table)
    return NO_SPOTS if subject.several else (next(iter(new.values())), table["y"].to_numpy())


def _x_from_y(subject: Subject, spread: Spread) -> Spots:
    fit, y_label = subject.fit, subject.series.y_label
    ((name, label),) = subject.columns.items()
    explanation = sentences(
        tr("Read the curve backwards, as with a calibration line."), tr(SEVERAL)
    )
    suggestion = boxes.suggest(fit.points.y, shift=0.4)
    question = tr("Measured {y}", y=y_label)
    given = boxes.read(boxes.ask(f"y:{y_label}", question, suggestion, explanation))
    exact, origin = state.get().views.diagnose.exact_y, fit.points.date_origins.get(name)
    found = [subject.derive(_solutions, float(y), level(), exact, spread) for y in given]
    rows = []
    for y, solutions in zip(given, found, strict=True):
        for x, low, high, outside in solutions.itertuples(index=False):
            width = high - low if 0 < high - low < math.inf else np.ptp(fit.points.x[name])
            answer = _answer(boxes.write(x, width, origin), outside)
            rows.append([shortest(y), answer, _span(low, high, width, origin)])
    if missed := [shortest(y) for y, each in zip(given, found, strict=True) if each.empty]:
        st.info(
            markdown(
                tr("The curve never reaches {y} = {values}.", y=y_label, values="; ".join(missed))
            )
        )
    if not rows:
        return NO_SPOTS
    table, rows = pd.concat(found), rows[: 2 * boxes.MAX_VALUES]
    headings = [tr("At {column}", column=y_label), tr("Estimated {x}", x=label), tr("Interval")]
    show_table(pd.DataFrame(rows, columns=headings), tr("Estimates of x"), "fold")
    st.toggle(
        tr("It is an exact level, not a reading"),
        help=tr(
            "A reading has scatter of its own, which widens the interval. A level, such as a "
            "threshold, has none."
        ),
        **bound("views.diagnose.exact_y", tr("change the prediction")),
    )
    remarks = []
    if len(table) > len(rows):
        remarks.append(
            tr(
                "These are the first {shown} of {total:,} solutions.",
                shown=len(rows),
                total=len(table),
            )
        )
    if np.isinf(table[["lower", "upper"]]).any(axis=None):
        remarks.append(tr("∞: the band holds this y however far you go, so the data set no limit."))
    _remark(fit, remarks, table)
    return table["x"].to_numpy(), np.repeat(given, list(map(len, found)))


def _solutions(fit: Fit, y: float, cover: float, exact: bool, spread: Spread) -> pd.DataFrame:
    return predict_x(fit, y, cover, kind="confidence" if exact else "prediction", **spread)


def _answer(value: str, outside: bool) -> str:
    return tr("{value} (extrapolated)", value=value) if outside else value


def _given(value: float, origin: pd.Timestamp | None) -> str:
    if origin is None:
        return shortest(value)
    return boxes.write(value, 0, origin).removesuffix(" 00:00:00")


def _span(low: float, high: float, width: float, origin: pd.Timestamp | None = None) -> str:
    if math.isnan(high - low):
        return DASH
    return tr(
        "{low} to {high}",
        low=boxes.write(low, width, origin),
        high=boxes.write(high, width, origin),
    )


def _remark(fit: Fit, remarks: list[str], table: pd.DataFrame) -> None:
    if math.isnan(fit.scale):
        remarks = [tr("There are as many parameters as points, so there is no interval.")]
    if table["extrapolated"].any():
        st.warning(tr(OUTSIDE), icon=":material/warning:")
    if remarks:
        st.caption(sentences(*remarks))
