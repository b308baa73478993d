"""Which columns are likeliest to be x, y and the uncertainty of y."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from fitcore.data.units import unit_of
from fitcore.text import tr

MAX_LABELS = 24  # in a column that names groups
_INDEX = re.compile(
    r"#|no?\.|no|nr\.?|num|number|id|idx|index|obs|observation|row|rownames|row name|trial|run"
    r"|sample|subject|student|unnamed.*|.*[ _]id|(trial|run|sample|row|cycle) ?(#|n[or]\.?|number)"
    r"|编号|序号|学号|次数",
    re.IGNORECASE,
)
TIME_NAME = re.compile(
    r"(?i:(.*\W)?(time|date|year|zeit|temps|tiempo)(\W.*)?|(时间|年份|日期).*)|t(\W.*)?"
)
_ERROR = re.compile(
    r"(?i)(.*[\W_])?(err|error|sigma|sd|std|sem|unc|uncertainty|σ)([\W_].*)?|d[xy]|±.*"
)
_COUNT = re.compile(r"\d+|[一二三四五六七八九十]+")
# Only these words, so that a relative error or an error code is not taken for one.
_SPREAD = r"(?i:err|error|sigma|sd|std|st\.? ?dev|std\.? ?dev|se|sem|unc|uncertainty|σ|±)"


def default_columns(frame: pd.DataFrame) -> tuple[str | None, str]:
    """The likeliest x and y. An x of None is the row number."""
    numbers = [str(name) for name in frame if is_numeric_dtype(frame[name])]
    dates = [str(name) for name in frame if is_datetime64_any_dtype(frame[name])]
    if not numbers:
        return None, dates[0] if dates else str(frame.columns[0])
    usable = [str(name) for name in frame if name in numbers or name in dates]
    for poor in _poor_choices(frame, usable):
        kept = [name for name in usable if name not in poor]
        if len(kept) >= 2 and set(kept) & set(numbers):
            usable = kept
    named = {_stem(name).lower(): name for name in reversed(usable)}
    times = [name for name in usable if name in dates or TIME_NAME.fullmatch(name)]
    x = usable[0]
    if "x" in named and "y" in named:
        x = next((t for t in times if usable.index(t) < usable.index(named["x"])), named["x"])
    elif dated := [name for name in usable if name in dates]:
        x = dated[0]
    elif named.get("y") == x and len(usable) > 1:
        x = usable[1]
    others = [name for name in usable if name != x and name in numbers]
    if not others:
        return None, numbers[0]
    if named.get("y") in others and x == named.get("x", x):
        return x, named["y"]
    return x, next((name for name in others if x not in times or name not in times), others[0])


def group_column(frame: pd.DataFrame) -> str | None:
    """The first column of text that sorts the rows into a few groups, each large enough to fit."""
    for name, column in frame.items():
        if column.dtype.kind == "O":
            sizes = column.value_counts()
            if 2 <= len(sizes) <= MAX_LABELS and sizes.min() >= 3:
                return str(name)
    return None


def error_column(names: Sequence[str], x: str | None, y: str) -> str | None:
    """The one column whose name says that it holds the uncertainty of y, in y's unit."""
    own = re.escape(_stem(y))
    of_y = rf"({_SPREAD}|[dΔδu])([ _.]*| of | in ){own}|{own}[ _.]*{_SPREAD}"
    # `y` and its initial stand for it too, unless they could stand for another column.
    taken = {_stem(name).lower() for name in names} | {(x or "")[:1].lower()}
    letters = re.escape("".join(c for c in ("y", y[:1]) if c.lower() not in taken))
    by_letter = [rf"{_SPREAD}[ _.]*[{letters}]|[{letters}][ _.]*{_SPREAD}"] if letters else []
    alike = [n for n in names if n not in (x, y) and unit_of(n) in (None, unit_of(y))]
    for pattern in of_y, *by_letter, _SPREAD:
        if found := [name for name in alike if re.fullmatch(pattern, _stem(name))]:
            return found[0] if len(found) == 1 else None
    return None


def numbered_like(names: Sequence[str], name: str) -> list[str]:
    """The names that differ from `name` only by a count, as trials' do. Empty if it is alone."""
    alike = [other for other in names if _COUNT.sub("0", other) == _COUNT.sub("0", name)]
    return alike if len(alike) > 1 else []


def _stem(name: str) -> str:
    """A name without its unit."""
    return re.split(r"\s*[(\[/]", name)[0]


def _poor_choices(frame: pd.DataFrame, names: list[str]) -> Iterator[set[str]]:
    """Columns to pass over while two others remain, the poorest kind first."""
    filled = {name: int(frame[name].count()) for name in names}
    most = max(filled.values())
    numbered = tr("Column {number}", number=0)
    unnamed = {name for name in names if re.sub(r"\d+", "0", name) == numbered}
    yield {name for name in names if filled[name] <= most / (2 if name in unnamed else 4)}
    yield {name for name in names if _INDEX.fullmatch(name.strip())}
    yield {name for name in names if filled[name] > 1 and frame[name].min() == frame[name].max()}
    yield {name for name in names if _ERROR.fullmatch(name)}
    # Three columns with no names are as likely to be x, y and an uncertainty.
    if len(unnamed) < len(names) or len(names) > 3:
        yield {name for name in names if name in {*unnamed, "i", "n"} and _counts_rows(frame[name])}


def _counts_rows(column: pd.Series) -> bool:
    if not is_numeric_dtype(column) or len(column) < 3:
        return False
    values = column.to_numpy(dtype=float)
    return values[0] in (0, 1) and bool(np.all(values[1:] == values[:-1] + 1))
