"""A fit worked out step by step, in LaTeX with the data's own numbers."""

from fitcore.working.exact import Calculation
from fitcore.working.iterations import Iterations, gauss_newton, rough_start
from fitcore.working.likelihood import Likelihood, bell, by_likelihood
from fitcore.working.line import SHORT_TABLE, CalculusWorking, HandWorking, by_calculus, by_hand
from fitcore.working.matrices import MatrixWorking, System, by_matrices, has_direct_solution
from fitcore.working.notation import Notation, is_line, line_notation
from fitcore.working.refusals import NoWorkingError

__all__ = [
    "SHORT_TABLE",
    "Calculation",
    "CalculusWorking",
    "HandWorking",
    "Iterations",
    "Likelihood",
    "MatrixWorking",
    "NoWorkingError",
    "Notation",
    "System",
    "bell",
    "by_calculus",
    "by_hand",
    "by_likelihood",
    "by_matrices",
    "gauss_newton",
    "has_direct_solution",
    "is_line",
    "line_notation",
    "rough_start",
]
