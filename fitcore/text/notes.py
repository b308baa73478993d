"""Notes (what was skipped or assumed) and findings (reasons to doubt a fit)."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from fitcore.text.translation import tr, tr_in, tr_n

Noun = Literal["row", "Row", "line", "sheet row", "position", "point"]


@dataclass(frozen=True)
class Alternative:
    """Another reading: passing `options` to the same call takes it."""

    label: str
    options: Mapping[str, str | int | bool]


@dataclass(frozen=True)
class Note:
    """One remark, which prints as a sentence. `rows` count from 0; the text counts from 1."""

    kind: str
    text: str
    rows: tuple[int, ...] = ()
    alternative: Alternative | None = None

    def __str__(self) -> str:
        return self.text


def listed(words: Iterable[str]) -> str:
    """'a', 'a and b', 'a, b and c'."""
    *first, last = list(words) or [""]
    return tr("{first} and {last}", first=joined(first), last=last) if first else last


def joined(words: Iterable[str]) -> str:
    """'a, b, c'."""
    return tr_in("between the items of a list", ", ").join(words)


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Chinese puts no space after its full stop."""
    return re.sub(r"(?<=[。！？]) ", "", " ".join(filter(None, parts)))


def name_rows(rows: Sequence[int], noun: Noun = "row", most: int = 5) -> str:
    """Positions as people count them: 'row 3', 'rows 3 and 8', 'rows 1, 2, 3 and 40 more'."""
    shown, n = [f"{row + 1:,}" for row in rows[:most]], len(rows)
    if n > most:
        values = {"numbers": joined(shown), "more": n - most}
        return {
            "row": tr("rows {numbers} and {more:,} more", **values),
            "Row": tr("Rows {numbers} and {more:,} more", **values),
            "line": tr("lines {numbers} and {more:,} more", **values),
            "sheet row": tr("sheet rows {numbers} and {more:,} more", **values),
            "position": tr("positions {numbers} and {more:,} more", **values),
            "point": tr("points {numbers} and {more:,} more", **values),
        }[noun]
    return {
        "row": tr_n("row {numbers}", "rows {numbers}", n, numbers=listed(shown)),
        "Row": tr_n("Row {numbers}", "Rows {numbers}", n, numbers=listed(shown)),
        "line": tr_n("line {numbers}", "lines {numbers}", n, numbers=listed(shown)),
        "sheet row": tr_n("sheet row {numbers}", "sheet rows {numbers}", n, numbers=listed(shown)),
        "position": tr_n("position {numbers}", "positions {numbers}", n, numbers=listed(shown)),
        "point": tr_n("point {numbers}", "points {numbers}", n, numbers=listed(shown)),
    }[noun]
