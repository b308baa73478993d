"""Several models on the same points: which to trust, and why."""

from fitcore.comparison.comparing import Comparison, compare, compare_each
from fitcore.comparison.folds import deal_folds
from fitcore.comparison.naming import titles, with_variant
from fitcore.comparison.scores import SCORES, Candidate, rank
from fitcore.comparison.survey import best_few, suggest_peak_count, worth_trying
from fitcore.comparison.verdict import Verdict
from fitcore.fitting.distributions import SIGNIFICANCE
from fitcore.fitting.log_y import LOG_Y_MODELS

__all__ = [
    "LOG_Y_MODELS",
    "SCORES",
    "SIGNIFICANCE",
    "Candidate",
    "Comparison",
    "Verdict",
    "best_few",
    "compare",
    "compare_each",
    "deal_folds",
    "rank",
    "suggest_peak_count",
    "titles",
    "with_variant",
    "worth_trying",
]
