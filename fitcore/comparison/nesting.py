"""Whether one model is a special case of another, and the F test between two that are.

A model is inside another if the other can draw its curves exactly, with finite parameters. That
is tried on a typical curve, well past the data, where a mere likeness shows. The larger model's
linear parameters are solved for; its others take the values that make special cases: 0, 1 and
the like, and the smaller model's own.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, quiet
from fitcore.fitting.distributions import extra_squares_test
from fitcore.fitting.result import Fit
from fitcore.formula import evaluate, walk
from fitcore.solvers.problem import Problem
from fitcore.solvers.structure import Separation
from fitcore.solvers.variable_projection import Projector

_MAX_TRIES, _MAX_MATCHES = 5000, 500
_SPECIAL = (0.0, 1.0, -1.0, 2.0, 0.5)
_MATCH = 1e-11
# The first probes lie within the data; the rest reach past them, and towards zero.
_WITHIN, _PAST, _SMALL = 48, 48, 16


class FTest(NamedTuple):
    """`idle` means that the larger model has a parameter with no effect in the special case, as
    a peak's place has none when its height is zero. Then p comes out too small."""

    f: float
    extra: int
    dof: int
    p: float
    idle: bool


def f_test(small: Fit, large: Fit) -> FTest | None:
    """Whether the extra parameters gain more than chance would.

    None unless the fits are nested, and are by least squares in y with no bounds.
    """
    extra = large.rank - small.rank
    unfit = any(not fit.plain or fit.options.log_y or fit.options.bounds for fit in (small, large))
    if unfit or extra < 1 or (idle := _embed(small, large)) is None:
        return None
    if small.exact or not large.dof:
        return FTest(math.nan, extra, large.dof, math.nan, idle)
    f, p = extra_squares_test(small.chi2, 0 if large.exact else large.chi2, extra, large.dof)
    return FTest(f, extra, large.dof, p, idle)


@quiet
def _embed(small: Fit, large: Fit) -> bool | None:
    """None if `small` is not inside `large`; else whether a parameter of `large` is idle there."""
    inner, outer = (fit.separation for fit in (small, large))
    probes = _probes(max(small, large, key=lambda fit: len(fit.points.x)))
    reach = _size(probes[0]) or 1.0
    # Values with nothing special about them, for a rate and for a place or a width.
    arbitrary = [0.6173 / reach, 0.6173 * reach]
    numbers = [node.value for node in walk(small.tree) if node.op == "number"]
    x = _by_symbol(large, probes)
    defined = ~np.isnan(evaluate(large.tree, x | large.params))

    def matches(values: Mapping[str, float]) -> NDArray[np.bool_] | None:
        target = _typical_curve(small, inner, {**_by_symbol(small, probes), **values})
        usable = np.flatnonzero(defined & (np.abs(target) <= 1e3 * _size(target)))
        if len(usable) < large.rank + 10:
            return None
        problem = replace(large.problem, x=x, y=target, sqrt_weights=None).take(usable)
        return _matches(
            problem, _candidates(outer.nonlinear, values, numbers, arbitrary), arbitrary
        )

    found = matches({name: small.params[name] * 1.0137 or arbitrary[0] for name in inner.nonlinear})
    if found is None or not len(found):
        return None
    # Many models pass for a gentle curve, so a sharp one must match too.
    sharp = matches(dict.fromkeys(inner.nonlinear, 29 / reach)) if inner.nonlinear else None
    return bool(found.any()) if sharp is None or len(sharp) else None


def _probes(fit: Fit) -> list[Array]:
    random, probes = np.random.default_rng(0), []
    for column in fit.points.x.values():
        low, high = column.min(), column.max()
        within = random.uniform(low, high, _WITHIN)
        beyond = np.append(random.uniform(-3, 3, _PAST), np.geomspace(1e-4, 1, _SMALL))
        probes.append(np.append(within, max(-low, high) * random.permutation(beyond)))
    return probes


def _by_symbol(fit: Fit, probes: list[Array]) -> dict[str, Array]:
    """Columns are matched by place, since each formula may have its own name for one."""
    places = list(fit.points.x)
    return {name: probes[places.index(column)] for name, column in fit.model.predictors.items()}


def _size(values: Array) -> float:
    within = np.abs(values[:_WITHIN])
    return float(within[np.isfinite(within)].max(initial=0))


def _typical_curve(fit: Fit, split: Separation, values: Mapping[str, Array | float]) -> Array:
    """A curve of the model in which every term counts; NaN if a term is out of a float's range."""
    rows = {**values, "": np.zeros(_WITHIN + _PAST + _SMALL)}
    curve = evaluate(split.offset, rows)
    size = _size(curve) or float(np.abs(fit.points.y[:1000]).max()) or 1.0
    for number, tree in enumerate(split.columns):
        column = evaluate(tree, rows)
        reach = _size(column) if 1e-200 < _size(column) < 1e200 else math.nan
        curve += column / reach * size * math.sqrt(number + 2)
    return curve


def _candidates(
    names: tuple[str, ...], own: Mapping[str, float], numbers: list[float], arbitrary: list[float]
) -> Array:
    """Rows of nonlinear parameters that may make a special case."""
    related = [other for v in own.values() for other in (v, -v, 1 / v, -1 / v)]
    choices = [list(dict.fromkeys([*_SPECIAL, *related, *numbers, *arbitrary]))] * len(names)
    if math.prod(map(len, choices)) > _MAX_TRIES:
        choices = [[own[name]] if name in own else [*arbitrary, 0.0, 1.0] for name in names]
    return np.array(list(itertools.islice(itertools.product(*choices), _MAX_TRIES)))


def _matches(problem: Problem, theta: Array, arbitrary: list[float]) -> NDArray[np.bool_]:
    """For each row with which the formula draws the problem's y: whether a parameter is idle."""
    projector, limit = Projector(problem), _MATCH**2 * (problem.y @ problem.y)
    theta = theta[projector.project(theta).sums <= limit][:_MAX_MATCHES]
    genuine, idle = np.ones(len(theta), dtype=bool), np.zeros(len(theta), dtype=bool)
    for place, values in enumerate(theta.T if len(theta) else ()):
        changed = np.tile(theta, (3, 1, 1))
        changed[:, :, place] = np.broadcast_arrays(1.7 * values, *arbitrary)
        nudged, *moved = (projector.project(rows).sums for rows in changed)
        matters = np.any([(sums > limit) & np.isfinite(sums) for sums in moved], axis=0)
        # What a nudge leaves alone, but a real change spoils, is only near a limit.
        genuine &= ~(matters & (nudged <= limit) & (values != 0))
        idle |= ~matters
    return idle[genuine]
