"""Notes (what was skipped or assumed) and findings (reasons to doubt a fit)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass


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
    every = list(words)
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))


def name_rows(rows: Sequence[int], noun: str = "row", most: int = 5) -> str:
    """Positions as people count them: 'row 3', 'rows 3 and 8', 'rows 1, 2, 3 and 40 more'."""
    shown = [f"{row + 1:,}" for row in rows[:most]]
    if len(rows) == 1:
        return f"{noun} {shown[0]}"
    if len(rows) > most:
        shown.append(f"{len(rows) - most:,} more")
    return f"{noun}s {listed(shown)}"
