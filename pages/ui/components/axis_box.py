"""The box for a value along an axis: a number, or on an axis of dates, a day."""

from collections.abc import Callable
from datetime import date
from typing import Any

import numpy as np
import streamlit as st

from fitcore.figures import Scale
from pages.ui.components.numbers import number_box
from pages.ui.components.widgets import bind

# In pixels: the narrowest box that shows a whole date.
DATE_WIDTH = 120


def axis_box(
    label: str,
    scale: Scale,
    value: float | None,
    on_change: Callable[[float | None], object],
    *,
    key: str,
    **options: Any,
) -> None:
    """As `number_box`. If a day is refused, `show_failure` has the reason under `<key>.date`."""
    if scale.date_origin is None:
        number_box(label, value, on_change, key=key, **options)
        return
    day = None if value is None else scale.shown(np.array([value])).astype("M8[D]")[0].item()
    day = day if isinstance(day, date) else None  # A link may hold a day that no calendar has.
    shown = bind(f"{key}.date", day, lambda new: on_change(new and float(scale.read([new])[0])))
    width: Any = max(options["width"], DATE_WIDTH) if "width" in options else "stretch"
    st.date_input(label, None, date.min, date.max, format="YYYY-MM-DD", width=width, **shown)
