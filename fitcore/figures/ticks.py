"""Settings for the axes on which Plotly's own tick labels would mislead or be hard to read."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

# Plotly's labels are spelt out between these sizes, and use a power of ten beyond them.
SMALLEST, LARGEST = 1e-3, 1e6


def for_axis(axis: Mapping[str, Any], drawn: Sequence[Any]) -> dict[str, Any]:
    """For an axis's range, or where it has none, for the arrays that are `drawn` along it."""
    parts = [np.asarray(part) for part in ([axis["range"]] if "range" in axis else drawn)]
    values = np.concatenate([[], *(part.ravel() for part in parts if part.dtype.kind in "fi")])
    if not len(values := values[np.isfinite(values)]):
        return {}
    low, high = float(values.min()), float(values.max())
    if axis.get("type") == "log":
        # Plotly writes 20, 50 and 100 as 2, 5 and 10², which suits only what is long to spell out.
        everyday = "range" in axis and low > -4 and high < 6 and "minorloglabels" not in axis
        return {"tickformat": "~g"} if everyday else {"minexponent": 0}
    span, size = high - low, max(-low, high)
    if 0 < span < size * 1e-9:  # Or the labels would show rounding error.
        return {"tickformat": f".{min(math.ceil(math.log10(size / span)) + 3, 17)}~g"}
    return {"minexponent": 3} if size < SMALLEST else {}


def for_decades(span: float) -> dict[str, Any]:
    """Ticks at 1, 2 and 5 on a short log axis, and at whole decades on a longer one."""
    if span < 2.6:
        return {"dtick": "D2"} if span > 1 else {}
    return {"dtick": math.ceil(span / 8)}


def with_zero(zero: float, broken: float, end: float) -> dict[str, Any]:
    """Ticks for a log axis that shows 0 and then a break. All three places are logarithms."""
    span = end - broken
    digits = (1,) if span > 2.6 else (1, 2, 5) if span > 1 else (1, 1.5, 2, 3, 4, 5, 7)
    powers = range(math.floor(broken), math.ceil(end) + 1, math.ceil(span / 7))
    marked = [(d, p) for p in powers for d in digits if math.log10(d) + p > broken + 0.03 * span]
    everyday = math.log10(SMALLEST) - 1 < broken and end < math.log10(LARGEST)
    labels = [
        f"{digit * 10.0**power:g}"
        if everyday
        else f"{digit:g}×10<sup>{power}</sup>".removeprefix("1×").replace("-", "−")
        for digit, power in marked
    ]
    places = [zero, broken, *(math.log10(digit) + power for digit, power in marked)]
    values = [10.0 ** min(place, 308) for place in places]
    return {"tickvals": values, "ticktext": ["0", "//", *labels], "tickangle": 0}
