"""The numbers behind the least-squares lesson: a line's error landscape, other ways to score a
line, gradient descent, and slider ranges for any model."""

from fitcore.teaching.bowl import Bowl, make_bowl
from fitcore.teaching.descent import Descent, descend
from fitcore.teaching.guessing import Best, Guessing, guess_curve, guess_line
from fitcore.teaching.measures import Line, Measure, best_line, total

__all__ = [
    "Best",
    "Bowl",
    "Descent",
    "Guessing",
    "Line",
    "Measure",
    "best_line",
    "descend",
    "guess_curve",
    "guess_line",
    "make_bowl",
    "total",
]
