"""What the Diagnose page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DiagnoseView:
    """The page's settings."""
