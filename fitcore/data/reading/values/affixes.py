"""What a numeric column's cells hold besides their numbers: currency, units, flags and ±."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from fitcore.arrays import Mask
from fitcore.data.reading.strings import Strings, matches
from fitcore.data.reading.values.numerals import split_numerals, values_of
from fitcore.data.reading.values.parsed import ParsedColumn
from fitcore.data.units import unit_of
from fitcore.text import tr, tr_later
from fitcore.text.prefixes import PREFIXED, PREFIXES

# Dropping one of these from a few cells would change their size.
_MULTIPLIER = re.compile(r"[kKMBGTmunpµμeExX%‰]|bn|mn|[万亿千百].*|(?i:thousand|[mb]illion|pi|π)s?")
# On a few cells, these are a mistyped 0 or 1.
_DIGIT_LOOKALIKE = re.compile("[OoIl]+")
_NEGATIVES = {
    r"\D*\(.*\)": tr_later("Read the numbers in brackets in '{name}' as negative."),
    r"- .*|.*-": tr_later("Read the numbers beside a dash in '{name}' as negative."),
}


def strip_affixes(column: ParsedColumn, text: Strings, formatted: Mask) -> bool:
    """Take them off the `formatted` cells. False if they are too varied to be units at all."""
    name, stated = column.name, unit_of(column.name)
    text = text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
    cells = text.filter(formatted)
    numerals = split_numerals(cells)
    signs = pc.binary_join_element_wise(numerals.money, numerals.unit, "")
    counts = {item["values"]: item["counts"] for item in signs.value_counts().to_pylist()}
    counts = {sign: count for sign, count in counts.items() if sign}
    unit, powers = _conversions(counts, stated)
    if powers:
        _convert(column, formatted, np.array(signs), unit, powers)
    elif counts:
        sign = _shared_sign(counts, int(np.isfinite(column.values).sum()), stated)
        if sign is None:
            return False
        column.values[np.flatnonzero(formatted)[~np.isin(np.array(signs), ["", sign])]] = np.nan
        if sign == "%":
            said = tr_later("Read the numbers in '{name}' without their '%': 5% is 5, not 0.05.")
            column.note("percent", tr(said, name=name))
        elif sign:
            said = tr("Read the numbers in '{name}' without their '{sign}'.", name=name, sign=sign)
            column.note("unit", said)
    if len(flagged := cells.filter(matches(numerals.flag, ".+"))):
        said = tr_later(
            "Read the marked numbers in '{name}', such as {example}, without their marks."
        )
        column.note("flag", tr(said, name=name, example=flagged[0].as_py()))
    for pattern, message in _NEGATIVES.items():
        if matches(cells, pattern).any():
            column.note("negative", tr(message, name=name))
    if matches(numerals.uncertainty, ".+").any():
        column.uncertainty = np.full(len(text), np.nan)
        column.uncertainty[formatted] = values_of(numerals.uncertainty)
        column.note("spread", tr("Moved what follows ± in '{name}' to its own column.", name=name))
    digits = pc.replace_with_mask(text, pa.array(formatted), numerals.digits)
    column.digits = pc.if_else(pa.array(np.isnan(column.values)), None, digits)
    return True


def _conversions(counts: Mapping[str, int], stated: str | None) -> tuple[str, dict[str, int]]:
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


def _convert(
    column: ParsedColumn, formatted: Mask, signs: Any, unit: str, powers: dict[str, int]
) -> None:
    """A number with no unit is kept only if it is zero, or if nothing leaves its unit in doubt."""
    unitless = 0 if unit_of(column.name) or not unit else np.nan
    each = np.full(len(formatted), unitless, dtype=float)
    each[formatted] = pd.Series(signs).map({**powers, "": unitless})
    column.values[np.isnan(each) & (column.values != 0)] = np.nan
    column.powers = np.nan_to_num(each)
    sign, power = next((item for item in powers.items() if item[1]), (unit, 0))
    size = f"{10.0**power:g} {unit}".strip()
    said = tr_later("Put the numbers in '{name}' on one scale: 1 {sign} is {size}.")
    column.note("prefix", tr(said, name=column.name, sign=sign, size=size))


def _shared_sign(counts: dict[str, int], total: int, stated: str | None) -> str | None:
    """The one unit or currency that may be dropped: '' for none, None if the cells are labels."""
    sign = stated if stated and stated in counts else max(counts, key=counts.__getitem__)
    usual = 2 * counts[sign] > total
    if len(counts) > 2 and not usual and 2 * sum(counts.values()) > total:
        return None
    if sign == stated or counts[sign] == total or (usual and sign in ("%", "‰", "m")):
        return sign
    if _MULTIPLIER.fullmatch(sign):
        return None if usual else ""
    return sign if usual or not (stated or _DIGIT_LOOKALIKE.fullmatch(sign)) else ""
