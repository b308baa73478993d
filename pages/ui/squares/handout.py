"""The board as students get it, in a worksheet or a class: the plotted points and no more."""

from dataclasses import replace

import numpy as np

from fitcore import FitError
from fitcore.text import tr
from pages.ui.squares.board_state import BoardState
from pages.ui.squares.scene import Json, colours, scene
from pages.ui.workspace.views.squares import SquaresView

# With more, the board holds only a sample and needs the server for its totals.
MAX_POINTS = 2000


def handout(board: BoardState, *, with_answer: bool, question: str = "") -> Json:
    """What a stand-alone board starts from. Raises `FitError` if there are too many points.

    Without the answer it holds nothing from which the best line can be read off.
    """
    series = board.series
    if len(series) > MAX_POINTS:
        raise FitError(
            tr(
                "Students can be given at most {most:,} points, and there are "
                "{count:,}. Leave some out on the Data page.",
                most=MAX_POINTS,
                count=len(series),
            )
        )
    plotted = replace(series, excluded=series.excluded.take(np.arange(0)))
    drawn = scene(replace(board, series=plotted))
    drawn["points"]["rows"] = list(range(len(series)))
    if not with_answer:
        sums = board.manual.sums
        drawn["answer"] |= {"sums": {"x": sums.x, "y": sums.y}, "best": None, "remark": ""}
    return {
        "scene": drawn | {"key": "", "locked": "", "question": question},
        "view": SquaresView(),
        "colours": colours(board),
    }
