"""A fit worked out step by step, in LaTeX with the data's own numbers."""

from fitcore.working.calculations import Calculation, System
from fitcore.working.iterations import Iterations, gauss_newton, rough_start
from fitcore.working.likelihood import Likelihood, by_likelihood, normal_density
from fitcore.working.line import SHORT_TABLE, HandWorking, by_calculus, by_hand
from fitcore.working.matrices import MatrixWorking, by_matrices, has_direct_solution
from fitcore.working.notation import is_line, line_notation
from fitcore.working.refusals import NoWorkingError

__all__ = [
    "SHORT_TABLE",
    "Calculation",
    "HandWorking",
    "Iterations",
    "Likelihood",
    "MatrixWorking",
    "NoWorkingError",
    "System",
    "by_calculus",
    "by_hand",
    "by_likelihood",
    "by_matrices",
    "gauss_newton",
    "has_direct_solution",
    "is_line",
    "line_notation",
    "normal_density",
    "rough_start",
]
