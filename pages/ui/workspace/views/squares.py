"""What the Squares page keeps, links and saves."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import NAVIGATION, OF_DATA
from pages.ui.workspace.views.rounds import Rounds

MAX_PINS = 40
MAX_SET_ASIDE = 12

Token = Annotated[str, Meta(max_length=64)]
Name = Annotated[str, Meta(max_length=40)]
Rate = Annotated[float, Meta(gt=0, le=2)]
Values = Annotated[tuple[float, ...], Meta(max_length=30)]
Tool = Literal[
    "edit", "landscape", "descent", "areas", "pins", "marker", "why", "model", "options", "class"
]


@dataclass(frozen=True)
class PinnedGuess:
    """A guess that stays on the board under a name, whenever its `form` is there."""

    name: Name = ""
    form: Token = ""
    values: Values = ()
    colour: Annotated[int, Meta(ge=0, le=MAX_PINS)] | None = None


Pins = Annotated[tuple[PinnedGuess, ...], Meta(max_length=MAX_PINS)]


@dataclass(frozen=True)
class SetAside:
    """What was on the board before another formula or another group took its place."""

    subject: Token = ""
    form: Token = ""
    guess: Values = ()
    best: bool = False
    pins: Pins = ()
    marker: float | None = None


@dataclass(frozen=True)
class SquaresView:
    """The lesson as it stands on the board.

    `guess` holds the slope and the intercept, or a curve's parameters, and is empty at the start.
    It and `best` belong to the formula that `form` stands for. They, `pins` and `marker` belong to
    the data that `subject` stands for. `aside` has those of others, the latest first.
    `rounds` are a class's. Undo leaves them, since it cannot unsend what students sent.
    """

    subject: Token = field(default="", metadata=OF_DATA)
    form: Token = field(default="", metadata=OF_DATA)
    guess: Values = field(default=(), metadata=OF_DATA)
    pins: Pins = field(default=(), metadata=OF_DATA)
    marker: float | None = field(default=None, metadata=OF_DATA)
    best: bool = field(default=False, metadata=OF_DATA)
    aside: Annotated[tuple[SetAside, ...], Meta(max_length=MAX_SET_ASIDE)] = field(
        default=(), metadata=OF_DATA
    )
    squares: bool = True
    mean: bool = False
    pivot: Literal["auto", "centre", "origin"] = "auto"
    measure: Literal["vertical", "horizontal", "absolute"] = "vertical"
    rate: Rate = 0.15
    toolbar: bool = field(default=False, metadata=NAVIGATION)
    tools: Annotated[tuple[Tool, ...], Meta(max_length=10)] = field(default=(), metadata=NAVIGATION)
    rounds: Rounds = field(default=(), metadata=NAVIGATION)
    hide_names: bool = field(default=False, metadata=NAVIGATION)

    def shows(self, tool: Tool) -> bool:
        """Whether a tool is in use. The class's panel puts the others away while it is open."""
        return tool in self.tools and (tool == "class" or "class" not in self.tools)

    def collected(self, origin: str) -> bool:
        """Whether the table with this origin was started by a class's points."""
        return any(each.id == origin for each in self.rounds)

    def without_class(self) -> "SquaresView":
        """The lesson with no student's name or work in it."""
        return replace(self, rounds=(), tools=tuple(t for t in self.tools if t != "class"))

    def about(self, subject: str, form: str) -> "SquaresView":
        """The lesson on these data and this formula, as it was left or else afresh."""
        if (subject, form) == (self.subject, self.form):
            return self
        now = SetAside(self.subject, self.form, self.guess, self.best, self.pins, self.marker)
        known = (now, *self.aside) if self.subject else self.aside
        same_data = next((old for old in known if old.subject == subject), SetAside())
        same = next((o for o in known if (o.subject, o.form) == (subject, form)), SetAside())
        return replace(
            self,
            subject=subject,
            form=form,
            guess=same.guess,
            best=same.best,
            pins=same_data.pins,
            marker=same_data.marker,
            aside=tuple(old for old in known if old is not same)[:MAX_SET_ASIDE],
        )
