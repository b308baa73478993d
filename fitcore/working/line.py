"""The straight line worked out twice: from a table of deviations, and by calculus."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fitcore.fitting.result import Fit
from fitcore.formula import symbol
from fitcore.formula.tree import ONE, ZERO
from fitcore.text import tr, tr_in, tr_n
from fitcore.text.errors import FitError
from fitcore.working.exact import (
    DIGITS,
    Calculation,
    decimals,
    filled,
    precise,
    rounded,
    step,
    typeset,
    write_column,
)
from fitcore.working.notation import line_notation
from fitcore.working.refusals import refuse_unworkable
from fitcore.working.sums import cross_products, design, shown_rows, weights_of

SHORT_TABLE = 25
_FIRST_ROWS, _LAST_ROWS = 8, 2


@dataclass(frozen=True)
class HandWorking:
    """The table's `heads` are LaTeX; each of its `rows` starts with a label, and the last sums.

    Where rows are hidden, one row holds their subtotal. `r` is the correlation coefficient. It and
    `r2` are None if y is constant.
    """

    heads: list[str]
    rows: list[list[str]]
    x_mean: Calculation
    y_mean: Calculation
    slope: Calculation
    intercept: Calculation
    least: Calculation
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
    least: Calculation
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
    return f"{line_notation().best_y} = " + filled(formula, {"a": a, "b": b}, digits)


@precise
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
        return step(rule, f"{name}/n", sums, DIGITS + (max(lost + 1, 0) if sums[name] else 0))

    notation = line_notation()
    slope, intercept = notation.best_slope, notation.best_intercept
    a = step(slope + r" = \frac{S_{xy}}{S_{xx}}", "Sxy/Sxx", sums, digits)
    sums["a"] = a.value
    b = step(rf"{intercept} = \bar y - {slope}\,\bar x", "my - a*mx", sums, digits)
    least = step(rf"S = S_{{yy}} - {slope}\,S_{{xy}}", "Syy - a*Sxy", sums)
    sums["S"] = least.value
    r = r2 = None
    if rounded(sums["Syy"]):
        r = step(r"r = \frac{S_{xy}}{\sqrt{S_{xx}\,S_{yy}}}", "Sxy/sqrt(Sxx*Syy)", sums)
        r2 = step(r"R^2 = 1 - \frac{S}{S_{yy}}", "1 - S/Syy", sums)
    heads, rows = _table(fit, sums, most_rows)
    equation = line_equation(a.value, b.value, digits)
    return HandWorking(heads, rows, mean("x"), mean("y"), a, b, least, r, r2, equation)


def _table(fit: Fit, sums: dict[str, Decimal], most: int) -> tuple[list[str], list[list[str]]]:
    rows = shown_rows(fit.n, max(most, _FIRST_ROWS + _LAST_ROWS + 1), _FIRST_ROWS, _LAST_ROWS)
    (x, _, y), w = design(fit, rows).T, weights_of(fit, rows)
    dx, dy = x - sums["mx"], y - sums["my"]
    weighted, hidden = fit.points.weights is not None, fit.n - len(rows)
    by = "w" if weighted else ""
    # With weights, x and y are not what is summed: their products with w are.
    own = [] if not weighted else [("w", w, "n"), ("wx", w * x, "x"), ("wy", w * y, "y")]
    columns = [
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
    cells = [
        [
            *labels,
            tr_n("{n:,} more row", "{n:,} more rows", hidden),
            tr_in("the last row of a table", "Sum"),
        ]
    ]
    for head, values, total in columns:
        unit = units.get(head, np.median(np.abs(values)) or None)
        if total is None:
            cells.append([*write_column(values, unit), "⋮", ""])
        else:
            cells.append(write_column([*values, sums[total] - values.sum(), sums[total]], unit))
    *body, rest, totals = map(list, zip(*cells, strict=True))
    body[_FIRST_ROWS:_FIRST_ROWS] = [rest] if hidden else []
    return [head for head, _, _ in columns], [*body, totals]


@precise
def by_calculus(fit: Fit) -> CalculusWorking:
    """The sum of squares in a and b, its derivatives, and their zero. `fit` is of 'line'."""
    sums, notation = line_sums(fit), line_notation()
    digits, shown = line_digits(sums), DIGITS
    while True:  # One number of digits for every line, so that a sum looks the same throughout.
        a = step(notation.best_slope, "(n*xy - x*y)/(n*xx - x^2)", sums, digits, shown)
        b = step(notation.best_intercept, "(y - x*a)/n", sums | {"a": a.value}, digits, shown)
        least = step("S", "yy - xy*a - y*b", sums | {"a": a.value, "b": b.value}, DIGITS, shown)
        if a.digits == b.digits == least.digits:
            break
        shown = max(a.digits, b.digits, least.digits)
    shown = a.digits
    given = {name: rounded(sums[name], shown) for name in ("n", "x", "y", "xx", "xy", "yy")}
    given |= {f"{name}2": 2 * value for name, value in given.items()}

    def written(formula: str) -> str:
        return filled(formula, given, shown + 1, notation.letters)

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
        least=least,
        equation=line_equation(a.value, b.value, digits),
    )


def _squares(fit: Fit, letters: dict[str, str]) -> str:
    """The squared residuals, one by one."""
    rows = shown_rows(fit.n, 6, 3, 1)
    terms = []
    for (x, _, y), w in zip(design(fit, rows), weights_of(fit, rows), strict=True):
        weight = "" if fit.points.weights is None else typeset(w) + r"\,"
        residual = filled("y - x*a - b", {"x": x, "y": y}, 14, letters)
        terms.append(f"{weight}{{({residual})}}^2")
    terms[3:3] = [r"\cdots"] if len(rows) < fit.n else []
    return " + ".join(terms)
