"""What the Squares page keeps, links and saves."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

MAX_PINS = 40

Token = Annotated[str, Meta(max_length=64)]
Rate = Annotated[float, Meta(gt=0, le=2)]
Values = Annotated[tuple[float, ...], Meta(max_length=30)]
Tool = Literal["edit", "landscape", "descent", "areas", "pins", "marker", "why", "model"]


@dataclass(frozen=True)
class PinnedGuess:
    """A guess that stays on the board under a name, whenever its `form` is there."""

    name: Annotated[str, Meta(max_length=40)] = ""
    form: Token = ""
    values: Values = ()


@dataclass(frozen=True)
class SquaresView:
    """The lesson as it stands on the board.

    `guess` holds the slope and the intercept, or a curve's parameters, and is empty at the start.
    It and `best` belong to the formula that `form` stands for. They, `pins` and `marker` belong to
    the data that `subject` stands for.
    """

    subject: Token = ""
    form: Token = ""
    guess: Values = ()
    pins: Annotated[tuple[PinnedGuess, ...], Meta(max_length=MAX_PINS)] = ()
    marker: float | None = None
    best: bool = False
    squares: bool = True
    mean: bool = False
    pivot: Literal["auto", "centre", "origin"] = "auto"
    measure: Literal["vertical", "horizontal", "absolute"] = "vertical"
    rate: Rate = 0.15
    toolbar: bool = False
    tools: Annotated[tuple[Tool, ...], Meta(max_length=8)] = ()
