"""What the Simulate page keeps, links and saves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SimulateView:
    """The page's settings."""
