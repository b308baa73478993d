"""Units as headers write them, multiplied and raised to powers."""

import re
from collections.abc import Mapping
from fractions import Fraction

from fitcore.data import unit_of
from fitcore.formula.functions import SPELLINGS

Powers = dict[str, Fraction]

_DIGITS, _RAISED = "0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_FACTOR = re.compile(r"([^\W\d]+|°[CF]?|%)(?:\^?(-?\d)|\^\((-?\d(?:/[1-9])?)\))?")
_FORMULA = re.compile(
    rf"(?:\b(?:{'|'.join(SPELLINGS)}|lg|erfc)\s*|[-+*/^]\s*)\(.*\)\s*$", re.IGNORECASE
)


def header_unit(column: str) -> str | None:
    """The unit in a column's name. The brackets of `ln(k)` or `1/(T + 273)` hold none."""
    unit = unit_of(column)
    called = unit and _FORMULA.search(column[-len(unit) - 12 :])
    return None if called and not re.search(r"\s/\s", column) else unit


def combine(first: Mapping[str, Fraction], second: Mapping[str, Fraction], by: Fraction) -> Powers:
    """The first, times the second to a power."""
    total = dict(first)
    for name, power in second.items():
        total[name] = total.get(name, Fraction()) + power * by
    return {name: power for name, power in total.items() if power}


def product(units: Mapping[str, Fraction]) -> str:
    """Units to powers, as one: `m/s` and `s` to the -1 make `m/s²`."""
    if list(units.values()) == [1]:
        return next(iter(units))
    total: Powers = {}
    for unit, power in units.items():
        total = combine(total, _factors(unit), power)
    above = [_raise(name, power) for name, power in total.items() if power > 0]
    below = [_raise(name, -power) for name, power in total.items() if power < 0]
    if not below:
        return "·".join(above)
    return f"{'·'.join(above) or 1}/{below[0] if len(below) == 1 else '(' + '·'.join(below) + ')'}"


def _factors(unit: str) -> Powers:
    """The unit's parts. What cannot be read for certain stays in one piece."""
    plain = unit.replace("**", "^").translate(str.maketrans(_RAISED + "−", _DIGITS + "-"))
    gap = r"[·⋅*\s]+" if re.search(r"-\d", plain) else r"\s*[·⋅*]\s*"
    total: Powers = {}
    for place, side in enumerate(part.strip() for part in plain.split("/")):
        bracketed = side.startswith("(") and side.endswith(")")
        words = [] if side == "1" else re.split(gap, side[1:-1] if bracketed else side)
        for word in words:
            found = _FACTOR.fullmatch(word)
            # The 2 of CO2 is no power, and J/kg·K may or may not divide by K.
            formula = found and found[2] and word[:-1].isupper() and len(found[1]) > 1
            if not found or formula or (place and len(words) > 1 and not bracketed):
                return {f"({unit})": Fraction(1)}
            power = {found[1]: Fraction(found[2] or found[3] or 1)}
            total = combine(total, power, Fraction(-1 if place else 1))
    return total


def _raise(name: str, power: Fraction) -> str:
    if power.denominator > 1:
        return f"{name}^({power})"
    return name + ("" if power == 1 else str(power).translate(str.maketrans(_DIGITS, _RAISED)))
