"""What the Steps page keeps, links and saves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import PLACE

Method = Literal["By hand", "By calculus", "By matrices", "By likelihood"]
MAX_TURN = 4.0


@dataclass(frozen=True)
class StepsView:
    """`start` is a start typed for the iterations of the fit that `start_for` names.

    `turn` is how far the likelihood's line is from the best slope, in standard errors.
    """

    method: Method = field(default="By hand", metadata=PLACE)
    every_row: bool = False
    start: dict[str, float] = field(default_factory=dict)
    start_for: str = ""
    iteration: Annotated[int, Meta(ge=0, le=1000)] | None = None
    turn: Annotated[float, Meta(ge=-MAX_TURN, le=MAX_TURN)] = 0.0
