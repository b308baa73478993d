"""What the Steps page keeps, links and saves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import NAVIGATION, OF_DATA

Method = Literal["hand", "calculus", "matrices", "likelihood"]
MAX_TURN = 4.0


@dataclass(frozen=True)
class StepsView:
    """`start` is a start typed for the iterations of the model that `start_for` names.

    `turn` is how far the likelihood's line is from the best slope, in standard errors.
    """

    method: Method = field(default="hand", metadata=NAVIGATION)
    hide_answers: bool = False
    every_row: bool = False
    start: dict[str, float] = field(default_factory=dict, metadata=OF_DATA)
    start_for: str = field(default="", metadata=OF_DATA)
    iteration: Annotated[int, Meta(ge=0, le=1000)] | None = field(default=None, metadata=OF_DATA)
    turn: Annotated[float, Meta(ge=-MAX_TURN, le=MAX_TURN)] = 0.0
