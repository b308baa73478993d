"""The peaks of a fitted curve: their separate curves, and their measures with errors."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fitcore.arrays import Array, quiet
from fitcore.diagnostics.results import Quantity, worked_out
from fitcore.fitting.new_points import read_new_x
from fitcore.fitting.result import Fit
from fitcore.formula import Node, derivative, evaluate, number, symbol
from fitcore.formula.calculus import add, multiply, subtract
from fitcore.solvers.peaks import Peak, find_peaks
from fitcore.text import tr

_QUADRATURE_NODES = 200
_NEWTON_STEPS = 4
# A peak is symmetric if its two sides agree to this share of its height.
_SYMMETRIC = 1e-6


class PeakCurves(NamedTuple):
    """The baseline, and each peak standing on it, in order of place."""

    baseline: Array
    peaks: list[Array]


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


def measure_peaks(fit: Fit) -> list[list[Quantity]]:
    """Each peak's centre, height above the baseline, full width at half height and area.

    The peaks are in order of place. A measure's tree gives its dimensions, and no more.
    """
    return [_measure(fit, peak) for peak in _in_order(fit)]


def _in_order(fit: Fit) -> list[Peak]:
    peaks = find_peaks(fit.model.tree, fit.model.params)
    return sorted(peaks, key=lambda peak: fit.params[peak.centre])


def _signed(fit: Fit, peak: Peak) -> Node:
    """The term with the sign that the formula gives it."""
    return multiply(symbol(peak.height), derivative(fit.model.tree, peak.height))


@quiet
def _measure(fit: Fit, peak: Peak) -> list[Quantity]:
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
        """The error to first order is that of the tangent plane, which is a formula."""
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

    top, top_gradient = np.array(middle), np.array([float(own == peak.centre) for own in params])
    if not np.allclose(curve, curve[::-1], rtol=0, atol=_SYMMETRIC * np.abs(curve).max()):
        top = solve(slope, 0, grid[np.abs(curve).argmax()])
        top_gradient = -gradient(slope, top) / at(derivative(slope, name), top)
    height, height_gradient = float(at(term, top)), gradient(term, top)
    upper_half = grid[np.abs(curve) >= np.abs(curve).max() / 2]
    sides = solve(term, height / 2, upper_half[[0, -1]])
    left, right = ((height_gradient[:, None] / 2 - gradient(term, sides)) / at(slope, sides)).T
    area, area_gradient = float(curve @ weights), gradient(term, grid) @ weights
    x = symbol(name)
    return [
        quantity(tr("centre"), float(top), top_gradient, x),
        quantity(tr("height"), height, height_gradient, term),
        quantity(tr("width (FWHM)"), sides[1] - sides[0], right - left, x),
        quantity(tr("area"), area, area_gradient, multiply(term, x)),
    ]
