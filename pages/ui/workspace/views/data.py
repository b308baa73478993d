"""What the Data page keeps, links and saves."""

from dataclasses import dataclass, field

from pages.ui.workspace.views.fields import NAVIGATION


@dataclass(frozen=True)
class DataView:
    """`top` is the position of the first row shown, in the table that `origin` names."""

    tab: str = field(default="", metadata=NAVIGATION)
    box: bool = field(default=False, metadata=NAVIGATION)  # Whether a drag on the plot selects.
    top: int = field(default=0, metadata=NAVIGATION)
    origin: str = field(default="", metadata=NAVIGATION)
