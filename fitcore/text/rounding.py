"""The one place where numbers are rounded for people to read."""

import math
import re

DASH = "–"


def format_number(value: float, digits: int = 4) -> str:
    """`digits` significant digits, but every whole digit below a million; a dash if undefined."""
    if math.isnan(value):
        return DASH
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if 1 <= abs(value) < 1e6:
        digits = max(digits, len(f"{abs(value):.0f}"))
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")


def format_p(p: float) -> str:
    """A p-value to two significant digits, or as `< 0.0001`."""
    return "< 0.0001" if p < 1e-4 else format_number(p, 2)


def state_p(p: float) -> str:
    """`p = 0.031` or `p < 0.0001`."""
    text = format_p(p)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def round_to(value: float, digits: int) -> float:
    """The nearest number with that many significant digits."""
    return float(f"{value:.{digits}g}")


def round_within(value: float, step: float) -> float:
    """The value on the coarsest grid of powers of ten that is no coarser than `step`."""
    return round(value, -math.floor(math.log10(step))) + 0.0 if step > 0 else value


def with_uncertainty(value: float, error: float) -> str:
    """`0.90 ± 0.17`: the error to two digits, and the value to the same place."""
    if not (math.isfinite(value) and 0 < error < math.inf):
        return format_number(value, 6)
    error = max(error, abs(value) * 1e-15)
    place = math.floor(math.log10(round_to(error, 2))) - 1
    size = math.floor(math.log10(max(abs(value), error)))
    shift = 0 if -4 <= size < 6 else size
    pair = " ± ".join(
        f"{round(number, -place) / 10.0**shift + 0.0:.{max(shift - place, 0)}f}"
        for number in (value, error)
    )
    return f"({pair})e{shift}" if shift else pair
