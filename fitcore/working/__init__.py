"""A fit worked out step by step, in LaTeX with the data's own numbers."""

from fitcore.working.exact import Step
from fitcore.working.iterations import Iterations, gauss_newton, rough_start
from fitcore.working.likelihood import Likelihood, by_likelihood
from fitcore.working.line import CalculusWorking, HandWorking, by_calculus, by_hand
from fitcore.working.matrices import MatrixWorking, by_matrices

__all__ = [
    "CalculusWorking",
    "HandWorking",
    "Iterations",
    "Likelihood",
    "MatrixWorking",
    "Step",
    "by_calculus",
    "by_hand",
    "by_likelihood",
    "by_matrices",
    "gauss_newton",
    "rough_start",
]
