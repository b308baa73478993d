"""What the Compare page keeps, links and saves."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta


@dataclass(frozen=True)
class CompareView:
    """`rank_by` names a score; any other text means the usual ranking."""

    layout: Literal["Overlaid", "Panels"] = "Overlaid"
    residuals: bool = True
    squares: bool = True
    confidence: bool = False
    prediction: bool = False
    extend: bool = False
    rank_by: Annotated[str, Meta(max_length=40)] = ""
    all_scores: bool = False
