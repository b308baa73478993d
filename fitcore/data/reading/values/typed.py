"""One typed value. Every box and cell in the app reads a number by this rule."""

import math
import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.typing import NaTType

from fitcore.arrays import Array
from fitcore.data.reading.grid import from_columns
from fitcore.data.reading.values.cells import Kind, classify
from fitcore.data.reading.values.columns import read_column
from fitcore.text import ReadError, tr

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SIGNS = str.maketrans("‐‑‒–—―−。⁄÷’", "-------.//'")
_NUMBER = re.compile(r"([-+]?) ?([0-9.,][0-9.,' ]*?)(?:[eE]([-+]?[0-9]+))?")
_PLAIN = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?")
_EITHER = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def read_number(text: str, decimal: str | None = None) -> float:
    """Read one typed number.

    Parameters
    ----------
    text
        Such as `0.02`, `0,02`, `１。５`, `7/5`, `1 000`, `2e-3` or `2×10^-3`.
    decimal
        The writer's decimal mark, if it is known. It settles only text like `1,250`, which is
        otherwise refused.

    Returns
    -------
    float
        A finite number. Any other text raises `ReadError`.

    Examples
    --------
    >>> read_number("7/5"), read_number("1,4")
    (1.4, 1.4)
    """
    top, slash, bottom = _plain(text[:200]).partition("/")
    value = _fraction(top, bottom, decimal) if slash else _single(top, decimal)
    if len(text) > 200 or not math.isfinite(value):
        shown = text.strip()[:40]
        raise ReadError(
            tr("'{text}' is not a number. Type one like 12.5, 1/3 or 2e-4.", text=shown)
        )
    return value


def read_numbers(text: str, decimal: str | None = None) -> list[float]:
    """Read typed numbers, with semicolons, commas and spaces, or spaces between them.

    Text that is one number, as `1 000` and `60,5` are, is never split.
    """
    plain = _plain(text).strip(" ,;")
    if ";" in plain or ", " in plain:
        words = re.split(r"[; ]*;[; ]*|, +", plain)
    else:
        one = "," not in plain and _GROUPED.fullmatch(plain.lstrip("+-"))
        words = [plain] if one else re.split(r"(?<![-+/]) (?!/)", plain)
    return [read_number(word, decimal) for word in words if word]


def read_cell(
    text: str,
    kind: str = "number",
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    beside: ArrayLike = (),
) -> float | pd.Timestamp | NaTType:
    """One typed 'number' or 'date'; NaN or NaT if it is empty or a word for 'missing'.

    Without `decimal`, a number like 1,250 is read as whichever of 1.25 and 1250 is much nearer to
    the values `beside` it in its column.
    """
    cells = classify(from_columns([[text]], "position", decimal_points=False))
    if cells.kinds[0, 0] <= Kind.MISSING:
        return pd.NaT if kind == "date" else np.nan
    if kind != "date":
        return read_number(text, decimal or _likelier_mark(text, np.asarray(beside, dtype=float)))
    value = read_column(cells, 0, np.arange(1), "", dayfirst).values[0]
    if isinstance(value, np.datetime64) and not pd.isna(value):
        return pd.Timestamp(value)
    raise ReadError(
        tr("'{text}' is not a date. Type one like 2024-03-18, or leave it empty.", text=text[:40])
    )


def _likelier_mark(text: str, beside: Array) -> str | None:
    small, large = (abs(read_number(text, mark)) for mark in ",.")
    if small == large or not (known := np.isfinite(beside) & (beside != 0)).any():
        return None
    sizes = np.log10(np.abs(beside[known]))
    lead = np.abs(sizes - np.log10(large)).min() - np.abs(sizes - np.log10(small)).min()
    return "," if lead > 1 else "." if lead < -1 else None


def _plain(text: str) -> str:
    """The text in ASCII where it can be, with a power of ten as an exponent."""
    text = re.sub("[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda power: f"^{power[0].translate(_RAISED)}", text)
    text = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.replace("，", ",").replace("、", ";"))
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())
    power = r"10(?:\^|\*\*)[({]?([-+]?[0-9]+)[)}]?"
    text = re.sub(rf"(?<=[0-9]) ?[x×*·] ?{power}", r"e\1", text)
    return re.sub(rf"(?<![0-9.,]){power}", r"1e\1", text)


def _fraction(top: str, bottom: str, decimal: str | None) -> float:
    """`7/5`, or a mixed number such as `1 1/2`."""
    divisor = _single(bottom, decimal) or math.nan
    mixed = re.fullmatch(r"([-+]?)([0-9]+) ([0-9]{1,2})", top.strip())
    if mixed is None:
        return _single(top, decimal) / divisor
    return float(f"{mixed[1]}1") * (float(mixed[2]) + float(mixed[3]) / divisor)


def _single(text: str, decimal: str | None) -> float:
    """NaN if it is no number."""
    if (found := _NUMBER.fullmatch(text.strip())) is None:
        return math.nan
    sign, digits, exponent = found.groups("0")
    either = exponent == "0" and _EITHER.fullmatch(digits)
    if either and decimal is None:
        point, whole = digits.replace(",", "."), digits.replace(",", "")
        raise ReadError(
            tr(
                "'{digits}' could be {point} or {whole}. Type the one that you mean.",
                digits=digits,
                point=point,
                whole=whole,
            )
        )
    if _PLAIN.fullmatch(digits) and not (either and decimal == "."):
        return float(f"{sign}{digits.replace(',', '.')}e{exponent}")
    if grouped := _GROUPED.fullmatch(digits):
        return float(f"{sign}{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}e{exponent}")
    return math.nan
