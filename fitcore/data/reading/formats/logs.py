"""Lines as loggers and consoles print them: with a prefix, a time stamp or labelled numbers."""

import re
from dataclasses import replace

import pyarrow as pa

from fitcore.data.reading.grid import Grid
from fitcore.data.units import is_unit
from fitcore.text import tr

_TIME = r"(?:\d+[-/.]\d+[-/.]\d+[ T])?\d\d?:\d\d:\d\d(?:\.\d+)?(?: [AP]M)?"
_MORE_OF_TIME = r"[AaPp]\.?[Mm]\b|UTC|GMT|[-+]\d\d:\d\d"
_STAMP = re.compile(rf'"?\[?({_TIME})(\]:? *| *(?:-?>|→) *|: +| +(?!{_MORE_OF_TIME})(?=[^\s,;|]))')
# After a stamp and a space, a lone 71,25 is a number; these show that commas separate.
_SEPARATED = re.compile(r"[^\s,;]*(?:, |;|\.\d+[^\s\d,]*,|,[^\s,]+,)")
# A number, rather than a time zone, that shares its quotes with a stamp.
_QUOTED_VALUE = re.compile(r'(?![-+]\d\d:?(?:\d\d)?")[-+−]?\.?\d')
# A time zone such as -0500. One value may look so by chance, but most of a column's will not.
_ZONE = re.compile(r"[-+](?:0\d|1[0-4])(?:00|30|45)[,;]")
_READING = re.compile(r"[:=] *([-+−–]?(?:\d*\.?\d+(?:,\d+(?![\d,]))?|nan)(?:[eE][-+]?\d+)?)")
_UNIT_THEN_LABEL = re.compile(r"([^\s,;|]*)(?: ([^\s,;|]+)(?=[\s,;|]|$))?[\s,;|]*(.*)")


def _head(text: str) -> list[str]:
    return [line for line in text[:20_000].split("\n")[:50] if re.search(r"\d", line)]


def without_prefix(text: str) -> str:
    """The text without a mark, such as `##` or `#>`, or a tag that opens every line."""
    found = re.match(r"\s*([#>%!]+(?= )|//|\[[A-Za-z]+\]|[A-Za-z]+[:>]).*\n\s*\S", text[:20_000])
    if not found or re.search(rf"(?m)^(?! *{re.escape(found[1])}) *\S", text):
        return text
    if found[1].endswith(":") and labelled_lines(text):
        return text
    return re.sub(rf"(?m)^ *{re.escape(found[1])} ?", "", text)


def split_stamps(text: str) -> tuple[list[str], str]:
    """Each line's time stamp and the rest, if stamps are set off otherwise than the cells are."""
    head = _head(text)
    if 2 * sum(map(_has_stamp_apart, head)) <= len(head):
        return [], text
    lines = list(map(_split_stamp, text.split("\n")))
    stamps = [stamp if stamp and re.search(r"(?<!\w)\d", rest) else "" for stamp, rest in lines]
    return stamps, "\n".join(rest for _, rest in lines)


def _has_stamp_apart(line: str) -> bool:
    found = _STAMP.match(line)
    if found is None or (not found[2].strip() and _ZONE.match(line, found.end())):
        return False
    value = _QUOTED_VALUE if line.startswith('"') else _SEPARATED
    return bool(found[2].strip() or value.match(line, found.end()))


def _split_stamp(line: str) -> tuple[str, str]:
    """The line's stamp, if any, and the rest. A quote before the stamp stays with the rest."""
    found = _STAMP.match(line)
    return (found[1], '"' * line.startswith('"') + line[found.end() :]) if found else ("", line)


def with_stamps(grid: Grid, stamps: list[str]) -> Grid:
    """The grid of the lines' other cells, with the stamps as its first column."""
    if not stamps or grid.lengths is None:
        return grid
    column = pa.array([stamp or None for stamp in stamps[: grid.height]], pa.string())
    text = pa.chunked_array([column, *grid.text.chunks])
    return replace(grid, text=text, width=grid.width + 1, lengths=grid.lengths + 1)


def labelled_lines(text: str) -> dict[int, dict[str, str]]:
    """The readings on lines such as 't=0.1, Water temp: 22.4 C', by line, if most are so."""
    head = list(map(_readings, _head(text)))
    alike = sum(len(readings) > 1 and head[-1].keys() == readings.keys() for readings in head)
    if len(head) < 2 or (
        sum(len(r) > 1 for r in head) < 0.8 * len(head) and 2 * alike <= len(head)
    ):
        return {}
    found = enumerate(map(_readings, text.split("\n")))
    return {line: readings for line, readings in found if len(readings) > 1}


def _readings(line: str) -> dict[str, str]:
    """Empty unless the whole line is labelled numbers, each perhaps with a unit."""
    stamp, rest = _split_stamp(line)
    readings = {tr("Clock"): stamp} if stamp else {}
    label, *pieces = _READING.split(rest.replace("：", ":"))
    for number, after in zip(pieces[::2], pieces[1::2], strict=True):
        found = _UNIT_THEN_LABEL.match(after)
        if not found or not re.fullmatch(r"[^\W\d][^:=,;\t]{0,40}", label := label.strip()):
            return {}
        unit, word, rest = found.groups("")
        # A lone word before the next number is its label, even if it could be a unit.
        last = after is pieces[-1]
        if word and not unit and (last or (rest and is_unit(word.replace("*", "°")))):
            unit, word = word, ""
        readings[label] = number + unit.replace("*", "°")
        label = f"{word} {rest}"
    return {} if label.strip() else readings
