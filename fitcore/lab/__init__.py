"""From a lab's table to its results: computed columns, uncertainties, groups and units."""

from fitcore.lab.columns import Computed, Sheet, compute, follow_renaming
from fitcore.lab.splitting import MOST_GROUPS, split_by
from fitcore.lab.uncertainty import Uncertainty, UncertaintyKind, spread_of, subject

__all__ = [
    "MOST_GROUPS",
    "Computed",
    "Sheet",
    "Uncertainty",
    "UncertaintyKind",
    "compute",
    "follow_renaming",
    "split_by",
    "spread_of",
    "subject",
]
