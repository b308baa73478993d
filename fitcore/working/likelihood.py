"""Bell curves about a line, and the product of their heights as the line turns."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fitcore.arrays import Array, Index
from fitcore.fitting.result import Fit
from fitcore.formula import latex_number
from fitcore.text.rounding import format_number
from fitcore.working.arithmetic import decimals, long_decimals
from fitcore.working.calculations import Calculation, calculate
from fitcore.working.line import line_digits, line_equation, line_sums
from fitcore.working.writing import DIGITS, Excerpt

MAX_BELLS = 12


@dataclass(frozen=True, eq=False)
class Bells:
    """A bell at each of some points: `rows` are their positions among the fitted points."""

    rows: Index
    centres: Array
    widths: Array
    heights: Array


@dataclass(frozen=True, eq=False)
class Likelihood:
    """Lines through the centre of the data, each `turn` standard errors from the best slope.

    `sigma` is the width of the bell of a point of weight one. It is `assumed` when the points
    lie on the line, and so say nothing of their scatter. `constant` is the part of ln L that no
    line changes, and `bell_rows` are the points whose bells are drawn.
    """

    fit: Fit
    sums: dict[str, Decimal]
    sigma: float
    assumed: bool
    constant: float
    bell_rows: Index

    @property
    def slope_error(self) -> float:
        return self.sigma / math.sqrt(self.sums["Sxx"])

    def slope(self, turn: Array) -> Array:
        return float(self.sums["Sxy"] / self.sums["Sxx"]) + turn * self.slope_error

    def line(self, turn: float, x: Array) -> Array:
        return self.fit.predict(x) + turn * self.slope_error * (x - float(self.sums["mx"]))

    def sse(self, turn: Array) -> Array:
        """The weighted sum of squares."""
        return (0.0 if self.fit.exact else self.fit.chi2) + (turn * self.sigma) ** 2

    def relative(self, turn: Array) -> Array:
        """The likelihood, as a share of the greatest."""
        return np.exp((self.sse(np.zeros(1)) - self.sse(turn)) / (2 * self.sigma**2))

    @long_decimals()
    def bells(self, turn: float, rows: Index | None = None) -> Bells:
        rows = self.bell_rows if rows is None else rows
        (x,) = (values[rows] for values in self.fit.x.values())
        centres = self.line(turn, x)
        widths = self.sigma / self.fit.weigh(np.ones(self.fit.n))[rows]
        # Not y less the centre, which loses digits when y is far from zero.
        arms = (decimals(x) - self.sums["mx"]).astype(float)
        misses = self.fit.residuals[rows] - turn * self.slope_error * arms
        return Bells(rows, centres, widths, normal_density(misses, np.zeros(1), widths))

    @long_decimals()
    def equation(self, turn: float) -> str:
        a = self.sums["Sxy"] / self.sums["Sxx"] + Decimal(turn * self.slope_error)
        b = self.sums["my"] - a * self.sums["mx"]
        return line_equation(a, b, line_digits(self.sums) - 2)

    @long_decimals()
    def logarithm(self, turn: float) -> Calculation:
        """ln L, from the sum of squares."""
        sse = float(self.sse(np.array(turn)))
        known = {"C": Decimal(self.constant), "S": Decimal(sse), "s": Decimal(self.sigma)}
        if self.fit.points.known_sigma:
            return calculate(r"\ln L = C - \frac{S}{2}", "C - S/2", known)
        return calculate(r"\ln L = C - \frac{S}{2\sigma^2}", "C - S/(2*s^2)", known)

    def product(self, turn: float) -> str:
        """L as the product of the heights, in LaTeX. It may be far too small for a float."""
        excerpt = Excerpt(self.fit.n, most=6, first=3)
        heights = [format_number(h, DIGITS - 1) for h in self.bells(turn, excerpt.rows).heights]
        factors = [f"({latex_number(h)})" if "e" in h else h for h in heights]
        power, rest = divmod(float(self.logarithm(turn).value) / math.log(10), 1)
        value = format_number(10 ** (power + rest)) if abs(power) < 300 else None
        result = latex_number(value or f"{10**rest:.3f}e{power:.0f}")
        return r" \times ".join(excerpt.with_gap(factors, r"\cdots")) + f" = {{{result}}}"


def normal_density(y: Array, centre: Array, width: Array) -> Array:
    """The height of the normal distribution."""
    return np.asarray(np.exp(-(((y - centre) / width) ** 2) / 2) / (width * math.sqrt(2 * math.pi)))


@long_decimals()
def by_likelihood(fit: Fit) -> Likelihood:
    """`fit` is of 'line'. With no error bars, the bells get the width that is most likely."""
    sums, points = line_sums(fit), fit.points
    assumed = (fit.exact or not fit.dof) and not points.known_sigma
    sigma = 1.0 if points.known_sigma else math.sqrt(fit.chi2 / fit.n)
    if assumed:
        level = abs(points.y[0]) or 1.0
        sigma = (math.sqrt(fit.tss / fit.n) or level * math.sqrt(sums["n"] / fit.n)) / 5
    logs = 0.0 if points.weights is None else float(np.log(points.weights).sum())
    constant = logs / 2 - fit.n * math.log(sigma * math.sqrt(2 * math.pi))
    return Likelihood(fit, sums, sigma, assumed, constant, _spread_out(*fit.x.values()))


def _spread_out(x: Array) -> Index:
    """Every point, or among many the nearest to each of some evenly spaced places."""
    if len(x) <= MAX_BELLS:
        return np.arange(len(x))
    places = np.linspace(x.min(), x.max(), MAX_BELLS - 3)
    return np.unique([np.abs(x - place).argmin() for place in places])
