"""What the Data page keeps, links and saves."""

from dataclasses import dataclass, field

from pages.ui.workspace.views.fields import PLACE


@dataclass(frozen=True)
class DataView:
    """`top` is the position of the first row shown, in the table that `origin` names."""

    tab: str = field(default="", metadata=PLACE)
    box: bool = field(default=False, metadata=PLACE)  # Whether a drag on the plot selects.
    top: int = field(default=0, metadata=PLACE)
    origin: str = field(default="", metadata=PLACE)
