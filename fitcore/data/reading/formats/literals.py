"""Numbers written as lists: ordered pairs, or vectors from R, Python, MATLAB or JSON.

The text is only matched against patterns. Nothing in it is run.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from fitcore.data.reading.formats.logs import labelled_lines
from fitcore.data.reading.grid import Grid, from_columns
from fitcore.data.reading.limits import check_shape
from fitcore.text import Alternative, Note, ReadError, joined, name_rows, tr, tr_later

_MAKER = r"(?:\w{1,9}\.)?(?:c|array|asarray|matrix|Series|tensor|list|tuple|as\.numeric)"
_NAME = r"""(?:(?<![\w.$])(?P<name>[^\W\d][\w.$]{0,60})|["'](?P<key>[^"'\n]{1,80})["'])"""
_ASSIGNED = re.compile(rf"{_NAME} *(?:<-|:?=|:)\s{{0,40}}(?P<open>{_MAKER}\(|[\[({{])")
_LISTED = re.compile(r"(?m)^[> ]*([^\W\d][^:=\n,;\t]{0,40}?) *(?:[:=]|<-) *([-+−–.\d][^\n:=]*)$")
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_BRACKET = re.compile(r"[\[\](){}]")
_OPENS_LIST = re.compile(r"""[\[({]\s*(?:["'][^"'\n]*["']\s*[:,]\s*)?[-+−–.]?\d""")
_FIELD = re.compile(r"""["']?([^"':,]{1,80}?)["']?\s*:\s*("[^"]*"|'[^']*'|[^,]*)""")
_HARMLESS = re.compile(r"(?:\.reshape\([^\n]*|\.T|'|\[:, *[\w.]+\])? *(?:[,;)}\n#%]|$|[^\W\d])")
_DECORATION = re.compile(r"""^["']|["']$|(?<=\d)L$|^(?:np|numpy|math)\.(?=nan)""")
_TABLE_ROW = re.compile(r"(?m)^ *[-+.\d][-+.\deE]*[,;\t ]+[-+.\d]")
_NAMED_POINT = re.compile(r"[A-W]\w?=\([^,;]+[,;][^,;]+\)")  # as in A = (1, 6)
_NOT_CODE = re.compile(r"(?m)^[>+.]{1,3} (?=\D)|^\+ +|(?:^| )#[^\n]*|\.\.\.$")  # prompts, comments
_WIDE = str.maketrans("（）【】：＝", "()[]:=")
_NUMBER = r"[-+−–]?[\d.]+(?:[eE][-+]?\d+)?"
_CALCULATION = tr_later("'{text}' is a calculation, and code is not run. Paste the numbers.")


@dataclass(frozen=True)
class Lists:
    """The lists as the columns of a grid, whose first row is their names if they are `named`."""

    grid: Grid
    named: bool
    notes: list[Note] = field(default_factory=list)


class _Assignment(NamedTuple):
    start: int
    end: int
    name: str
    body: str


def read_lists(text: str, decimal: str | None) -> Lists | None:
    """None if the text is not mainly lists."""
    head = text[:20_000].translate(_WIDE)
    if labelled := labelled_lines(text):
        return _from_records(list(labelled.values()), _unread(text, set(labelled)))
    if _OPENS_LIST.search(head) or _LISTED.search(head):
        code = _NOT_CODE.sub("", text.translate(_WIDE))
        if found := _named_lists(code, decimal) or _unnamed_lists(code, decimal):
            return found
    return None if "\n" in head.strip() else _one_line(text.strip(), decimal)


def _from_records(records: list[dict[str, str]], notes: list[Note]) -> Lists:
    keys = list(dict.fromkeys(key for record in records for key in record))
    check_shape(len(records), len(keys))
    columns = [[key, *(record.get(key, "") for record in records)] for key in keys]
    return Lists(from_columns(columns, "position"), True, notes)


def _digits(text: str) -> int:
    return sum(map(text.count, "0123456789"))


def _items(text: str, decimal: str | None) -> list[str]:
    """A list's items. Semicolons or spaces between them leave commas to be decimal marks."""
    text = text.strip().rstrip(",;")
    if ";" in text:
        mark = ";"
    elif _is_spaced(text, decimal):
        mark = r",?\s+"
    else:
        mark = "," if "," in text else r"\s+"
    items = list(map(str.strip, re.split(mark, text)))
    if not re.search(r"""["'L=n]""", text):
        return items
    return [_DECORATION.sub("", item) for item in items if "=" not in item]


def _is_spaced(text: str, decimal: str | None) -> bool:
    if not re.fullmatch(r"[^\s,]+(?:,\d+)?(?:,?\s+[^\s,]+(?:,\d+)?)+", text):
        return False
    if decimal == "," or not re.search(r",\s", text):
        return True
    return text.count(" ") > 1 and all(re.fullmatch(r"-?\d+,\d+,?", word) for word in text.split())


def _rows(body: str, decimal: str | None) -> list[list[str]]:
    """The rows of a bracketed vector or matrix; a plain vector is a single row."""
    bodies = _INNERMOST.findall(body)
    if len(bodies) == 1:
        before, _, after = body.partition(bodies[0])
        if not _digits(before + re.sub(r"\w+ *=.*", "", after)):
            lines = [line for line in re.split(r"[;\n]", bodies[0]) if line.strip()]
            if _is_matrix(bodies[0], lines):
                return [_items(line, decimal) for line in lines]
            return [_items(bodies[0], decimal)]
    if not bodies or _digits(_INNERMOST.sub("", body)):
        raise ReadError(tr(_CALCULATION, text=body[:30]))
    return [_items(inner, decimal) for inner in bodies]


def _is_matrix(body: str, lines: list[str]) -> bool:
    """Rows end in semicolons, or are alike and too short to be one list that was wrapped."""
    if not all(re.search(r"\d(?:,?\s+|,)[-+.\d]", line) for line in lines):
        return False
    if ";" in body:
        return all(re.search(r"\d,?\s+[-.\d]", line) for line in lines)
    width, *others = {len(line.replace(",", " ").split()) for line in lines}
    wrapped = re.search(r",\s*\n", body) or width > max(4, len(lines))
    return len(lines) > 1 and not others and not wrapped


def _closing(text: str, start: int, stop: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text, start, stop):
        depth += 1 if bracket[0] in "[({" else -1
        if not depth:
            return bracket.end()
    return None


def _named_lists(text: str, decimal: str | None) -> Lists | None:
    """Lists that follow a name: 'x <- c(1, 2)', 'y = [3, 4]', 'x: 1, 2, 3'."""
    found = _assignments(text, decimal)
    if not found or sum(_digits(one.body) for one in found) < 0.3 * _digits(text):
        return None
    if len(_TABLE_ROW.findall(text[found[-1].end :])) > 1:
        return None  # The lists are only the settings above a table.
    written = (re.sub(r"\s", "", text[one.start : one.end]) for one in found)
    if len(found) > 1 and all(map(_NAMED_POINT.fullmatch, written)):
        return None
    columns = []
    for _, end, name, body in found:
        if not _HARMLESS.match(text, end):
            raise ReadError(tr(_CALCULATION, text=name))
        rows = _rows(body, decimal)
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            columns.append([name, *(item for row in rows for item in row)])
        else:
            for number, items in enumerate(_as_columns(rows), 1):
                columns.append([f"{name}{number}" if len(found) > 1 else "", *items])
    notes = _unread(text, _lines_of(text, found))
    if len({len(column) for column in columns}) > 1:
        sizes = joined(tr("'{name}' has {n:,}", name=c[0], n=len(c) - 1) for c in columns[:5])
        said = tr("The lists differ in length ({sizes}); check for a lost value.", sizes=sizes)
        notes.append(Note("lengths", said))
    return Lists(from_columns(columns, "position"), True, notes)


def _assignments(text: str, decimal: str | None) -> list[_Assignment]:
    heads, found = list(_ASSIGNED.finditer(text))[:5_000], []
    for head, limit in zip(heads, [*(h.start() for h in heads[1:]), len(text)], strict=False):
        start, name = head.end() - 1, head["name"] or head["key"]
        if (end := _closing(text, start, limit)) and re.search(r"[,;\s]", text[start:end]):
            found.append(_Assignment(head.start(), end, name, text[start:end]))
    if found or len(listed := list(_LISTED.finditer(text))) > 1_000:
        return found
    several = [m for m in listed if len(_items(m[2], decimal)) > 1 and "(" not in m[2]]
    return [_Assignment(*m.span(), m[1], f"[{m[2].rstrip('. ')}]") for m in several]


def _lines_of(text: str, spans: list[_Assignment]) -> set[int]:
    ends = [end.start() for end in re.finditer("\n", text)]
    lines = (range(bisect_left(ends, a), bisect_left(ends, b) + 1) for a, b, *_ in spans)
    return set().union(*lines)


def _unread(text: str, read: set[int]) -> list[Note]:
    lines = [
        k for k, line in enumerate(text.split("\n")) if k not in read and re.search(r"\w", line)
    ]
    said = tr_later("Skipped {rows}: code is not run, and only written-out lists are read.")
    return [Note("skipped", tr(said, rows=name_rows(lines, "line")))] if lines else []


def _as_columns(rows: list[list[str]]) -> Sequence[Sequence[str]]:
    """Two long lists are x and y; otherwise each list is a point."""
    return rows if len(rows) == 2 < len(rows[0]) or len(rows) == 1 else _transposed(rows)


def _unnamed_lists(text: str, decimal: str | None) -> Lists | None:
    """Brackets with no name before them: '(1, 6), (2, 5)', '[1, 2, 3]', JSON records."""
    if re.match(r"\s*\[1\] ", text):  # R numbers each line of a printed vector
        vectors = [re.sub(r"\[\d+\]", " ", part).split() for part in text.split("[1]")[1:]]
        return Lists(from_columns(vectors, "position"), False)
    bodies = [inner for inner in _INNERMOST.findall(text) if _digits(inner)]
    outside = _INNERMOST.sub("\x1f", text)
    tabular = re.search(
        r'(?m)(?:^|[\t;,]) *[-+]?[\d.,]*\d *[\t;,]|"\x1f|\d[\t;,]\x1f|^\d+ +\x1f', outside
    )
    if not bodies or tabular or _digits(outside) > 0.4 * _digits(text):
        return None
    if all(re.match(r"""\s*["']?[^\W\d][^:,]*:""", inner) for inner in bodies):
        records = [
            {key.strip(): value.strip("\"' \n") for key, value in _FIELD.findall(g)} for g in bodies
        ]
        return _from_records(records, [])
    if len(bodies) == 1:
        rows = _rows(f"[{bodies[0]}]", decimal)
    else:
        rows = [_items(body, decimal) for body in bodies]
    if len(bodies) > 1 and max(map(len, rows)) == 1 and "[" not in text:
        return None
    if len(rows) == 1 and len(rows[0]) == 2:
        return Lists(from_columns(_transposed(rows), "point"), False)
    if len(rows) > 2 and len({len(row) for row in rows}) > 1:
        odd = next(k for k, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ReadError(
            tr(
                "The first point has {count} numbers, but point {odd:,} has {other}. Write "
                "each as (1.5, 2), or with decimal commas as (1,5; 2).",
                count=len(rows[0]),
                odd=odd + 1,
                other=len(rows[odd]),
            )
        )
    pair = r"[-+]?[\d.]{1,30}[,;] ?[-+]?[\d.]{1,30}"
    if broken := re.search(rf"\({pair}|{pair}\)", outside):
        raise ReadError(
            tr("'{broken}' lacks a bracket. Write each point as (1.5, 2).", broken=broken[0])
        )
    notes = []
    if re.search(r"\d", outside):
        notes.append(Note("skipped", tr("Read only the numbers that are in brackets.")))
    return Lists(from_columns(_as_columns(rows), "point"), False, notes)


def _one_line(text: str, decimal: str | None) -> Lists | None:
    """'1,6 2,5 3,7' and '1 6; 2 5' are points; '3, 1, 4' is a column."""
    if "\n" in text or "\t" in text or not re.fullmatch(r"[-+−–\d.,; eE]+", text):
        return None
    check_shape(text.count(","), 1)
    between = ";" if ";" in text else r"(?<!,) +|, +(?=\S+,\S)"
    chunks = [chunk.strip() for chunk in re.split(between, text.rstrip(",;"))]
    pairs = [re.fullmatch(rf"({_NUMBER})(?:, *| +)({_NUMBER})", chunk) for chunk in chunks]
    if len(pairs) > 1 and all(pairs) and decimal != ",":
        other = Alternative(tr("Read the commas as decimal marks"), {"decimal": ","})
        doubt = all(re.fullmatch(r"-?\d+,\d+", chunk) for chunk in chunks)
        said = tr("Read {example} as two numbers, x and y.", example=chunks[0])
        notes = [Note("separator", said, (), other)]
        columns = _transposed([pair.groups() for pair in pairs if pair])
        return Lists(from_columns(columns, "point"), False, notes if doubt else [])
    items = _items(text, decimal)
    if len(items) < 3:
        return None
    note = Note("layout", tr("Read the line as one column of numbers."))
    return Lists(from_columns([items], "position", decimal_points=False), False, [note])


def _transposed(rows: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Rows as columns, the shorter ones padded."""
    check_shape(len(rows), max(map(len, rows), default=0))
    return list(zip_longest(*rows, fillvalue=""))
