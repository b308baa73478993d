"""Columns separated by spaces -> tabs, minding names with spaces and gaps in aligned columns."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fitcore.data.reading.limits import SPARE_LINES
from fitcore.data.reading.strings import matches, replace

_JOIN = "\u00a0"  # a space that does not separate
_NUMERIC = re.compile(r"[-+−–(]?[$€£¥]?[.,]?\d")
_ONLY_NUMERIC = re.compile(r"[-+−–($€£¥]*[.,]?\d[^A-DF-Za-df-z]*|NA|NaN|nan")
_TOKEN = re.compile(r'(?:"[^"]*")+|[^ \t]+')
# Spaces that belong inside a cell, each with a character that must be there for it to apply.
_INSIDE = (
    (":", r"(\d[-/.]\d+[-/.]\d+) (\d\d?:\d\d)"),
    (":", r"(:\d\d) ([AaPp][Mm]\b)"),
    ("%", r"(\d) (%)"),
    ("±", r"(\d) ?(±)"),
    ("±", r"(\d\x{a0}±) (\d)"),
)
_UNIT_AFTER_NAME = re.compile(r"(?<=[^\s\d]) (\([^()]*\)|\[[^\[\]]*\]|(?:/|in) [^ \t]+)")
_COMMENT_MARK = re.compile(r"^[ \t]*(?:#+|%|//|!)[ \t]+")


def spaces_to_tabs(text: str, sample: str) -> str:
    """Regular lines are converted together; only those of another shape are looked at singly."""
    lines = pc.split_pattern(pa.array([text.encode("utf-8", "replace")], pa.string()), "\n").values
    for sign, pattern in _INSIDE:
        if sign in text:
            lines = replace(lines, pattern, rf"\1{_JOIN}\2")
    words = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
    counts = np.array(pc.list_value_length(words))
    tabbed = pc.binary_join(words, "\t")
    numeric = matches(lines, r"(?:.*\s)?[^\w\s]*\d.*") & ~matches(lines, r"\s*[#%!].*")
    if not numeric.any():
        return "\n".join(tabbed.to_pylist())
    ending = numeric & matches(lines, r".*\d\S*\s*")
    data = ending if 3 * ending.sum() > numeric.sum() else numeric
    usual = np.flatnonzero(data & (counts == np.bincount(counts[data]).argmax()))
    labels = _labels_have_spaces(sample)
    guide = _spans(lines[usual[len(usual) // 2]].as_py(), labels)
    odd = ~data | (counts != counts[usual[0]]) | matches(lines, r'.*["(\[].*')
    odd &= numeric | (np.cumsum(~numeric & (counts > 0)) <= SPARE_LINES)
    if labels:
        odd |= matches(lines, r"\s*[^\s\d].*")
    mended = ["\t".join(_cells(line, guide, labels)) for line in lines.filter(odd).to_pylist()]
    tabbed = pc.replace_with_mask(tabbed, pa.array(odd), pa.array(mended, pa.string()))
    whole = pc.binary_join(pa.ListArray.from_arrays([0, len(tabbed)], tabbed), "\n")
    return str(whole[0].as_py())


def _labels_have_spaces(sample: str) -> bool:
    """Whether rows begin with labels of several words, as in 'New York 8.3 1.2'."""
    rows = [line for line in sample.split("\n") if _NUMERIC.match((line.split() or [""])[-1])]
    plain, joined = (Counter(len(_spans(row, labels)) for row in rows) for labels in (False, True))
    if len(rows) <= 3 and len(joined) == 1 and min(joined) > 3:
        return True
    return max(joined.values(), default=0) > max(plain.values(), default=0)


def _spans(line: str, labels: bool) -> list[tuple[int, int]]:
    line = _UNIT_AFTER_NAME.sub(lambda unit: unit[0].replace(" ", _JOIN), line)
    spans = [token.span() for token in _TOKEN.finditer(line)]
    words = next((k for k, span in enumerate(spans) if _ONLY_NUMERIC.fullmatch(line, *span)), 0)
    if labels and words > 1:
        spans[:words] = [(spans[0][0], spans[words - 1][1])]
    return spans


def _cells(line: str, guide: list[tuple[int, int]], labels: bool) -> list[str]:
    """A line's cells, given where those of a regular line lie."""
    if comment := _COMMENT_MARK.match(line):
        cells = _cells(" " * comment.end() + line[comment.end() :], guide, labels=False)
        if len(cells) != len(guide):
            return [" ".join(line.split())]
        return ["# " + cells[0], *cells[1:]]
    spans = _spans(line, labels)
    cells = [line[start:stop].replace("\t", " ") for start, stop in spans]
    if len(cells) > len(guide):
        after = spans[len(spans) - len(guide) + 1 :]
        aligned = after and [stop for _, stop in after] == [stop for _, stop in guide[1:]]
        if aligned and not _NUMERIC.match(cells[0]):
            return [line[: after[0][0]].strip().replace("\t", " "), *cells[-len(after) :]]
        apart = re.split(r"[ \t]{2,}|\t", line.strip())
        if len(apart) > 1 and len(guide) - len(apart) in (0, 1) and not _NUMERIC.match(cells[0]):
            return apart
        if not any(map(_NUMERIC.match, cells)):
            return [" ".join(cells)]
    if len(cells) < len(guide) and ("  " in line.rstrip() or line.startswith(" ")):
        under = [
            [k for k, (a, b) in enumerate(guide) if a < stop and start < b] for start, stop in spans
        ]
        if all(len(k) == 1 for k in under) and len({k[0] for k in under}) == len(cells):
            placed = {k[0]: cell for k, cell in zip(under, cells, strict=True)}
            return [placed.get(k, "") for k in range(len(guide))]
    return cells
