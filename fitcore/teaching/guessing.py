"""A model set up to be guessed by hand: its form, where a guess starts, and the best one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.data.points import Points
from fitcore.fitting.result import Fit
from fitcore.formula import Node, apply, evaluate, number, symbol
from fitcore.solvers.problem import Curve
from fitcore.teaching.descent import Descent, descend
from fitcore.teaching.measures import Measure, best_line, total
from fitcore.teaching.sliders import Sliders, make_sliders
from fitcore.teaching.sums import CentredSums, centred_sums
from fitcore.text import tr
from fitcore.text.errors import DataError
from fitcore.text.rounding import round_to, round_within

# Further from zero than this many standard deviations, a float cannot hold a line's intercept.
_FAR = 1e9
_SAMPLE = 400


@dataclass(frozen=True)
class BestGuess:
    """The least total, and values that reach it with no more digits than that takes."""

    values: tuple[float, ...]
    cost: float


@dataclass(frozen=True, eq=False)
class Guessing:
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
    best: BestGuess | None
    origin: float | None = None
    remark: str = ""

    @property
    def x(self) -> Array:
        return _only_x(self.points)

    @quiet
    def total(self, guess: Sequence[float]) -> float:
        """What the guess scores over every point."""
        values = dict(zip(self.names, guess, strict=True))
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
        curve = Curve(self.tree, dict(zip(self.names, self.best.values, strict=True)))
        x, y = _sample(self.points)
        return make_sliders(curve, {self.variable: x}, y, level)

    def descend_from(
        self, guess: Sequence[float], rate: float
    ) -> tuple[Descent, list[tuple[float, ...]]]:
        """Gradient descent from a straight guess, and each of its steps as a guess in few digits.

        A descent that converges ends on the best line as that is written, since the two then
        differ by less than the rounding.
        """
        ends, run = {"x": _ends(self.x)}, self.sums.x - (self.origin or 0.0)
        path = descend(self.sums, guess[0], guess[1] + guess[0] * run, rate)
        lines = (Curve(self.tree, {"a": a, "b": height - a * run}) for a, height in path.steps)
        guesses = [_shorten(line, ends, 2e-4 * self.sums.y_scale) for line in lines]
        if path.outcome == "converged" and self.best and tuple(guess) != self.best.values:
            guesses[-1:] = [self.best.values]
        return path, guesses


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
def _shorten(curve: Curve, x: Mapping[str, Array], allowed: float) -> tuple[float, ...]:
    """The parameters with the fewest digits that move the curve by no more than `allowed`."""
    exact = evaluate(curve.tree, {**x, **curve.params})
    allowed += 4e-16 * float(np.abs(exact).max())

    def holds(values: Mapping[str, float]) -> bool:
        return bool(np.all(np.abs(evaluate(curve.tree, {**x, **values}) - exact) <= allowed))

    values = dict(curve.params)
    for name in values:
        if holds(values | {name: 0.0}):
            values[name] = 0.0
    tries = ({name: round_to(v, digits) for name, v in values.items()} for digits in range(4, 17))
    return tuple(next(filter(holds, tries), values).values())


def guess_line(
    points: Points, measure: Measure = "vertical", origin: float | None = None
) -> Guessing:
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
        return Guessing(tree, ("a", "b"), "x", points, measure, sums, None, origin, str(error))
    # At its minimum a sum of squares is flat, and so forgives more rounding than a sum of lengths.
    allowed = math.sqrt(sums.sse / sums.weight) * (1e-7 if measure == "absolute" else 1e-4)
    curve = Curve(tree, {"a": line.slope, "b": line.at(origin)})
    best = BestGuess(_shorten(curve, {"x": _ends(x)}, allowed), line.cost)
    return Guessing(tree, ("a", "b"), "x", points, measure, sums, best, origin)


def guess_curve(fit: Fit) -> Guessing:
    """Any fitted model, in the form that is safe to evaluate."""
    points, curve = fit.points, fit.curve
    sums = centred_sums(_only_x(points), points.y, points.weights)
    variable = next(iter(fit.model.predictors), "")
    allowed = 1e-4 * math.sqrt(fit.chi2 / sums.weight)
    best = BestGuess(_shorten(curve, {variable: _sample(points)[0]}, allowed), fit.chi2)
    remark = " ".join(finding.text for finding in fit.findings[:1])
    names = tuple(curve.params)
    return Guessing(curve.tree, names, variable, points, "vertical", sums, best, None, remark)
