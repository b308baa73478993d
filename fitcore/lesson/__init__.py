"""The numbers behind the least-squares lesson: a line's error landscape, other ways to score a
line, gradient descent, and slider ranges for any model."""

from fitcore.lesson.bowl import Bowl, make_bowl
from fitcore.lesson.descent import Descent, descend
from fitcore.lesson.guessing import Best, Guessing, guess_curve, guess_line
from fitcore.lesson.measures import Line, Measure, best_line, total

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
