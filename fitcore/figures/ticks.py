"""Settings for the axes on which Plotly's own tick labels would mislead."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def for_axis(axis: Mapping[str, Any]) -> dict[str, str]:
    ends = np.array(axis.get("range", []))
    if axis.get("type") != "log":
        return for_values(ends)
    # Plotly writes 20, 50 and 100 as 2, 5 and 10², which suits only what is too long to spell out.
    everyday = len(ends) and ends[0] > -4 and ends[1] < 6
    return {"tickformat": "~g"} if everyday and "minorloglabels" not in axis else {}


def for_values(values: NDArray[Any]) -> dict[str, str]:
    """Where values differ only in their late digits, Plotly's labels show rounding error."""
    known = values[np.isfinite(values)] if values.dtype.kind == "f" else []
    span, size = (float(np.ptp(known)), float(np.abs(known).max())) if len(known) else (0, 0)
    if not 0 < span < size * 1e-9:
        return {}
    return {"tickformat": f".{min(math.ceil(math.log10(size / span)) + 3, 17)}~g"}
