"""Evenly spaced numbers as tutorials abbreviate them: 1:10, seq, range, arange and linspace."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from fitcore.data.reading.limits import check_shape

_NUMBER = r"-?(?:\d{1,15}(?:\.\d{0,15})?|\.\d{1,15})"
_SEQUENCE = re.compile(
    r"(?m)^[> ]*(?P<name>[^\W\d][\w.]{0,60}) *(?:<-|=) *(?:"
    rf"(?:c\()?(?P<first>{_NUMBER}):(?P<last>{_NUMBER})\)?"
    r"|(?:list\()?(?:np\.|numpy\.)?(?P<maker>seq|range|arange|linspace)"
    rf"\((?P<given>{_NUMBER}(?:, *(?:by *= *)?{_NUMBER}){{0,2}})\)\)?"
    r");? *$"
)
_MOST = 100_000  # values: a longer one cannot belong to a pasted list


def sequences(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Where each one starts and ends, and its name followed by its values."""
    for found in islice(_SEQUENCE.finditer(text), 10):
        given = re.findall(_NUMBER, found["given"] or f"{found['first']} {found['last']}")
        start, step, count = _terms(found["maker"] or "seq", list(map(Fraction, given)))
        check_shape(count, 1)
        if 0 < count <= _MOST:
            values = (repr(float(start + k * step)) for k in range(count))
            yield *found.span(), [found["name"], *values]


def _terms(maker: str, given: list[Fraction]) -> tuple[Fraction, Fraction, int]:
    start, stop = given[:2] if len(given) > 1 else (Fraction(maker == "seq"), given[0])
    if maker == "linspace":
        count = int(given[2]) if len(given) > 2 else 50
        return start, (stop - start) / max(count - 1, 1), count
    step = given[2] if len(given) > 2 else Fraction(-1 if maker == "seq" and stop < start else 1)
    if not step:
        return start, step, 0
    return start, step, (stop - start) // step + 1 if maker == "seq" else -((start - stop) // step)
