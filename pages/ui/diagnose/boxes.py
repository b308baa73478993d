"""Boxes in which numbers or dates are typed, and the way that such values are shown."""

import math
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import streamlit as st

from fitcore.arrays import Array
from fitcore.data import read_numbers, to_numbers
from fitcore.formula import shortest
from fitcore.text import DataError, format_number, round_within, tr
from pages.ui.components.digits import beside_interval
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.workspace.views.diagnose import MAX_TYPED

MAX_VALUES = 50
MAX_KEPT = 40


def ask(box: str, label: str, suggestion: str, explanation: str) -> str:
    """The box's text, which is the suggestion until the visitor types something else.

    `box` is its id: what it holds and the column, as in `x:Time`.
    """
    view = state.get().views.diagnose

    def keep(text: str) -> None:
        others = [item for item in state.get().views.diagnose.typed.items() if item[0] != box]
        typed = dict([*others[-MAX_KEPT:], (box, text.strip()[:MAX_TYPED])])
        state.set_at("views.diagnose.typed", typed, tr("change the prediction"))

    text = view.typed.get(box) or suggestion
    st.text_input(markdown(label), help=explanation, **bind(f"diagnose.box.{box}", text, keep))
    return text


def suggest(values: Array, origin: pd.Timestamp | None = None, shift: float = 0) -> str:
    """A round value near the mean of these, or `shift` of the way from it to the greatest."""
    span = float(np.ptp(values))
    middle = round_within(float((1 - shift) * values.mean() + shift * values.max()), span / 8)
    return shortest(middle) if origin is None else write(middle, span, origin)


def read(text: str, origin: pd.Timestamp | None = None) -> Array:
    """The numbers in the text; or, given their origin, the dates as days."""
    if origin is None:
        values = read_numbers(text)
    else:
        values = [_read_date(word, origin) for word in re.split(r"\s*[;,]\s*", text.strip(" ,;"))]
    if not 0 < len(values) <= MAX_VALUES:
        raise DataError(
            tr(
                "There are {count} values. Type from 1 to {most}.",
                count=len(values),
                most=MAX_VALUES,
            )
        )
    return np.array(values)


def _read_date(word: str, origin: pd.Timestamp) -> float:
    with suppress(ValueError, OverflowError):
        day = float(to_numbers([pd.to_datetime(word, format="ISO8601")], "x", origin)[0][0])
        if math.isfinite(day):
            return day
    raise DataError(
        tr(
            "'{text}' is not a date. Write it as 2024-03-31, or as 2024-03-31 14:30.",
            text=shorten(word, 40),
        )
    )


def read_single(text: str) -> float:
    first, *rest = read(text)
    if rest:
        raise DataError(tr("'{text}' is several numbers. Type one.", text=shorten(text, 40)))
    return float(first)


def write(value: float, width: float, origin: pd.Timestamp | None = None) -> str:
    """A value to about a thousandth of `width`, the size of its interval."""
    if not math.isfinite(value):
        return format_number(value)
    if origin is not None:
        if abs(value) > 1e6:
            return tr("out of range")
        unit, seconds = ("D", 86_400) if width > 10 else ("m", 60) if width > 0.05 else ("s", 1)
        moment = origin.to_datetime64().astype("datetime64[s]") + round(value * 86_400)
        return str((moment + seconds // 2).astype(f"datetime64[{unit}]")).replace("T", " ")
    return beside_interval(value, width)
