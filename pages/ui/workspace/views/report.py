"""What the Report page keeps."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import NAVIGATION, OF_DATA

MAX_DERIVED = 24

Words = Annotated[str, Meta(max_length=200)]
Place = Literal["automatic", "top-left", "top-right", "bottom-left", "bottom-right", "below"]
Colours = Literal["usual", "black", "red", "navy"]
Band = Literal["none", "confidence", "prediction"]
Contrast = Literal["none", "difference", "ratio"]
# The least and the most: the figure's sides in centimetres, and its type in points.
SIDES, FONT_SIZES = (6, 40), (6, 24)
Side = Annotated[float, Meta(ge=SIDES[0], le=SIDES[1])]


@dataclass(frozen=True)
class Axis:
    """A limit of None is automatic."""

    label: Words = ""
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Derived:
    """A formula of one model's parameters: in another model, the same letters mean other things."""

    model: str
    formula: str


@dataclass(frozen=True)
class ReportView:
    """`contrast` compares each group with `reference`, or if there is none such, with the first."""

    tab: Words = field(default="results", metadata=NAVIGATION)
    contrast: Contrast = field(default="none", metadata=OF_DATA)
    reference: str = field(default="", metadata=OF_DATA)
    title: Words = field(default="", metadata=OF_DATA)
    x: Axis = field(default=Axis(), metadata=OF_DATA)
    y: Axis = field(default=Axis(), metadata=OF_DATA)
    error_bars: bool = True
    equation: bool = True
    r2: bool = True
    grid: bool = False
    parameters: bool = False
    chi2: bool = False
    residuals: bool = False
    band: Band = "none"
    place: Place = "automatic"
    width: Side = 17
    height: Side = 11.5
    font_size: Annotated[float, Meta(ge=FONT_SIZES[0], le=FONT_SIZES[1])] = 10
    colours: Colours = "usual"
    derived: Annotated[tuple[Derived, ...], Meta(max_length=MAX_DERIVED)] = field(
        default=(), metadata=OF_DATA
    )
