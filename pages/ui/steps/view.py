"""What the Steps page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StepsView:
    """The page's settings."""
