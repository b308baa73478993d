"""What the Data page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DataView:
    """`top` is the position of the first row shown, in the table that `origin` names."""

    tab: str = ""
    box: bool = False  # Whether a drag on the plot selects.
    top: int = 0
    origin: str = ""
