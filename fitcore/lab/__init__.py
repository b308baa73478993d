"""From a lab's table to its results: computed columns, uncertainties, groups and units."""

from fitcore.fitting import GroupTest
from fitcore.lab.analysis import Analysis, analyse
from fitcore.lab.columns import MAX_COMPUTED, Computed, Sheet, compute, follow_renaming
from fitcore.lab.contrasts import Contrasts, contrast_groups
from fitcore.lab.derived import derive, derive_usual, parameter_results, peak_table
from fitcore.lab.groups import compare_groups
from fitcore.lab.naming import common_stem, describe, formula_column, trial_columns
from fitcore.lab.peaks import peak_curves
from fitcore.lab.references import respelled, spelling
from fitcore.lab.replicates import name_replicates, stack_replicates, usual_replicates
from fitcore.lab.splitting import MAX_GROUPS, split_by
from fitcore.lab.uncertainty import (
    Uncertainty,
    UncertaintyKind,
    describe_rules,
    measured_column,
    rules_behind,
    spread_of,
)

__all__ = [
    "MAX_COMPUTED",
    "MAX_GROUPS",
    "Analysis",
    "Computed",
    "Contrasts",
    "GroupTest",
    "Sheet",
    "Uncertainty",
    "UncertaintyKind",
    "analyse",
    "common_stem",
    "compare_groups",
    "compute",
    "contrast_groups",
    "derive",
    "derive_usual",
    "describe",
    "describe_rules",
    "follow_renaming",
    "formula_column",
    "measured_column",
    "name_replicates",
    "parameter_results",
    "peak_curves",
    "peak_table",
    "respelled",
    "rules_behind",
    "spelling",
    "split_by",
    "spread_of",
    "stack_replicates",
    "trial_columns",
    "usual_replicates",
]
