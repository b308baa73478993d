"""The best fit while a point is dragged, answered over plain HTTP.

A refit changes nothing, so it skips Streamlit's rerun, which costs the browser several frames.
"""

import secrets
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from fitcore.text import FitError
from pages.ui.platform.mount import to_json
from pages.ui.platform.routes import BOARDS
from pages.ui.squares.scene import Json, answer
from pages.ui.squares.stage import Stage


@dataclass(frozen=True)
class Drag:
    """Where the point with this row id is held, on the scene whose key the board has."""

    have: str
    row: int
    x: float
    y: float


@dataclass(eq=False)
class Refitter:
    """One visitor's stage, which their board reaches by its token."""

    stage: Stage | None = None
    token: str = field(default_factory=secrets.token_urlsafe)

    def __post_init__(self) -> None:
        BOARDS[self.token] = self

    def reply_to(self, question: bytes) -> bytes:
        """The answer as JSON: null if the question is malformed, or about an earlier scene."""
        try:
            drag, stage = msgspec.json.decode(question, type=Drag), self.stage
        except msgspec.DecodeError:
            return to_json(None)
        return to_json(_refit(drag, stage) if stage and stage.key == drag.have else None)


def _refit(drag: Drag, stage: Stage) -> Json:
    points, held = stage.guessing.points, stage.series.ids == drag.row
    x = {name: np.where(held, drag.x, values) for name, values in points.x.items()}
    try:
        return answer(stage.refit(replace(points, x=x, y=np.where(held, drag.y, points.y))))
    except FitError as error:
        return answer(replace(stage.guessing, best=None, remark=str(error)))
