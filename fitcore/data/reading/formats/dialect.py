"""Choosing the separator: the one that leaves the most digits inside a block of readable cells."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from fitcore.data.reading.formats.splitting import sample, split
from fitcore.data.reading.layout.block import find_block
from fitcore.data.reading.values.cells import Kind, classify
from fitcore.text import Alternative, Note, ReadError, tr, tr_later

SEPARATORS = {
    "\t": tr_later("tab"),
    ";": tr_later("semicolon"),
    ",": tr_later("comma"),
    "|": tr_later("bar"),
    " ": tr_later("spaces"),
}
_ONE_COLUMN = "\x1f"
# A separator that leaves this share of all the digits in values is convincing. One that leaves
# these shares of what the best does is still in the running, or is tied with it.
_CONVINCING, _CLOSE, _TIED = 0.9, 0.8, 0.97
_WHOLE_OR_PAIR = re.compile(r"[-+−]?(\d+)(?:,(\d+))?")


@dataclass(frozen=True)
class _Score:
    """What a separator makes of the text."""

    digits: float = 0  # in the block's values
    named: bool = False  # the line above has a cell for each column
    several: bool = False  # columns
    even: bool = False  # every row has as many cells
    one_label: bool = False  # every row is the same word and a value


def choose_separator(text: str, decimal: str | None) -> tuple[str, list[Note]]:
    part = sample(text)
    lines = [(line, sum(map(str.isdigit, line))) for line in part.split("\n")]
    total = sum(digits for _, digits in lines)
    candidates = [
        mark
        for mark in ("\t", ";", "|", " ", ",")
        if sum(digits for line, digits in lines if mark in line) > total / 50
    ]
    if "," in part and (settled := _one_comma_a_line(part, decimal)):
        return settled
    if _has_tight_and_loose_commas([line for line, digits in lines if digits]):
        said = tr("Only commas with a space after them separate columns.")
        return ", ", [Note("separator", said)]
    if "\t\t" in part and " " not in candidates:
        candidates.append(" ")
    scores, failure = {}, None
    for mark in candidates:
        try:
            scores[mark] = _score(part, mark)
        except ReadError as error:
            failure = failure or error
        else:
            if mark in ";|" and scores[mark].several and scores[mark].digits > _CONVINCING * total:
                return mark, []
    if not any(score.several and score.digits > _CONVINCING * total for score in scores.values()):
        scores[_ONE_COLUMN] = _score(part, _ONE_COLUMN)
    if failure and max(score.digits for score in scores.values()) < total / 2:
        raise failure
    best = _best(scores, part)
    return ("\t" if best in (" ", _ONE_COLUMN) and not scores[best].several else best), []


def _has_tight_and_loose_commas(lines: list[str]) -> bool:
    """Lines like '0,5, 1,2', where the commas with no space after them are inside numbers."""
    rows = [line for line in lines if re.fullmatch(r"(?:-?\d+(?:,\d+)?(?:, |\s*$)){2,}", line)]
    tight = sum(bool(re.search(r",\d", row)) for row in rows)
    even = len({row.count(", ") for row in rows}) == 1
    return even and len(rows) > max(1, 0.6 * len(lines)) and 2 * tight > len(rows)


def _best(scores: dict[str, _Score], text: str) -> str:
    most = max(score.digits for score in scores.values())
    close = [mark for mark in scores if scores[mark].digits >= _CLOSE * most]
    wide = [mark for mark in close if scores[mark].several] or close
    # Spaces and commas also occur inside cells, so any other mark that does nearly as well wins.
    firm = [mark for mark in wide if mark in "\t;|"] or wide

    def merit(mark: str) -> tuple[bool, bool, float]:
        return scores[mark].digits >= _TIED * most, scores[mark].named, scores[mark].digits

    best = max(firm, key=merit)
    if best == "\t" and " " in close and scores[" "].even > scores[best].even and "\t\t" in text:
        return " "  # tabs typed until the columns lined up
    for mark, score in scores.items():
        if best == " " != mark and score.several and score.digits >= 0.2 * most:
            # In 'Week 1,5' the space is inside a label, though it leaves more digits in numbers.
            labelled = score.even and (score.named > scores[" "].named or scores[" "].one_label)
            if labelled or (mark in close and mark + " " in text):
                return mark
    return best


def _score(text: str, mark: str) -> _Score:
    cells = classify(split(text, mark))
    block = find_block(cells)
    if block is None:
        return _Score()
    counts = pc.count_substring_regex(cells.grid.text, "[0-9]").fill_null(0)
    digits = np.array(counts).reshape(cells.kinds.shape) * cells.is_value
    # '1 250' and '5 A' can each be one cell, but the plainer reading is likelier.
    weights = np.where(np.isin(cells.kinds, (Kind.FORMATTED, Kind.QUANTITY)), 0.99, 1)
    filled = cells.kinds != Kind.EMPTY
    columns = filled[:, block.rows].mean(axis=1) > 0.3
    above = np.flatnonzero(~block.blank[: block.top])
    named = len(above) > 0 and bool((cells.is_text[:, above[-1]] == columns).all())
    lengths = cells.grid.lengths
    even = lengths is not None and len(set(lengths[block.rows])) == 1
    # Years or doses above the block are numbers that the separator found, too.
    numbered = [row for row in above[-1:] if cells.is_value[block.core, row].sum() > 1]
    rows = np.append(block.rows, numbered).astype(int)
    total = float((digits * weights)[:, rows].sum())
    # A label and one value is also how settings are listed.
    listed = len(block.core) == 1 and bool(cells.is_text[0, block.rows].all())
    one_label = listed and len(cells.grid.column(0, block.rows).unique()) == 1
    return _Score(total / 4 if listed else total, named, bool(columns.sum() > 1), even, one_label)


def _is_one_name(line: str, text: str) -> bool:
    """One word, perhaps with a unit, right above the numbers; anything else may be a title."""
    return " " not in re.sub(r" *(?:[(\[/]| in ).*", "", line) and f"{line}\n\n" not in text


def _one_comma_a_line(text: str, decimal: str | None) -> tuple[str, list[Note]] | None:
    """Lines like '1,6' are points, or one column with decimal commas or thousands."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    found = [_WHOLE_OR_PAIR.fullmatch(line) for line in lines]
    first = next((k for k, match in enumerate(found) if match), len(lines))
    rows = [match for match in found if match]
    pairs = [row for row in rows if row[2]]
    if not pairs or len(rows) < 0.8 * (len(lines) - first) or len(rows) < first:
        return None
    if first and "," in lines[first - 1] and decimal != ",":
        return ",", []
    single = (
        decimal == ","
        or (first > 0 and _is_one_name(lines[first - 1], text))
        or any(len(row[2]) > 1 and row[2][0] == "0" for row in pairs)
        or (len(rows) > 1 and len({row[1] for row in rows}) == 1)
        or 4 * len(pairs) <= 3 * len(rows)
    )
    example = pairs[0][0]
    if single:
        said = tr("Read {example} as one number.", example=example)
        other = Alternative(tr("Read it as two numbers"), {"separator": ","})
    else:
        said = tr("Read {example} as two numbers, x and y.", example=example)
        other = Alternative(tr("Read it as one number"), {"decimal": ","})
    return "\t" if single else ",", [Note("separator", said, (), other)]
