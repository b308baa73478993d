"""What the Report page keeps."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from pages.ui.workspace.views.fields import OF_DATA

MAX_DERIVED = 24

Words = Annotated[str, Meta(max_length=200)]
Place = Literal["Automatic", "Top left", "Top right", "Bottom left", "Bottom right", "Below"]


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
    title: Words = field(default="", metadata=OF_DATA)
    x: Axis = field(default=Axis(), metadata=OF_DATA)
    y: Axis = field(default=Axis(), metadata=OF_DATA)
    error_bars: bool = True
    equation: bool = True
    r2: bool = True
    grid: bool = False
    place: Place = "Automatic"
    derived: Annotated[tuple[Derived, ...], Meta(max_length=MAX_DERIVED)] = field(
        default=(), metadata=OF_DATA
    )
