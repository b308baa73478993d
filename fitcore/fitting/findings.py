"""Reasons to doubt a fit. A sound fit has none."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fitcore.arrays import EPS, quiet
from fitcore.fitting.chance import chance_findings
from fitcore.fitting.poles import divisors, find_poles
from fitcore.fitting.result import Fit
from fitcore.formula import Program, evaluate
from fitcore.solvers.batch import BatchSolution
from fitcore.solvers.peaks import find_peaks
from fitcore.solvers.problem import Curve, Problem
from fitcore.solvers.roles import find_breaks, read_roles
from fitcore.solvers.sampling import MEDIUM_SAMPLE, sample
from fitcore.solvers.structure import separate
from fitcore.solvers.variable_projection import CANCELLING
from fitcore.text import Note, format_number, listed, name_rows, tr

# The search stops at terms of 1e250 or 1e-250, so their amplitudes stop near there too.
_EDGE = 1e230
# A parameter is weak, or lost, within so many standard errors of zero. Two weak ones are twins
# past this correlation.
_WEAK_T, _LOST_T, _TWINS = 2.5, 0.5, 0.999
# Noise does not make a peak of so many standard errors in so many points.
_PLAIN_PEAK_T, _PLAIN_PEAK_ROWS = 10, 20
_POLE_GRID = 129


@quiet
def examine(fit: Fit) -> tuple[Note, ...]:
    # Where the search may have missed the best fit, the state that it ended in says nothing.
    search = (*chance_findings(fit), *_determination(fit)) if fit.solution.sure else _unsure(fit)
    return (*_bounds(fit), *search, *_jumps(fit), *_cancelling(fit), *_poles(fit), *_precision(fit))


def clearly_sound(
    problems: Sequence[Problem], settled: BatchSolution, known_sigma: bool
) -> NDArray[np.bool_]:
    """Which of a batch's solutions `examine` could find nothing in, judged all at once."""
    tree, free = problems[0].tree, problems[0].free
    nonlinear = separate(tree, free).nonlinear
    places = read_roles(tree, free, nonlinear).places
    errors = settled.errors * (np.maximum(settled.scales, 1) if known_sigma else settled.scales)
    strength = dict(zip(free, np.abs(settled.values / errors).T, strict=True))
    sound = np.ones(len(problems), dtype=bool)
    for name in set(nonlinear) - places:
        sound &= strength[name] > _WEAK_T
    for peak in find_peaks(tree, free):
        sound &= (strength[peak.height] > _PLAIN_PEAK_T) & [
            len(p) >= _PLAIN_PEAK_ROWS for p in problems
        ]

    (name,) = problems[0].x
    examples = settled.values[np.unique(settled.values > 0, axis=0, return_index=True)[1]]
    curves = (Curve(tree, dict(zip(free, row, strict=True))) for row in examples)
    if parts := {part for curve in curves for part in divisors(curve, name)}:
        low, high = np.array([(p.x[name].min(), p.x[name].max()) for p in problems]).T
        values = dict(zip(free, settled.values.T, strict=True))
        for part in Program(list(parts))({**values, name: np.linspace(low, high, _POLE_GRID)}):
            inside = (part[1:-1] > 0).all(axis=0) | (part[1:-1] < 0).all(axis=0)
            sound &= inside & (part[[0, -1]] * part[[1, -2]] >= 0).all(axis=0)
    return sound


def _unsure(fit: Fit) -> Iterator[Note]:
    problem = fit.problem
    nonlinear = separate(problem.tree, problem.free).nonlinear
    waves = read_roles(problem.tree, problem.free, nonlinear).waves
    names = [name for name in nonlinear if any(name in wave.frequency.names for wave in waves)]
    yield Note(
        "unsure",
        tr(
            "The search may have missed the best fit: this formula has many local minima, "
            "and the best one found leaves much unexplained. Give a start for {names}.",
            names=listed(names or nonlinear),
        ),
    )


def _jumps(fit: Fit) -> Iterator[Note]:
    for part in find_breaks(fit.tree, fit.free):
        x, place = fit.x[part.predictor], fit.params[part.param]
        if part.jump and x.min() < place < x.max():
            low, high = (format_number(v) for v in (x[x < place].max(), x[x > place].min()))
            yield Note(
                "jump",
                tr(
                    "{param} has no standard error, because the curve jumps there: any value "
                    "between {low} and {high} fits equally well.",
                    param=part.param,
                    low=low,
                    high=high,
                ),
            )


def _cancelling(fit: Fit) -> Iterator[Note]:
    peaks = find_peaks(fit.tree, fit.free)
    if len(peaks) < 2:
        return
    values: dict[str, ArrayLike] = {**sample(fit.problem, MEDIUM_SAMPLE).x, **fit.params}
    reach = CANCELLING * np.ptp(fit.points.y)
    huge = [peak.height for peak in peaks if np.abs(evaluate(peak.term, values)).max() > reach]
    if len(huge) > 1:
        yield Note(
            "cancelling",
            tr(
                "The peaks of height {names} are far larger than anything in the data, and "
                "mostly cancel. Their heights and areas mean nothing. Use fewer peaks.",
                names=listed(huge),
            ),
        )


def _bounds(fit: Fit) -> Iterator[Note]:
    for name, value in fit.held.items():
        if name not in fit.options.fixed:
            yield Note(
                "at bound",
                tr(
                    "{name} sits at its bound, {value}, so it has no standard error. The "
                    "data would take it further.",
                    name=name,
                    value=format_number(value),
                ),
            )


def _determination(fit: Fit) -> Iterator[Note]:
    """At most one finding: the gravest way in which the data fail to settle the parameters."""
    solution = fit.solution
    jumps = {part.param for part in find_breaks(fit.tree, fit.free) if part.jump}
    tangled = [name for name in solution.tangled if name not in jumps]
    running = [
        name for name, step in solution.drift.items() if abs(step) > abs(fit.params[name]) / 2
    ]
    extreme = [
        name for name in solution.drift if not 1 / _EDGE < abs(fit.params[name] or 1) < _EDGE
    ]
    if extreme:
        yield Note(
            "ran off",
            tr(
                "{names} ran off towards the edge of a float's range, where the fit had to "
                "stop. Do not trust the parameters. Change the units so that x and y are "
                "nearer 1, or use a simpler model.",
                names=listed(extreme),
            ),
        )
    elif running:
        yield Note(
            "ran off",
            tr(
                "{names} ran off: the sum keeps falling towards a limit that this formula "
                "never reaches. Do not trust the parameters; a simpler model probably fits "
                "as well.",
                names=listed(running),
            ),
        )
    elif solution.drift:
        yield Note(
            "not settled",
            tr(
                "The fit did not settle: {names} could still move. Try a simpler model, or "
                "give starting values.",
                names=listed(solution.drift),
            ),
        )
    elif len(tangled) > 1:
        yield Note(
            "tangled",
            tr(
                "{names} cannot be told apart: other values draw the same curve. Fix one "
                "of them, or use a simpler model.",
                names=listed(tangled),
            ),
        )
    elif tangled:
        yield Note(
            "undetermined",
            tr(
                "{name} has no effect on the curve at these points, so its value means "
                "nothing. Use a simpler model.",
                name=tangled[0],
            ),
        )
    elif loose := _loose(fit):
        yield Note(
            "undetermined",
            tr(
                "These data hardly determine {names}: very different values fit about as "
                "well. Use a simpler model, or points over a wider range.",
                names=listed(loose),
            ),
        )


def _loose(fit: Fit) -> list[str]:
    """Parameters of a nonlinear fit that are lost in their errors, alone or as a pair."""
    problem = fit.problem
    split = separate(problem.tree, problem.free)
    if not split.nonlinear or not fit.tss:
        return [name for name in split.nonlinear if not _is_held_by_curve(fit, name)]
    roles = read_roles(problem.tree, problem.free, split.nonlinear)
    # Zero is no special value for a location or a phase, so its relative error says nothing.
    weak = [n for n in problem.free if n not in roles.places and abs(fit.tvalues[n]) < _WEAK_T]
    shaping = [n for n in weak if n in split.nonlinear]
    loose = {name for name in shaping if abs(fit.tvalues[name]) < _LOST_T}
    if shaping:
        rows = fit.covariance_root[[list(fit.params).index(name) for name in weak]]
        rows /= np.hypot.reduce(rows, axis=1, keepdims=True)
        twins = (np.abs(rows @ rows.T) > _TWINS).sum(axis=1) > 1
        loose |= {name for name, twin in zip(weak, twins, strict=True) if twin}
    return [name for name in problem.free if name in loose]


def _is_held_by_curve(fit: Fit, name: str) -> bool:
    """Whether a move of one standard error, or of more than rounding, shifts the curve in step.

    This needs no relative error, which says nothing of the rate 0 that draws a constant y.
    """
    problem, factor = fit.problem, fit.unscaled_root
    row = factor[problem.free.index(name)]
    size = max(1e-9 * float(np.median(np.abs(problem.weigh(problem.y)))), fit.scale)
    along = size * row / np.hypot.reduce(row, initial=0)
    moved = np.array([fit.params[n] for n in problem.free]) + factor @ along
    curve = evaluate(problem.tree, {**problem.x, **dict(zip(problem.free, moved, strict=True))})
    expected = fit.whitened(problem.x, fit.n) @ along
    return bool(np.abs(curve - fit.fitted - expected).max() < np.abs(expected).max() / 2)


def _poles(fit: Fit) -> Iterator[Note]:
    if len(fit.x) != 1:
        return
    ((name, x),) = fit.x.items()
    poles = find_poles(fit.curve, name, float(x.min()), float(x.max()))
    if len(poles):
        yield Note(
            "pole",
            tr(
                "The curve goes to infinity among the data, at {name} = {place}. Unless the "
                "real thing does so too, use another model.",
                name=name,
                place=format_number(poles[0]),
            ),
        )


def _precision(fit: Fit) -> Iterator[Note]:
    if not fit.stiff or fit.exact:
        return
    # A point that the curve must pass through adds nothing to the sum, however heavy it is.
    blurred = fit.weigh(EPS * np.abs(fit.points.y)) > 0.01 * fit.residual_stderr
    if blurred.any() and len(rows := fit.points.rows[blurred & ~fit.constrained]):
        yield Note(
            "too precise",
            tr(
                "In {rows}, the weight is so large that the rounding of y counts as a miss. "
                "Do not trust chi-square or what follows from it; use milder weights.",
                rows=name_rows(rows.tolist()),
            ),
            tuple(rows.tolist()),
        )
