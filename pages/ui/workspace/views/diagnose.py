"""What the Diagnose page keeps, links and saves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

MAX_TYPED = 1000
Typed = Annotated[str, Meta(max_length=MAX_TYPED)]


@dataclass(frozen=True)
class DiagnoseView:
    """`level` is a percentage. `typed` has the text of each prediction box, by its label.

    With `together`, a line is fitted in every chosen predictor and not in x alone.
    """

    tab: Typed = "Residuals"
    level: Literal[68, 90, 95, 99] = 95
    together: bool = True
    typed: dict[str, Typed] = field(default_factory=dict)
    exact_y: bool = False
