"""What the Diagnose page keeps, links and saves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import NAVIGATION, OF_DATA

MAX_TYPED = 1000
Typed = Annotated[str, Meta(max_length=MAX_TYPED)]


@dataclass(frozen=True)
class DiagnoseView:
    """`level` is a percentage. `typed` has the text of each prediction box, by the box's id."""

    tab: Typed = field(default="overview", metadata=NAVIGATION)
    level: Literal[68, 90, 95, 99] = 95
    typed: dict[str, Typed] = field(default_factory=dict, metadata=OF_DATA)
    exact_y: bool = False
