"""The straight line worked out twice: from a table of deviations, and by calculus."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fitcore.fitting.result import Fit
from fitcore.formula import symbol
from fitcore.formula.tree import ONE, ZERO
from fitcore.text import FitError, tr, tr_in, tr_n
from fitcore.working.arithmetic import decimals, long_decimals
from fitcore.working.calculations import Calculation, calculate
from fitcore.working.notation import line_notation
from fitcore.working.refusals import refuse_unworkable
from fitcore.working.sums import cross_products, design, weights_of
from fitcore.working.writing import DIGITS, Excerpt, rounded, substituted, typeset, write_column

SHORT_TABLE = 25


@dataclass(frozen=True)
class HandWorking:
    """The table's `heads` are LaTeX; each of its `rows` starts with a label, and the last sums.

    Where rows are hidden, one row holds their subtotal. `sse` is the sum of squared residuals, and
    `r` the correlation coefficient. `r` and `r2` are None if y is constant.
    """

    heads: list[str]
    rows: list[list[str]]
    x_mean: Calculation
    y_mean: Calculation
    slope: Calculation
    intercept: Calculation
    sse: Calculation
    r: Calculation | None
    r2: Calculation | None
    equation: str


@dataclass(frozen=True)
class CalculusWorking:
    """All in LaTeX. `sums` are the totals that the coefficients are made of."""

    squares: str
    sums: list[str]
    expanded: str
    derivatives: tuple[str, str]
    equations: tuple[str, str]
    slope: Calculation
    intercept: Calculation
    sse: Calculation
    equation: str


def line_sums(fit: Fit) -> dict[str, Decimal]:
    """A straight line's weighted sums: `n`, `x`, `xy`..., the means, and `Sxy`... about them.

    `vx` and `vy` are the variances that decide how many digits to show.
    """
    split = fit.separation
    wanted = (*map(symbol, fit.x), ONE)
    if split.nonlinear or split.columns != wanted or len(wanted) != 2 or split.offset is not ZERO:
        raise FitError(tr("This working is for the straight line a*x + b. Fit 'line' for it."))
    refuse_unworkable(fit)
    (xx, x, xy), (_, n, y), (_, _, yy) = cross_products(fit)
    if not np.ptp(fit.points.y):  # Many points are added in floats, which leaves a trace of slope.
        (level,) = decimals(fit.points.y[:1])
        y, xy, yy = level * n, level * x, level * level * n
    sums = {"n": n, "x": x, "y": y, "xx": xx, "xy": xy, "yy": yy, "mx": x / n, "my": y / n}
    sums |= {"Sxx": xx - x * x / n, "Sxy": xy - x * y / n, "Syy": yy - y * y / n}
    return sums | {"vx": abs(sums["Sxx"]) / n, "vy": abs(sums["Syy"]) / n}


def line_digits(sums: dict[str, Decimal]) -> int:
    """Digits that a and b need to draw the line: more when they cancel, as with years for x."""
    spread = sums["vy"].sqrt()
    size = abs(sums["my"]) + abs(sums["Sxy"] / sums["Sxx"] * sums["mx"])
    return max(DIGITS, (size / spread).adjusted() + 5) if rounded(spread**2) else DIGITS + 6


def line_equation(a: Decimal, b: Decimal, digits: int) -> str:
    """In LaTeX, with no term that is zero."""
    formula = "b" if not rounded(a) else "a*x + b" if rounded(b) else "a*x"
    return f"{line_notation().best_y} = " + substituted(formula, {"a": a, "b": b}, digits)


@long_decimals()
def by_hand(fit: Fit, most_rows: int = SHORT_TABLE) -> HandWorking:
    """A straight line by hand: a table of deviations, then the slope, the intercept, r and R².

    Parameters
    ----------
    fit
        A fit of 'line' by ordinary or weighted least squares.
    most_rows
        A longer table shows its first and last rows, and a subtotal of the rest.

    Returns
    -------
    HandWorking

    Examples
    --------
    >>> import fitcore as fc
    >>> by_hand(fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])).slope.result
    '1.4'
    """
    sums = line_sums(fit)
    digits = line_digits(sums)
    w, n = ("", "n") if fit.points.weights is None else ("w", r"\sum w")

    def mean(name: str) -> Calculation:
        # Enough digits that the deviations from it come out as the table has them.
        spread = sums[f"v{name}"].sqrt()
        lost = (sums[f"m{name}"] / spread).adjusted() if rounded(spread**2) else 6
        rule = rf"\bar {name} = \frac{{\sum {w} {name}}}{{{n}}}"
        return calculate(rule, f"{name}/n", sums, DIGITS + (max(lost + 1, 0) if sums[name] else 0))

    notation = line_notation()
    slope, intercept = notation.best_slope, notation.best_intercept
    a = calculate(slope + r" = \frac{S_{xy}}{S_{xx}}", "Sxy/Sxx", sums, digits)
    sums["a"] = a.value
    b = calculate(rf"{intercept} = \bar y - {slope}\,\bar x", "my - a*mx", sums, digits)
    sse = calculate(rf"S = S_{{yy}} - {slope}\,S_{{xy}}", "Syy - a*Sxy", sums)
    sums["S"] = sse.value
    r = r2 = None
    if rounded(sums["Syy"]):
        r = calculate(r"r = \frac{S_{xy}}{\sqrt{S_{xx}\,S_{yy}}}", "Sxy/sqrt(Sxx*Syy)", sums)
        r2 = calculate(r"R^2 = 1 - \frac{S}{S_{yy}}", "1 - S/Syy", sums)
    heads, rows = _table(fit, sums, most_rows)
    equation = line_equation(a.value, b.value, digits)
    return HandWorking(heads, rows, mean("x"), mean("y"), a, b, sse, r, r2, equation)


def _table(fit: Fit, sums: dict[str, Decimal], most: int) -> tuple[list[str], list[list[str]]]:
    excerpt = Excerpt(fit.n, most=max(most, 11), first=8, last=2)
    rows = excerpt.rows
    (x, _, y), w = design(fit, rows).T, weights_of(fit, rows)
    dx, dy = x - sums["mx"], y - sums["my"]
    weighted = fit.points.weights is not None
    by = "w" if weighted else ""
    # With weights, x and y are not what is summed: their products with w are.
    own = [("w", w, "n"), ("wx", w * x, "x"), ("wy", w * y, "y")] if weighted else []
    columns = [  # Each has its head, its values, and the name in `sums` of any total.
        ("x", x, None if weighted else "x"),
        ("y", y, None if weighted else "y"),
        *own,
        (r"x - \bar x", dx, None),
        (r"y - \bar y", dy, None),
        (rf"{by}(x - \bar x)^2", w * dx * dx, "Sxx"),
        (rf"{by}(x - \bar x)(y - \bar y)", w * dx * dy, "Sxy"),
        (rf"{by}(y - \bar y)^2", w * dy * dy, "Syy"),
    ]
    # x and y go to the place that their deviations do, which may be their sixteenth digit.
    units = {name: max(map(abs, part)) for name, part in (("x", dx), ("y", dy))}
    labels = [f"{row + 1:,}" for row in fit.points.rows[rows].tolist()]
    others = tr_n("{n:,} more row", "{n:,} more rows", excerpt.hidden)
    cells = [[*labels, others, tr_in("the last row of a table", "Sum")]]
    for head, values, total in columns:
        unit = units.get(head, np.median(np.abs(values)) or None)
        if total is None:
            cells.append([*write_column(values, unit), "⋮", ""])
        else:
            cells.append(write_column([*values, sums[total] - values.sum(), sums[total]], unit))
    *body, rest, totals = map(list, zip(*cells, strict=True))
    return [head for head, _, _ in columns], [*excerpt.with_gap(body, rest), totals]


@long_decimals()
def by_calculus(fit: Fit) -> CalculusWorking:
    """The sum of squares in a and b, its derivatives, and their zero. `fit` is of 'line'."""
    sums, notation = line_sums(fit), line_notation()
    digits, shown = line_digits(sums), DIGITS
    while True:  # One number of digits for every line, so that a sum looks the same throughout.
        a = calculate(notation.best_slope, "(n*xy - x*y)/(n*xx - x^2)", sums, digits, shown)
        b = calculate(notation.best_intercept, "(y - x*a)/n", sums | {"a": a.value}, digits, shown)
        sse = calculate("S", "yy - xy*a - y*b", sums | {"a": a.value, "b": b.value}, DIGITS, shown)
        if a.digits == b.digits == sse.digits:
            break
        shown = max(a.digits, b.digits, sse.digits)
    shown = a.digits
    given = {name: rounded(sums[name], shown) for name in ("n", "x", "y", "xx", "xy", "yy")}
    given |= {f"{name}2": 2 * value for name, value in given.items()}

    def written(formula: str) -> str:
        return substituted(formula, given, shown + 1, notation.letters)

    w = "" if fit.points.weights is None else "w"
    names = {"n": r"\sum w" if w else "n"}
    for name, term in ("x", "x"), ("y", "y"), ("xx", "x^2"), ("xy", "xy"), ("yy", "y^2"):
        names[name] = rf"\sum {w}{term}"
    return CalculusWorking(
        squares=_squares(fit, notation.letters),
        sums=[f"{label} = {typeset(sums[name], shown)}" for name, label in names.items()],
        expanded=written("xx*a^2 + x2*a*b + n*b^2 - xy2*a - y2*b + yy"),
        derivatives=(written("xx2*a + x2*b - xy2"), written("x2*a + n2*b - y2")),
        equations=(
            f"{written('xx*a + x*b')} = {written('xy')}",
            f"{written('x*a + n*b')} = {written('y')}",
        ),
        slope=a,
        intercept=b,
        sse=sse,
        equation=line_equation(a.value, b.value, digits),
    )


def _squares(fit: Fit, letters: dict[str, str]) -> str:
    """The squared residuals, one by one."""
    excerpt = Excerpt(fit.n, most=6, first=3)
    terms = []
    for (x, _, y), w in zip(design(fit, excerpt.rows), weights_of(fit, excerpt.rows), strict=True):
        weight = "" if fit.points.weights is None else typeset(w) + r"\,"
        residual = substituted("y - x*a - b", {"x": x, "y": y}, 14, letters)
        terms.append(f"{weight}{{({residual})}}^2")
    return " + ".join(excerpt.with_gap(terms, r"\cdots"))
