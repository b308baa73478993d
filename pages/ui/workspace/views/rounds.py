"""What a class has sent, as the teacher's work keeps it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import Text

MAX_ROUNDS = 12
MAX_RECEIVED = 1000

_Id = Annotated[str, Meta(max_length=64)]
Mode = Literal["line", "point"]


@dataclass(frozen=True)
class Received:
    """A student's slope and intercept, or their x and y. `serial` rises with each sending.

    A line has a `total` and a `rank` once the round is revealed. A point has the id of its `row`
    once it has joined the table.
    """

    id: int
    name: Annotated[str, Meta(max_length=40)]
    values: tuple[float, float]
    serial: int = 0
    total: float | None = None
    rank: int | None = None
    row: int | None = None


@dataclass(frozen=True)
class Round:
    """One question put to a class. `id` tells it from every other round of any class.

    Lines belong to the data that `subject` stands for, and were ranked on the points that `scene`
    stands for. Points go into the `columns` of the table whose origin is `origin`.
    """

    id: _Id
    mode: Mode = "line"
    subject: _Id = ""
    scene: _Id = ""
    origin: Text = ""
    columns: tuple[Text, Text] = ("x", "y")
    revealed: bool = False
    received: Annotated[tuple[Received, ...], Meta(max_length=MAX_RECEIVED)] = ()


Rounds = Annotated[tuple[Round, ...], Meta(max_length=MAX_ROUNDS)]
