"""What the Report page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReportView:
    """The page's settings."""
