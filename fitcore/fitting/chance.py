"""Whether a wave, a peak or a break gains more than a search through pure noise would.

A standard error takes the frequency or the place as known beforehand. Here the test of each
feature is multiplied by the number of independent places that were searched: the look-elsewhere
effect (Davies, 1987; for a periodogram, Baluev, 2008).
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from fitcore.fitting.distributions import extra_squares_test
from fitcore.fitting.result import Fit
from fitcore.formula import Node, Program, evaluate, simplify, walk
from fitcore.formula.tree import ONE, terms
from fitcore.formula.tree import replace as replace_parts
from fitcore.solvers.peaks import find_peaks
from fitcore.solvers.periodogram import highest_frequency
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import read_roles
from fitcore.solvers.stiff import least_squares
from fitcore.solvers.structure import separate
from fitcore.solvers.waves import Wave
from fitcore.text import Note, format_number, tr

# A feature is doubted if noise alone would do as well more often than this.
FALSE_ALARM_LEVEL = 0.04
# Independent trials: for each cycle searched, for each point under a peak, and for a break.
_TRIALS_A_CYCLE, _TRIALS_A_POINT, _TRIALS_A_BREAK = 2.5, 0.7, 2


def chance_findings(fit: Fit) -> Iterator[Note]:
    problem, values = fit.problem, fit.solution.values
    nonlinear = separate(problem.tree, problem.free).nonlinear
    if not nonlinear or fit.exact or not (fit.dof or fit.points.known_sigma):
        return
    roles = read_roles(problem.tree, problem.free, nonlinear)

    def doubted(without: Node, extra: int, trials: float) -> bool:
        return _p_value(fit, without, extra) * max(trials, 1) > FALSE_ALARM_LEVEL

    for wave in roles.waves:
        # The sine and cosine of one frequency, and its harmonics, were searched for as one.
        kin = {w.node for w in roles.waves if w.frequency.names == wave.frequency.names}
        own = [term for term in terms(problem.tree) if kin.intersection(walk(term))]
        count = sum(any(name in term.names for term in own) for name in problem.free)
        without = replace_parts(problem.tree, dict.fromkeys(kin, ONE))
        extra = min(max(count - 1, 1), 3 * len(own))
        if doubted(without, extra, _frequencies_searched(wave, fit)):
            yield Note(
                "chance",
                tr(
                    "The wave could be chance: a search through so many frequencies often "
                    "finds one this strong in pure noise. Do not trust its size or its "
                    "period, whatever their errors say. If you know the period, fix it."
                ),
            )
            break
    for peak in find_peaks(problem.tree, problem.free):
        if doubted(simplify(problem.tree, {peak.height: 0.0}), 2, _TRIALS_A_POINT * fit.n):
            yield Note(
                "chance",
                tr(
                    "The peak at {place} could be chance: a search over every place and "
                    "width often finds one this strong in pure noise. Use fewer peaks, or "
                    "fix its centre if you know it.",
                    place=format_number(values[peak.centre]),
                ),
            )
    for part in roles.breaks:
        x = problem.x[part.predictor]
        ends = np.nextafter([x.min(), x.max()], [-np.inf, np.inf])
        trials = _TRIALS_A_BREAK * (math.log(fit.n) if part.jump else 1)
        if any(doubted(simplify(problem.tree, {part.param: end}), 2, trials) for end in ends):
            yield Note(
                "chance",
                tr(
                    "The break at {place} could be chance: one piece alone fits about as "
                    "well. Use a model with no break.",
                    place=format_number(values[part.param]),
                ),
            )


def _frequencies_searched(wave: Wave, fit: Fit) -> float:
    problem, x = fit.problem, fit.x[wave.predictor]
    reach = highest_frequency(x)
    if wave.steady and wave.param in problem.bounds:
        ends: dict[str, ArrayLike] = {
            **fit.params,
            wave.param: np.array(problem.bounds[wave.param]),
        }
        reach = np.fmin(reach, np.ptp(evaluate(wave.frequency, ends)))
    trials = _TRIALS_A_CYCLE * reach * float(np.ptp(x)) / (2 * math.pi)
    return trials if wave.steady else trials**2


def _p_value(fit: Fit, without: Node, extra: int) -> float:
    """The test of the fit against a tree that lacks a feature, with its amplitudes fitted again."""
    from scipy import special  # Importing SciPy takes longer than most fits.

    try:
        simpler = _least_sum(replace(fit.problem, tree=without), fit)
    except FloatingPointError:
        return 0.0
    if fit.points.known_sigma and not fit.reduced_chi2 > 1:
        return float(special.chdtrc(extra, max(simpler - fit.chi2, 0)))
    return extra_squares_test(simpler, fit.chi2, extra, fit.dof)[1]


def _least_sum(problem: Problem, fit: Fit) -> float:
    split = separate(problem.tree, tuple(n for n in problem.free if n in problem.tree.names))
    program = Program([*split.columns, split.offset])

    def columns(block: Problem) -> list[object]:
        *values, offset = program({**block.x, **fit.solution.values})
        return [*values, block.y - offset]

    return least_squares(problem, columns).residual_ss
