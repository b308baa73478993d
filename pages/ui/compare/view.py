"""What the Compare page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CompareView:
    """The page's settings."""
