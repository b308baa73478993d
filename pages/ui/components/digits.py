"""How many digits a prediction and the ends of its interval get."""

import math

from fitcore.text import format_number


def beside_interval(value: float, width: float) -> str:
    """A finite value to about a thousandth of `width`, the size of its interval."""
    if not 1e-13 * abs(value) < width < math.inf or not value:
        return format_number(value, 7)
    places = math.floor(3.5 - math.log10(width))
    if 0 <= places <= 7:
        return f"{round(value, places) + 0.0:.{places}f}"
    return format_number(value, max(places + math.floor(math.log10(abs(value))) + 1, 1))
