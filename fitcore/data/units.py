"""Columns' names and the units in them. A unit may also stand alone, in a row under the names."""

import re
from collections.abc import Container

_IN_NAME = re.compile(
    r".*\S\s*(?:\[(?P<square>[^\[\]]+)\]|（(?P<wide>[^（）]+)）)"
    r"|.*?[^\s(]\s*\((?P<round>(?:[^()]|\([^()]*\))+)\)"
    r"|.*?\S\s+(?:/|in)\s+(?P<after>\S.{0,15})"
    r"|[^/]+/(?P<tight>[^/].{0,15})"
)
_SYMBOL = (
    r"(?:[pnuµμmcdhkMG]?(?:m|g|s|A|V|W|J|N|Pa|Hz|[lL]"
    r"|mol|M|K|C|F|H|T|S|Ω|Ω"
    r"|eV|Wh|Ah|Bq|Gy|Sv|bar|rad|cal)"
    r"|[°º] ?[CF]?|℃|%|‰|[$€£¥]|Å|h|d|yr|[元米秒克度]"
    r"|(?i:[km]?ohms?|deg ?[CF]?|degrees?|secs?|mins?|hrs?"
    r"|(?:milli|centi|kilo|micro)?(?:seconds?|met(?:er|re)s?|grams?|volts?|amps?|amperes?|watts?"
    r"|newtons?|joules?|lit(?:er|re)s?)|minutes?|hours?|days?|weeks?|years?|celsius|kelvin|percent"
    r"|counts?|cps|rpm|pp[mb]|psi|atm|torr|mmhg|dbm?|lux|lx|inch(?:es)?|in|ft|feet|lbs?|oz|mph"
    r"|miles?|usd|eur|a\.?u\.?|units?))"
    r"(?:\^?[-−⁻]?[1-4¹²³])?"
)
_FUNCTION = re.compile(r"(?:ln|log\d*|lg|exp|sqrt|sin|cos|tan|abs)\([^()]*\)|[a-z]\(x\)")
_UNIT = re.compile(rf"(?:1/)?{_SYMBOL}(?:\s?[/·*. ]\s?{_SYMBOL}){{0,4}}")


def unit_of(name: str) -> str | None:
    """The unit in a column's name: 's' in 'Time (s)', 'K' in 'T [K]', 'm s-1' in 'v / m s-1'."""
    found = _IN_NAME.fullmatch(name.strip()[-200:])
    if found is None or found.lastgroup is None or _FUNCTION.fullmatch(name.strip()):
        return None
    unit = found[found.lastgroup].strip()
    if found.lastgroup in ("after", "tight") and not is_unit(unit):
        return None
    if found.lastgroup == "tight" and (name.startswith("1/") or is_unit(name)):
        return None
    return None if not unit or unit.isdigit() else unit


def is_unit(text: str) -> bool:
    """Whether the text is a common unit, or is bracketed as one."""
    return len(text) <= 40 and (unwrap(text) != text or bool(_UNIT.fullmatch(text)))


def unwrap(text: str) -> str:
    return text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]", "（）") else text


def unused_name(name: str, taken: Container[str]) -> str:
    """The name, numbered if need be; the number goes before a unit, which stays last."""
    stem, bracket, unit = name.partition(" (")
    fresh, number = name, 1
    while fresh in taken:
        number += 1
        fresh = f"{stem} {number}{bracket}{unit}"
    return fresh
