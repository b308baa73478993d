"""What the Compare page keeps, links and saves."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import OF_DATA


@dataclass(frozen=True)
class CompareView:
    """`rank_by` names a score; any other text means the usual ranking.

    With `extend`, the curves reach `extend_to`, or else half the range of x past the data.
    """

    layout: Literal["overlaid", "panels"] = "overlaid"
    residuals: bool = True
    squares: bool = True
    confidence: bool = False
    prediction: bool = False
    extend: bool = False
    extend_to: float | None = field(default=None, metadata=OF_DATA)
    rank_by: Annotated[str, Meta(max_length=40)] = ""
