"""The options of a fit, and the checks on them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fitcore.data.frozen import FrozenDict
from fitcore.fitting.losses import LOSSES
from fitcore.fitting.model import Model
from fitcore.fitting.scatter import SCATTERS
from fitcore.text import FitError, joined, sentences, tr

Values = Mapping[str, float]
Limits = Mapping[str, tuple[float | None, float | None]]


@dataclass(frozen=True)
class FitOptions:
    """All that decides a fit, beyond its model and its points. Every refit goes through it.

    The fields are the keywords of `fit` and `fit_groups`, which describe them. The record keeps
    its own copy of what it is given, and can be compared, hashed and pickled.

    Examples
    --------
    >>> FitOptions(fixed={"b": 0}) == FitOptions(fixed={"b": 0.0})
    True
    """

    start: Values = field(default_factory=dict)
    bounds: Limits = field(default_factory=dict)
    fixed: Values = field(default_factory=dict)
    log_y: bool = False
    scatter: str = "even"
    loss: str = "squares"
    shared: Sequence[str] = ()

    def __post_init__(self) -> None:
        start, bounds, fixed = (_by_name(getattr(self, o), o) for o in ("start", "bounds", "fixed"))
        vars(self).update(
            start=FrozenDict({n: _number(v, "start", n) for n, v in start.items()}),
            bounds=FrozenDict({n: _pair(n, pair) for n, pair in bounds.items()}),
            fixed=FrozenDict({n: _number(v, "fixed", n) for n, v in fixed.items()}),
            shared=_names(self.shared),
        )
        for option, table in (("scatter", SCATTERS), ("loss", LOSSES)):
            if not isinstance(value := getattr(self, option), str) or value not in table:
                raise FitError(
                    tr(
                        "{option} is {value!r}. Use one of {names}.",
                        option=option,
                        value=value,
                        names=joined(map(repr, table)),
                    )
                )

    @property
    def limits(self) -> dict[str, tuple[float, float]]:
        """The bounds, with infinity for an open end."""
        return {name: _ends(pair) for name, pair in self.bounds.items()}


def read_options(model: Model, options: FitOptions) -> FitOptions:
    """The options, checked against the model. Bounds that meet fix their parameter."""
    for option in ("start", "bounds", "fixed", "shared"):
        for name in getattr(options, option):
            if name not in model.params:
                raise FitError(
                    tr(
                        "{option} names {name}, which is not a parameter of {formula}. Use "
                        "one of {params}.",
                        option=option,
                        name=name,
                        formula=model.formula,
                        params=joined(model.params),
                    )
                )
    if not (options.bounds or options.fixed):
        return options
    held, limits = dict(options.fixed), options.limits
    for name, (low, high) in limits.items():
        value = held.get(name, options.start.get(name, low))
        if not low <= value <= high:
            raise FitError(
                tr(
                    "{name} = {value:g} lies outside its bounds, {low:g} to {high:g}. Change "
                    "either.",
                    name=name,
                    value=value,
                    low=low,
                    high=high,
                )
            )
        if low == high:
            held[name] = low
    limits = {n: e for n, e in limits.items() if n not in held and e != (-math.inf, math.inf)}
    starts = {n: v for n, v in options.start.items() if n not in held}
    return replace(options, start=starts, bounds=limits, fixed=held)


def _by_name(given: Any, option: str) -> dict[str, Any]:
    if given is None:
        return {}
    if not hasattr(given, "items"):
        raise FitError(tr("{option} goes by name, as in {{'a': ...}}.", option=option))
    return dict(given.items())


def _names(shared: Any) -> tuple[str, ...]:
    if isinstance(shared, str):
        return (shared,)
    if shared is not None and not isinstance(shared, Iterable):
        raise FitError(tr("shared lists parameters by name, as in ['a', 'b']."))
    return tuple(dict.fromkeys(map(str, () if shared is None else shared)))


def _number(value: Any, role: str, name: str) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if math.isnan(number) or (math.isinf(number) and role in ("start", "fixed")):
        fact = {
            "start": tr("The start of {name} is {value!r}.", name=name, value=value),
            "fixed": tr("The fixed {name} is {value!r}.", name=name, value=value),
            "lower": tr("The lower bound of {name} is {value!r}.", name=name, value=value),
            "upper": tr("The upper bound of {name} is {value!r}.", name=name, value=value),
        }[role]
        raise FitError(sentences(fact, tr("Give a finite number.")))
    return number


def _pair(name: str, pair: Any) -> tuple[float | None, float | None]:
    try:
        low, high = pair
    except (TypeError, ValueError):
        raise FitError(
            tr("The bounds of {name} must be a pair: (lowest, highest).", name=name)
        ) from None
    ends = (
        None if low is None else _number(low, "lower", name),
        None if high is None else _number(high, "upper", name),
    )
    low, high = _ends(ends)
    if low > high or low == math.inf or high == -math.inf:
        raise FitError(
            tr(
                "No value of {name} lies from {low:g} up to {high:g}. Correct its bounds.",
                name=name,
                low=low,
                high=high,
            )
        )
    return ends


def _ends(pair: tuple[float | None, float | None]) -> tuple[float, float]:
    low, high = pair
    return -math.inf if low is None else low, math.inf if high is None else high
