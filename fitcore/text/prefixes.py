"""SI prefixes, so that a quantity is written as people write it: 23.8 nM."""

import math
import re

POWERS = {"f": -15, "p": -12, "n": -9, "µ": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9}
PREFIXES = POWERS | {"u": -6, "μ": -6, "c": -2, "d": -1, "h": 2}
# A prefix, then a unit that takes one, and whatever that unit is divided by.
PREFIXED = re.compile(
    rf"([{''.join(PREFIXES)}]??)"
    r"((?:[mgsAVWJNlLMFHTSΩΩ]|Pa|Hz|mol|eV|Wh|Ah|Bq|Gy|Sv|bar|[Oo]hms?)(?:/.+)?)"
)
# Nobody writes megaseconds or megametres.
_SMALL_ONLY = re.compile(r"([mgsMlL]|mol)(/.+)?")


def with_prefix(size: float, unit: str) -> tuple[float, str]:
    """The factor to multiply by, and the unit, that suit a very large or a very small quantity."""
    found = PREFIXED.fullmatch(unit)
    if found is None or not 0 < size < math.inf or 1e-3 <= size < 1e6:
        return 1.0, unit
    own = PREFIXES[found[1]]
    wanted = 3 * ((math.floor(math.log10(size)) + own) // 3)
    prefix = next((prefix for prefix, power in POWERS.items() if power == wanted), None)
    if prefix is None or (wanted > 0 and _SMALL_ONLY.fullmatch(found[2])):
        return 1.0, unit
    return 10.0 ** (own - wanted), prefix + found[2]
