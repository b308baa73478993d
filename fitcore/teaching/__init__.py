"""The numbers behind the least-squares lesson: a model set up to be fitted by hand, three ways to
score a line, gradient descent, and ranks."""

from fitcore.teaching.manual_fit import ManualFit, manual_curve, manual_line
from fitcore.teaching.measures import Measure
from fitcore.teaching.ranks import rank_totals

__all__ = ["ManualFit", "Measure", "manual_curve", "manual_line", "rank_totals"]
