"""Numbers as people write them -> floats."""

from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from fitcore.arrays import Array
from fitcore.data.reading.strings import Strings, matches, parts, replace, to_floats

EXPONENT = r"(?:[eE][-+]?\d+)?"
PLAIN = rf"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+){EXPONENT}"
# Thousands set off by the key; 12,34,567 is India's way.
GROUPED = {
    ",": r"[-+]?[1-9](?:\d{0,2}(?:,\d{3})+|\d?(?:,\d\d)+,\d{3})(?:\.\d*)?",
    ".": r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?",
}
# Ranges, since a pattern with all of Unicode's letters is slow to compile.
_LETTERS = r"A-Za-z°µ\x{c0}-\x{d6}\x{d8}-\x{4ff}\x{3040}-\x{9fff}"
_MONEY = r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|CNY|RMB|Rs\.?|kr\.?)"
_FORMATTED = (
    rf"(?P<about>[~≈]|ca?\. ?)? ?(?P<sign>[-+]?) ?(?P<money>{_MONEY})? ?(?P<late>[-+]?)"
    r"(?P<digits>(?:[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d+)?|\d*[.,]\d{3}(?: \d{3})* \d{1,3}"
    rf"|[\d.,]*\d\.?){EXPONENT})"
    r"(?: ?(?:±|\+/?-) ?(?P<error>\d*[.,]?\d+(?:[eE][-+]?\d+)?))?"
    rf"(?:(?P<letter> [bepr])| ?(?P<unit>[%‰\p{{Sc}}]|[{_LETTERS}][{_LETTERS}/^·]*(?:-?[123])?))?"
    r" ?(?P<flag>[*#†‡?]{1,3}|\([A-Za-z]+\.?\)|\[\w{1,4}\])?"
)
# A cheap first test, which spares most text the patterns below.
MAYBE_NUMBER = r"[^\w０-９]*(?:[A-Z]{1,3}|Rs|kr|ca?)?[^\w０-９]*[0-9０-９].*"
_SPELLINGS = (
    (r"[\x{2010}-\x{2015}\x{2212}]", "-"),
    (r"[’‘´]", "'"),
    (r"^(\d{4})年$", r"\1"),
    (r"(\d)。(\d)", r"\1.\2"),
    (r"(\d) ?[x×*·] ?10(?:\^|\*\*)[({]?([-+]?\d+)[)}]?", r"\1e\2"),
    (r"^10\^[({]?([-+]?\d+)[)}]?$", r"1e\1"),
    (r"(\.\d+)[dD]([-+]?\d+)$", r"\1e\2"),
    (rf"^({_MONEY}?) ?\(({_MONEY}? ?[\d.,' ]+[%\p{{Sc}}]?)\)$", r"-\1\2"),
    (r"^([\d.,]+)-$", r"-\1"),
    (r"^'([^']*)'?$|^=\"(.*)\"$", r"\1\2"),
)


@dataclass(frozen=True)
class Numerals:
    """Cells taken apart: '-$1 250,5 ± 2 kg*' gives '-1250,5', '$', '2', 'kg' and '*'."""

    digits: Strings
    money: Strings
    uncertainty: Strings
    unit: Strings
    flag: Strings


def split_numerals(text: Strings) -> Numerals:
    """Every part is null for a cell that is no number."""
    text = replace(text, r"10([⁻⁺]?[⁰¹²³⁴-⁹]+)", r"10^\1")
    # Folding would turn 1½ into 11⁄2 and 5² into 52; neither is read as a number.
    text = replace(text, r"(\d)([⁰¹²³⁴-⁹₀-₉①-⑳])", r"\1?\2")
    text = pc.utf8_normalize(text, "NFKC")
    for pattern, by in _SPELLINGS:
        text = replace(text, pattern, by)
    found = parts(text, _FORMATTED)
    digits = replace(found["digits"], "[ ']", "")
    signed = pc.binary_join_element_wise(found["sign"], found["late"], digits, "")
    flag = pc.binary_join_element_wise(found["about"], found["letter"], found["flag"], "")
    return Numerals(signed, found["money"], found["error"], found["unit"], flag)


def values_of(text: Strings) -> Array:
    """NaN for what is no number. A lone mark, as in 1,250, is taken as the decimal mark."""
    values = np.full(len(text), np.nan)
    left = np.ones(len(text), dtype=bool)
    for pattern, thousands in ((PLAIN, ""), (GROUPED[","], ","), (GROUPED["."], ".")):
        found = left & matches(text, pattern)
        if found.any():
            digits = text.filter(found)
            digits = pc.replace_substring(digits, thousands, "") if thousands else digits
            values[found] = to_floats(pc.replace_substring(digits, ",", "."))
        left &= ~found
        if not left.any():
            break
    return values
