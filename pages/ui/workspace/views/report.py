"""What the Report page keeps."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

MAX_DERIVED = 24

Words = Annotated[str, Meta(max_length=200)]
Place = Literal["Automatic", "Top left", "Top right", "Bottom left", "Bottom right", "Below"]


@dataclass(frozen=True)
class Axis:
    """Settings that hold while the axis shows what `subject` names. None is automatic."""

    subject: str = ""
    label: Words = ""
    low: float | None = None
    high: float | None = None
    log: bool = False


@dataclass(frozen=True)
class Derived:
    """A formula of one model's parameters: in another model, the same letters mean other things."""

    model: str
    formula: str


@dataclass(frozen=True)
class ReportView:
    title: Words = ""
    titled: str = ""  # The origin of the data that the title was written for.
    x: Axis = Axis()
    y: Axis = Axis()
    error_bars: bool = True
    equation: bool = True
    r2: bool = True
    grid: bool = False
    place: Place = "Automatic"
    derived: Annotated[tuple[Derived, ...], Meta(max_length=MAX_DERIVED)] = ()
