"""The options of a fit, and the checks on them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fitcore.fitting.model import Model
from fitcore.text.errors import FitError

Values = Mapping[str, float]
Limits = Mapping[str, tuple[float | None, float | None]]


@dataclass(frozen=True)
class FitOptions:
    """All that decides a fit, beyond its model and its points. Every refit goes through it.

    `start`, `bounds` and `fixed` go by parameter name; a bound of None is open. With `log_y` the
    squares are those of ln y, as in a spreadsheet's trend line.
    """

    start: Values = field(default_factory=dict)
    bounds: Limits = field(default_factory=dict)
    fixed: Values = field(default_factory=dict)
    log_y: bool = False

    @property
    def limits(self) -> dict[str, tuple[float, float]]:
        """The bounds, with infinity for an open end."""
        return {name: _ends(name, pair) for name, pair in self.bounds.items()}


def read_options(model: Model, options: FitOptions) -> FitOptions:
    """A copy in plain floats, checked against the model. Bounds that meet fix their parameter."""
    start, bounds, fixed = options.start, options.bounds, options.fixed
    starts = {n: _number(v, f"The start of {n}") for n, v in _named(start, "start", model).items()}
    held = {n: _number(v, f"The fixed {n}") for n, v in _named(fixed, "fixed", model).items()}
    limits = {n: _ends(n, pair) for n, pair in _named(bounds, "bounds", model).items()}
    for name, (low, high) in limits.items():
        value = held.get(name, starts.get(name, low))
        if not low <= value <= high:
            raise FitError(
                f"{name} = {value:g} lies outside its bounds, {low:g} to {high:g}. Change either."
            )
        if low == high:
            held[name] = low
    limits = {n: e for n, e in limits.items() if n not in held and e != (-math.inf, math.inf)}
    starts = {n: v for n, v in starts.items() if n not in held}
    return replace(options, start=starts, bounds=limits, fixed=held)


def _named(given: Any, option: str, model: Model) -> dict[str, Any]:
    if given is None:
        return {}
    if not hasattr(given, "items"):
        raise FitError(f"{option} goes by name, as in {{'{model.params[0]}': ...}}.")
    for name, _ in given.items():
        if name not in model.params:
            raise FitError(
                f"{option} names {name}, which is not a parameter of {model.formula}. "
                f"Use one of {', '.join(model.params)}."
            )
    return dict(given.items())


def _number(value: Any, label: str, infinite: bool = False) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if math.isnan(number) or (math.isinf(number) and not infinite):
        raise FitError(f"{label} is {value!r}. Give a finite number.")
    return number


def _ends(name: str, pair: Any) -> tuple[float, float]:
    try:
        low, high = pair
    except (TypeError, ValueError):
        raise FitError(f"The bounds of {name} must be a pair: (lowest, highest).") from None
    low = -math.inf if low is None else _number(low, f"The lower bound of {name}", True)
    high = math.inf if high is None else _number(high, f"The upper bound of {name}", True)
    if low > high or low == math.inf or high == -math.inf:
        raise FitError(f"No value of {name} lies from {low:g} up to {high:g}. Correct its bounds.")
    return low, high
