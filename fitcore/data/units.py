"""Units: in a column's name, and on their own in a row under the names."""

import re
import unicodedata
from collections.abc import Mapping

from fitcore.text.prefixes import PREFIXED, PREFIXES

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


def conversions(counts: Mapping[str, int], stated: str | None) -> tuple[str, dict[str, int]]:
    """For units that differ only by an SI prefix: the one to use, and each one's power of ten.

    `counts` says how many cells have each unit, and `stated` is the unit in the column's name.
    """
    stated = stated and unicodedata.normalize("NFKC", stated)
    own = PREFIXED.fullmatch(stated or "")
    if counts.keys() <= set("pnuμmkMG") and counts.keys() & set("nuμk"):  # as in 4.7k and 100n
        shift = PREFIXES[own[1]] if own else 0
        return stated or "", {sign: PREFIXES[sign] - shift for sign in counts}
    found = {sign: match for sign in counts if (match := PREFIXED.fullmatch(sign))}
    target = own or max(found.values(), key=lambda m: (not m[1], counts[m[0]]), default=None)
    if target is None or (stated and not own):
        return "", {}
    kin = {sign: match[1] for sign, match in found.items() if match[2] == target[2]}
    kin |= {sign: sign for sign in counts.keys() & set("nuμk")}
    powers = {sign: PREFIXES[prefix] - PREFIXES[target[1]] for sign, prefix in kin.items()}
    return target[0], powers if any(powers.values()) else {}


def unwrap(text: str) -> str:
    return text[1:-1].strip() if text[:1] + text[-1:] in ("()", "[]", "（）") else text
