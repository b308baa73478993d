"""The peaks and breaks of a fitted curve, read from the structure of its formula."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fitcore.arrays import Array, quiet
from fitcore.diagnostics.results import Quantity, worked_out
from fitcore.fitting.new_points import read_new_x
from fitcore.fitting.result import Fit
from fitcore.formula import (
    COMPARISONS,
    Node,
    apply,
    derivative,
    evaluate,
    fold,
    number,
    simplify,
    symbol,
    to_text,
)
from fitcore.formula.calculus import add, multiply, negate, subtract
from fitcore.solvers.peaks import Peak, find_peaks
from fitcore.solvers.roles import find_breaks
from fitcore.text import tr

_QUADRATURE_NODES = 200
_NEWTON_STEPS = 4


class PeakCurves(NamedTuple):
    """The baseline, and each peak standing on it, in order of place."""

    baseline: Array
    peaks: list[Array]


class PeakMeasures(NamedTuple):
    """A peak's place, its height above the baseline, its full width at half height and its area."""

    centre: Quantity
    height: Quantity
    fwhm: Quantity
    area: Quantity


def peak_curves(fit: Fit, x: ArrayLike) -> PeakCurves | None:
    """The parts of a curve that is made of peaks on a baseline.

    Parameters
    ----------
    fit
        A fit of a catalogue model, or of a typed formula.
    x
        Where to evaluate the curves, given as for `Fit.predict`.

    Returns
    -------
    PeakCurves or None
        None if no term of the formula is a peak.

    Examples
    --------
    >>> baseline, peaks = peak_curves(fc.fit("2 gaussians", x, y), x)  # doctest: +SKIP
    """
    if not (peaks := _in_order(fit)):
        return None
    values: dict[str, ArrayLike] = {**read_new_x(x, fit.model, fit.points)[0], **fit.params}
    baseline = evaluate(fit.model.tree, values | {peak.height: 0.0 for peak in peaks})
    return PeakCurves(baseline, [baseline + evaluate(_signed(fit, p), values) for p in peaks])


def measure_peaks(fit: Fit) -> list[PeakMeasures]:
    """Each peak's measures, in order of place. Their trees give their dimensions, and no more."""
    return [_measure(fit, peak) for peak in _in_order(fit)]


def _in_order(fit: Fit) -> list[Peak]:
    peaks = find_peaks(fit.model.tree, fit.model.params)
    return sorted(peaks, key=lambda peak: fit.params[peak.centre])


def _signed(fit: Fit, peak: Peak) -> Node:
    """The term with the sign that the formula gives it."""
    return multiply(symbol(peak.height), derivative(fit.model.tree, peak.height))


@quiet
def _measure(fit: Fit, peak: Peak) -> PeakMeasures:
    """Found numerically, so that any shape will do. The gradients follow by the chain rule."""
    term, name = _signed(fit, peak), peak.predictor
    params = [own for own in fit.params if own in term.names]
    slope = derivative(term, name)

    def at(tree: Node, x: ArrayLike) -> Array:
        return np.asarray(np.nan_to_num(evaluate(tree, {**fit.params, name: x})))

    def gradient(tree: Node, x: ArrayLike) -> Array:
        return np.array([at(derivative(tree, own), x) for own in params])

    def solve(tree: Node, level: float, x: Array) -> Array:
        for _ in range(_NEWTON_STEPS):
            x = x - (at(tree, x) - level) / at(derivative(tree, name), x)
        return x

    def quantity(label: str, value: float, slopes: Array, dimension: Node) -> Quantity:
        tangent = number(value if np.isfinite(value) else np.nan)
        for own, rate in zip(params, slopes, strict=True):
            if rate:
                change = subtract(symbol(own), number(fit.params[own]))
                tangent = add(tangent, multiply(number(rate), change))
        if not tangent.names:
            return Quantity(label, "", float(value), np.nan, tree=dimension)
        return replace(worked_out(fit, label, tangent), tree=dimension)

    # Gauss-Legendre on each side of the centre, with x = width*tan(angle) to reach the far tails.
    nodes, weights = np.polynomial.legendre.leggauss(_QUADRATURE_NODES)
    angles = np.append(nodes - 1, nodes + 1) * np.pi / 4
    middle = fit.params[peak.centre]
    width = peak.width({own: np.array(fit.params[own]) for own in peak.shape})
    grid = middle + width * np.tan(angles)
    weights = np.tile(weights, 2) * width * np.pi / 4 / np.cos(angles) ** 2
    curve = at(term, grid)

    top, moves = np.array(middle), np.array([float(own == peak.centre) for own in params])
    if not np.allclose(curve, curve[::-1], rtol=0, atol=1e-6 * np.abs(curve).max()):
        top = solve(slope, 0, grid[np.abs(curve).argmax()])
        moves = -gradient(slope, top) / at(derivative(slope, name), top)
    height, rises = float(at(term, top)), gradient(term, top)
    upper_half = grid[np.abs(curve) >= np.abs(curve).max() / 2]
    halves = solve(term, height / 2, upper_half[[0, -1]])
    widens = (rises[:, None] / 2 - gradient(term, halves)) / at(slope, halves)
    x = symbol(name)
    return PeakMeasures(
        quantity(tr("centre"), float(top), moves, x),
        quantity(tr("height"), height, rises, term),
        quantity(tr("width (FWHM)"), halves[1] - halves[0], widens[:, 1] - widens[:, 0], x),
        quantity(
            tr("area"), float(curve @ weights), gradient(term, grid) @ weights, multiply(term, x)
        ),
    )


def break_formulas(fit: Fit) -> dict[str, str]:
    """A formula for each break of a piecewise curve, and for the slope of each straight piece."""
    breaks = find_breaks(fit.model.tree, fit.model.params)
    if not breaks or len(fit.model.predictors) != 1:
        return {}
    x, names = (
        breaks[0].predictor,
        sorted((part.param for part in breaks), key=fit.params.__getitem__),
    )
    places = np.array([fit.params[name] for name in names])
    reach = float(np.ptp(fit.points.x[fit.model.predictors[x]]))
    inside = [places[0] - reach, *(places[1:] + places[:-1]) / 2, places[-1] + reach]
    if len(names) == 1:
        found, labels = {tr("break"): names[0]}, [tr("slope before"), tr("slope after")]
    else:
        found = {tr("break {number}", number=i): name for i, name in enumerate(names, 1)}
        labels = [tr("slope {number}", number=i) for i in range(1, len(inside) + 1)]
    for label, place in zip(labels, inside, strict=True):
        slope = derivative(_piece(fit.model.tree, {**fit.params, x: place}), x)
        if slope.names and x not in slope.names:
            found[label] = to_text(slope)
    return found


def _piece(tree: Node, values: Mapping[str, float]) -> Node:
    """The smooth formula that holds at these values."""

    def step(node: Node, args: list[Node]) -> Node:
        if node.op in COMPARISONS:
            return number(float(evaluate(node, values)))
        if node.op == "if":
            return args[1] if evaluate(args[0], values) else args[2]
        if node.op == "abs":
            return negate(args[0]) if evaluate(args[0], values) < 0 else args[0]
        if node.op in ("min", "max"):
            return args[0] if evaluate(node, values) == evaluate(args[0], values) else args[1]
        return apply(node.op, *args) if args else node

    return simplify(fold(tree, step), {})
