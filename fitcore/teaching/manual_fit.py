"""A model set up to be fitted by hand: its formula, where a guess starts, and the best guess."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.data.points import Points
from fitcore.fitting.result import Fit
from fitcore.formula import Node, apply, evaluate, number, symbol
from fitcore.solvers.problem import Curve
from fitcore.teaching.gradient_descent import Outcome, descend
from fitcore.teaching.measures import Measure, best_line, total
from fitcore.teaching.sliders import Sliders, make_sliders
from fitcore.teaching.sums import CentredSums, centred_sums
from fitcore.text import tr
from fitcore.text.errors import DataError
from fitcore.text.rounding import round_to, round_within

# Further from zero than this many standard deviations, a float cannot hold a line's intercept.
_FAR = 1e9
_SAMPLE = 400
# A fit is exact if its cost is below this share of the baseline.
_EXACT = 1e-18
# How far rounding may move a curve, in standard deviations of y: as it is written in an exact fit,
# and at a step of gradient descent.
_WRITTEN_TOLERANCE, _STEP_TOLERANCE = 1e-3, 2e-4
# The same for the best fit, as a share of its root mean square residual. At its minimum a sum of
# squares is flat, and so forgives more rounding than a sum of lengths.
_SQUARES_TOLERANCE, _LENGTHS_TOLERANCE = 1e-4, 1e-7

_Params = Mapping[str, float]


@dataclass(frozen=True)
class Optimum:
    """The least total, and values that reach it with no more digits than that takes."""

    values: tuple[float, ...]
    cost: float


@dataclass(frozen=True, eq=False)
class ManualFit:
    """A guess is a value for each of `names`, which are the parameters in `tree`.

    For a straight line these are the slope, and the height at `origin`; for a curve, `origin` is
    None. Where there is no `best`, `remark` says why; it also carries any doubts about the fit.
    """

    tree: Node
    names: tuple[str, ...]
    variable: str
    points: Points
    measure: Measure
    sums: CentredSums
    best: Optimum | None
    origin: float | None = None
    remark: str = ""

    @property
    def x(self) -> Array:
        return _only_x(self.points)

    @quiet
    def total(self, guess: Sequence[float]) -> float:
        """What the guess scores over every point."""
        values = self._curve(guess).params
        residuals = self.points.y - evaluate(self.tree, {self.variable: self.x, **values})
        return total(residuals, self.points.weights, self.measure, guess[0])

    @property
    def baseline(self) -> float:
        """The total of a plain guess through the centre, which gives other totals a scale."""
        sums = self.sums
        scale = sums.x_scale if self.measure == "horizontal" else sums.y_scale
        if self.measure == "absolute":
            return total(self.points.y - sums.y, self.points.weights, "absolute") or scale
        return sums.weight * scale**2

    @cached_property
    def sliders(self) -> Sliders:
        """A line's sliders follow the shape of the plot, so it has a start but no ranges."""
        level = self.sums.y
        if self.sums.tss:
            level = round_within(level, self.sums.y_scale * 1e-4)
        if self.origin is not None or self.best is None:
            return Sliders((), (0.0, level))
        x, y = _sample(self.points)
        return make_sliders(self._curve(self.best.values), {self.variable: x}, y, level)

    def written(self, best: Optimum) -> tuple[float, ...]:
        """An exact fit needs every digit to score zero, and far fewer to draw the same curve."""
        if best.cost > _EXACT * self.baseline:
            return best.values
        curve, x = self._curve(best.values), {self.variable: _sample(self.points)[0]}
        return _rounded(curve.params, _near(curve, x, _WRITTEN_TOLERANCE * self.sums.y_scale), 6)

    def descend_from(
        self, guess: Sequence[float], rate: float
    ) -> tuple[list[tuple[float, ...]], Outcome]:
        """Gradient descent from a straight guess: each step as a guess in few digits, and the end.

        A descent that converges ends on the best line as that is written, since the two then
        differ by less than the rounding.
        """
        ends, run = {"x": _ends(self.x)}, self.sums.x - (self.origin or 0.0)
        steps, outcome = descend(self.sums, guess[0], guess[1] + guess[0] * run, rate)
        lines = (self._curve((slope, height - slope * run)) for slope, height in steps)
        guesses = [_shorten(line, ends, _STEP_TOLERANCE * self.sums.y_scale) for line in lines]
        if outcome == "converged" and self.best and tuple(guess) != self.best.values:
            guesses[-1:] = [self.best.values]
        return guesses, outcome

    def _curve(self, guess: Sequence[float]) -> Curve:
        return Curve(self.tree, dict(zip(self.names, guess, strict=True)))


def _only_x(points: Points) -> Array:
    if len(points.x) != 1:
        raise DataError(tr("The board draws y against one x. Use a formula with one variable."))
    return next(iter(points.x.values()))


def _ends(x: Array) -> Array:
    return np.array([x.min(), x.max()])


def _sample(points: Points) -> tuple[Array, Array]:
    """Points spread through the rows, with those at the ends of x and of y."""
    x, y = _only_x(points), points.y
    spread = np.linspace(0, len(y) - 1, _SAMPLE).astype(np.intp)
    chosen = np.unique([*spread, x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    return x[chosen], y[chosen]


@quiet
def _near(curve: Curve, x: Mapping[str, Array], allowed: float) -> Callable[[_Params], bool]:
    """A test of whether other parameters move the curve by no more than `allowed`."""
    exact = evaluate(curve.tree, {**x, **curve.params})
    allowed += 4e-16 * float(np.abs(exact).max())
    return lambda values: bool(
        np.all(abs(evaluate(curve.tree, {**x, **values}) - exact) <= allowed)
    )


@quiet
def _rounded(values: _Params, near: Callable[[_Params], bool], least: int) -> tuple[float, ...]:
    """The values with the fewest digits, from `least`, that keep the curve near."""
    tries = ({name: round_to(v, n) for name, v in values.items()} for n in range(least, 17))
    return tuple(next(filter(near, tries), values).values())


@quiet
def _shorten(curve: Curve, x: Mapping[str, Array], allowed: float) -> tuple[float, ...]:
    """The parameters as zero, or else in few digits, within `allowed` of the curve."""
    values, near = dict(curve.params), _near(curve, x, allowed)
    for name in values:
        if near(values | {name: 0.0}):
            values[name] = 0.0
    return _rounded(values, near, 4)


def manual_line(
    points: Points, measure: Measure = "vertical", origin: float | None = None
) -> ManualFit:
    """A straight line. It can be guessed at even where the points settle no best one."""
    x = _only_x(points)
    sums = centred_sums(x, points.y, points.weights)
    if origin is None:
        origin = round_within(sums.x, sums.x_scale) if abs(sums.x) > _FAR * sums.x_scale else 0.0
    run = apply("-", symbol("x"), number(origin)) if origin else symbol("x")
    tree = apply("+", apply("*", symbol("a"), run), symbol("b"))
    try:
        line = best_line(x, points.y, points.weights, measure, sums)
    except DataError as error:
        return ManualFit(tree, ("a", "b"), "x", points, measure, sums, None, origin, str(error))
    tolerance = _LENGTHS_TOLERANCE if measure == "absolute" else _SQUARES_TOLERANCE
    allowed = tolerance * math.sqrt(sums.sse / sums.weight)
    curve = Curve(tree, {"a": line.slope, "b": line.at(origin)})
    best = Optimum(_shorten(curve, {"x": _ends(x)}, allowed), line.cost)
    return ManualFit(tree, ("a", "b"), "x", points, measure, sums, best, origin)


def manual_curve(fit: Fit) -> ManualFit:
    """Any fitted model, in the form that is safe to evaluate."""
    points, curve = fit.points, fit.curve
    sums = centred_sums(_only_x(points), points.y, points.weights)
    variable = next(iter(fit.model.predictors), "")
    allowed = _SQUARES_TOLERANCE * math.sqrt(fit.chi2 / sums.weight)
    best = Optimum(_shorten(curve, {variable: _sample(points)[0]}, allowed), fit.chi2)
    remark = " ".join(finding.text for finding in fit.findings[:1])
    names = tuple(curve.params)
    return ManualFit(curve.tree, names, variable, points, "vertical", sums, best, None, remark)
