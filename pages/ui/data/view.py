"""What the Data page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DataView:
    """The page's settings."""
