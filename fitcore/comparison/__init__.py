"""Several models on the same points: which to trust, and why."""

from fitcore.comparison.comparing import Comparison, compare
from fitcore.comparison.folds import deal_folds
from fitcore.comparison.scores import SCORES, Trial
from fitcore.comparison.survey import best_few, worth_trying
from fitcore.comparison.titles import titles
from fitcore.fitting.log_y import LOG_Y_MODELS

__all__ = [
    "LOG_Y_MODELS",
    "SCORES",
    "Comparison",
    "Trial",
    "best_few",
    "compare",
    "deal_folds",
    "titles",
    "worth_trying",
]
