"""The few rows of the table that the browser is sent."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from fitcore.text import DataError, format_number, tr
from pages.ui.data.cells import as_texts, kind_of
from pages.ui.session import state
from pages.ui.session.series import full_table

MAX_PAGE_ROWS, MIN_PAGE_ROWS, MAX_PAGE_CELLS = 100, 5, 1200


def size() -> int:
    """Rows a page: fewer in a wide table."""
    fitting = MAX_PAGE_CELLS // max(len(state.get().column_names), 1)
    return max(min(fitting, MAX_PAGE_ROWS), MIN_PAGE_ROWS)


def top() -> int:
    """The position of the first row shown. New data start at their first row."""
    view, data = state.get().views.data, state.get().data
    wanted = view.top if view.origin == data.origin else 0
    return max(min(wanted, len(data.frame) - size()), 0)


def show_from(position: int) -> None:
    data = state.get().data
    position = max(min(position, len(data.frame) - size()), 0)
    state.set_view(replace(state.get().views.data, top=position, origin=data.origin))


def position_of(row: int) -> int:
    position = int(state.get().data.frame.index.get_indexer(pd.Index([row]))[0])
    if position < 0:
        raise DataError(tr("That row is no longer in the table, so that edit was not made."))
    return position


def reveal(position: int) -> None:
    """Turn to this row's page, unless it is shown already."""
    if not top() <= position < top() + size():
        show_from(position - position % size())


def describe() -> dict[str, Any]:
    """The page of the table, as texts."""
    workspace, first = state.get(), top()
    page, own = full_table().iloc[first : first + size()], workspace.data.frame.columns
    chosen = workspace.columns
    roles = {chosen.x: "x", chosen.y: "y"}
    for rule in chosen.uncertainties:
        if mark := {"sigma": "±", "weights": tr("weight")}.get(rule.kind):
            roles.setdefault(rule.column, mark)
    return {
        "origin": workspace.data.origin,
        "top": first,
        "size": size(),
        "total": len(workspace.data.frame),
        "ids": page.index.to_numpy(),
        "out": page.index.to_numpy()[np.isin(page.index, workspace.excluded)],
        "columns": [
            {
                "name": name,
                "kind": kind_of(column),
                "role": roles.get(str(name), ""),
                "computed": name not in own,
                "texts": as_texts(column) if name in own else _rounded(column),
            }
            for name, column in page.items()
        ],
    }


def _rounded(column: pd.Series) -> list[str]:
    """A computed column cannot be edited, so it need not show its rounding errors."""
    if kind_of(column) != "number":
        return as_texts(column)
    return [format_number(value, 10) for value in column]
