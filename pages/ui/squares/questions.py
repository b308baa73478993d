"""What the board asks as it is dragged, answered over plain HTTP.

A question changes nothing, so it skips Streamlit's rerun, which costs the browser several frames.
"""

import secrets
from dataclasses import dataclass, field, replace
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from fitcore.text import FitError
from pages.ui.platform.mount import to_json
from pages.ui.platform.routes import BOARDS
from pages.ui.squares.board_state import BoardState
from pages.ui.squares.scene import Json, answer
from pages.ui.workspace.views.squares import MAX_PINS, Rate, Values


class _Question(msgspec.Struct, tag_field="kind"):
    scene: str  # The key of the scene that the browser holds.


class RefitQuestion(_Question, tag="refit"):
    """The best fit, while the point with this row id is held at (x, y)."""

    row: int
    x: float
    y: float

    def answer(self, board: BoardState) -> Json:
        points, held = board.manual.points, board.series.ids == self.row
        x = {name: np.where(held, self.x, values) for name, values in points.x.items()}
        try:
            return answer(board.refit(replace(points, x=x, y=np.where(held, self.y, points.y))))
        except FitError as error:
            return answer(replace(board.manual, best=None, remark=str(error)))


class TotalsQuestion(_Question, tag="totals"):
    """What each guess scores over every point, when the browser holds only a sample."""

    guesses: Annotated[tuple[Values, ...], Meta(max_length=MAX_PINS + 1)]

    def answer(self, board: BoardState) -> list[float] | None:
        if any(len(guess) != len(board.manual.names) for guess in self.guesses):
            return None
        return [board.manual.total(guess) for guess in self.guesses]


class DescentQuestion(_Question, tag="descent"):
    """The steps of gradient descent from a slope and an intercept."""

    start: tuple[float, float]
    rate: Rate

    def answer(self, board: BoardState) -> Json | None:
        if board.spec:
            return None
        steps, outcome = board.manual.descend_from(self.start, self.rate)
        return {"steps": steps, "outcome": outcome}


_DECODER = msgspec.json.Decoder(RefitQuestion | TotalsQuestion | DescentQuestion)


@dataclass(eq=False)
class BoardEndpoint:
    """One visitor's board, which their browser reaches by its token."""

    board: BoardState | None = None
    token: str = field(default_factory=secrets.token_urlsafe)

    def __post_init__(self) -> None:
        BOARDS[self.token] = self

    def reply_to(self, question: bytes) -> bytes:
        """The answer as JSON: null if the question is malformed, or about an earlier scene."""
        try:
            asked, board = _DECODER.decode(question), self.board
        except msgspec.DecodeError:
            return to_json(None)
        return to_json(asked.answer(board) if board and board.key == asked.scene else None)
