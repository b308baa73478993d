"""Which columns are likeliest to be x and y."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

_INDEX = re.compile(
    r"#|no?\.|no|nr\.?|num|number|id|idx|index|obs|observation|row|rownames|row name|trial|run"
    r"|sample|subject|student|unnamed.*|.*[ _]id|(trial|run|sample|row) ?(#|no\.?|number)"
    r"|编号|序号|学号|次数",
    re.IGNORECASE,
)
_TIME = re.compile(r"(?i:(.*\W)?(time|date|year|zeit|temps|tiempo)(\W.*)?|时间.*)|t(\W.*)?")
_ERROR = re.compile(
    r"(?i)(.*[\W_])?(err|error|sigma|sd|std|sem|unc|uncertainty|σ)([\W_].*)?|d[xy]|±.*"
)


def default_columns(frame: pd.DataFrame) -> tuple[str | None, str]:
    """The likeliest x and y. An x of None is the row number."""
    numbers = [name for name in frame if is_numeric_dtype(frame[name])]
    dates = [name for name in frame if is_datetime64_any_dtype(frame[name])]
    if not numbers:
        return None, str((dates or list(frame))[0])
    usable = [str(name) for name in frame if name in numbers or name in dates]
    filled = {name: int(frame[name].count()) for name in usable}
    most = max(filled.values())
    for is_poor in (
        lambda name: filled[name] <= most / 4,
        lambda name: bool(_INDEX.fullmatch(name.strip())),
        lambda name: filled[name] > 1 and frame[name].min() == frame[name].max(),
        lambda name: bool(_ERROR.fullmatch(name)),
        lambda name: _counts_rows(name, frame[name]),
    ):
        kept = [name for name in usable if not is_poor(name)]  # type: ignore[no-untyped-call]
        if len(kept) >= 2 and set(kept) & set(numbers):
            usable = kept
    named = {re.split(r"\s*[(\[/]", name)[0].lower(): name for name in reversed(usable)}
    times = [name for name in usable if name in dates or _TIME.fullmatch(name)]
    x = usable[0]
    if "x" in named and "y" in named:
        x = next((t for t in times if usable.index(t) < usable.index(named["x"])), named["x"])
    elif named.get("y") == x or (dates and dates[0] in usable):
        x = next(iter(times + usable[1:]), x)
    others = [name for name in usable if name != x and name in numbers]
    if not others:
        return None, str(numbers[0])
    if named.get("y") in others and x == named.get("x", x):
        return x, named["y"]
    return x, next((name for name in others if name not in times), others[0])


def _counts_rows(name: str, column: pd.Series) -> bool:
    """Whether a column with no name of its own just numbers the rows."""
    if not re.fullmatch(r"Column 1|i|n", name) or not is_numeric_dtype(column) or len(column) < 3:
        return False
    values = column.to_numpy(dtype=float)
    return values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
