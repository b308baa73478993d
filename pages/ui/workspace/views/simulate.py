"""What the Simulate page keeps, links and saves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from fitcore.simulation import MAX_POINTS
from pages.ui.workspace.views.fields import NAVIGATION, Text

Part = Literal["sample", "repeats", "overfitting"]
RepeatCount = Literal[10, 20, 50, 100, 200, 500, 1000]
MAX_SEED = 999_999_999


@dataclass(frozen=True)
class SimulateView:
    """`values` are the true parameters. `subtract` draws every curve as its gap from the truth.

    Until `subtract` is chosen, it is on only for a fan of curves too narrow to see without it.
    """

    formula: Text = "a + b*x"
    values: dict[str, float] = field(default_factory=lambda: {"a": 2.0, "b": 0.8})
    low: float = 0.0
    high: float = 10.0
    points: Annotated[int, Meta(ge=2, le=MAX_POINTS)] = 15
    noise: Annotated[float, Meta(ge=0)] = 1.5
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 1
    part: Part = field(default="sample", metadata=NAVIGATION)
    subtract: bool | None = None
    repeats: RepeatCount = 1000
    parameter: str | None = None
    degree: Annotated[int, Meta(ge=0, le=15)] = 1
