"""The numbers behind the least-squares lesson: a line's error landscape, other ways to score a
line, gradient descent, and slider ranges for any model."""

from fitcore.teaching.descent import Descent, descend
from fitcore.teaching.guessing import BestGuess, Guessing, guess_curve, guess_line
from fitcore.teaching.measures import BestLine, Measure, best_line, total
from fitcore.teaching.ranks import rank_totals
from fitcore.teaching.sums import CentredSums, centred_sums

__all__ = [
    "BestGuess",
    "BestLine",
    "CentredSums",
    "Descent",
    "Guessing",
    "Measure",
    "best_line",
    "centred_sums",
    "descend",
    "guess_curve",
    "guess_line",
    "rank_totals",
    "total",
]
