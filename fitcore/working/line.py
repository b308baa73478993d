"""The straight line worked out twice: from a table of deviations, and by calculus."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from fitcore.fitting.result import Fit
from fitcore.formula import symbol
from fitcore.formula.tree import ONE, ZERO
from fitcore.solvers.structure import separate
from fitcore.text.errors import FitError
from fitcore.working.exact import (
    DIGITS,
    Step,
    decimals,
    filled,
    precise,
    rounded,
    step,
    typeset,
    write_column,
)
from fitcore.working.sums import cross_products, design, shown_rows, weights_of

SHORT_TABLE = 25
_FIRST_ROWS, _LAST_ROWS = 8, 2


@dataclass(frozen=True)
class HandWorking:
    """The table's `heads` are LaTeX; each of its `rows` starts with a label, and the last sums.

    Where rows are hidden, one row holds their subtotal. `r2` is None if y is constant.
    """

    heads: list[str]
    rows: list[list[str]]
    x_mean: Step
    y_mean: Step
    slope: Step
    intercept: Step
    least: Step
    r2: Step | None
    equation: str


@dataclass(frozen=True)
class CalculusWorking:
    """All in LaTeX. `sums` are the totals that the coefficients are made of."""

    squares: str
    sums: list[str]
    expanded: str
    derivatives: tuple[str, str]
    equations: tuple[str, str]
    slope: Step
    intercept: Step
    least: Step
    equation: str


def line_sums(fit: Fit) -> dict[str, Decimal]:
    """A straight line's weighted sums: `n`, `x`, `xy`..., the means, and `Sxy`... about them.

    `vx` and `vy` are the variances that decide how many digits to show.
    """
    split = separate(fit.problem.tree, fit.problem.free)
    wanted = (*map(symbol, fit.problem.x), ONE)
    if split.nonlinear or split.columns != wanted or len(wanted) != 2 or split.offset is not ZERO:
        raise FitError("This working is for the straight line a*x + b. Fit 'line' for it.")
    (xx, x, xy), (_, n, y), (_, _, yy) = cross_products(fit)
    if not np.ptp(fit.points.y):  # Many points are added in floats, which leaves a trace of slope.
        (level,) = decimals(fit.points.y[:1])
        y, xy, yy = level * n, level * x, level * level * n
    sums = {"n": n, "x": x, "y": y, "xx": xx, "xy": xy, "yy": yy, "mx": x / n, "my": y / n}
    sums |= {"Sxx": xx - x * x / n, "Sxy": xy - x * y / n, "Syy": yy - y * y / n}
    for name, values in zip("xy", (*fit.problem.x.values(), fit.points.y), strict=True):
        # A pin takes nearly all the weight, which would make the points seem to have no spread.
        plain = Decimal(np.var(values - values[0])) if fit.problem.stiff else None
        sums[f"v{name}"] = abs(sums[f"S{name}{name}"]) / n if plain is None else plain
    return sums


def line_digits(sums: dict[str, Decimal]) -> int:
    """Digits that a and b need to draw the line: more when they cancel, as with years for x."""
    spread = sums["vy"].sqrt()
    size = abs(sums["my"]) + abs(sums["Sxy"] / sums["Sxx"] * sums["mx"])
    return max(DIGITS, (size / spread).adjusted() + 5) if rounded(spread**2) else DIGITS + 6


def _equation(a: Step, b: Step, digits: int) -> str:
    return "y = " + filled("a*x + b", {"a": a.value, "b": b.value}, digits)


@precise
def by_hand(fit: Fit, most_rows: int = SHORT_TABLE) -> HandWorking:
    """The table of deviations and products, then slope, intercept and R². `fit` is of 'line'."""
    sums = line_sums(fit)
    digits = line_digits(sums)
    w, n = ("", "n") if fit.points.weights is None else ("w", r"\sum w")

    def mean(name: str) -> Step:
        # Enough digits that the deviations from it come out as the table has them.
        spread = sums[f"v{name}"].sqrt()
        lost = (sums[f"m{name}"] / spread).adjusted() if rounded(spread**2) else 6
        rule = rf"\bar {name} = \frac{{\sum {w} {name}}}{{{n}}}"
        return step(rule, f"{name}/n", sums, DIGITS + (max(lost + 1, 0) if sums[name] else 0))

    a = step(r"a = \frac{S_{xy}}{S_{xx}}", "Sxy/Sxx", sums, digits)
    sums["a"] = a.value
    b = step(r"b = \bar y - a\,\bar x", "my - a*mx", sums, digits)
    least = step(r"S = S_{yy} - a\,S_{xy}", "Syy - a*Sxy", sums)
    sums["S"] = least.value
    r2 = step(r"R^2 = 1 - \frac{S}{S_{yy}}", "1 - S/Syy", sums) if rounded(sums["Syy"]) else None
    heads, rows = _table(fit, sums, most_rows)
    return HandWorking(heads, rows, mean("x"), mean("y"), a, b, least, r2, _equation(a, b, digits))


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
    cells = [[*labels, f"{hidden:,} more", "Sum"]]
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
    sums = line_sums(fit)
    digits, shown = line_digits(sums), DIGITS
    while True:  # One number of digits for every line, so that a sum looks the same throughout.
        a = step("a", "(n*xy - x*y)/(n*xx - x^2)", sums, digits, shown)
        b = step("b", "(y - x*a)/n", sums | {"a": a.value}, digits, shown)
        least = step("S", "yy - xy*a - y*b", sums | {"a": a.value, "b": b.value}, DIGITS, shown)
        if a.digits == b.digits == least.digits:
            break
        shown = max(a.digits, b.digits, least.digits)
    shown = a.digits
    given = {name: rounded(sums[name], shown) for name in ("n", "x", "y", "xx", "xy", "yy")}
    given |= {f"{name}2": 2 * value for name, value in given.items()}

    def written(formula: str) -> str:
        return filled(formula, given, shown + 1)

    w = "" if fit.points.weights is None else "w"
    names = {"n": r"\sum w" if w else "n"}
    for name, term in ("x", "x"), ("y", "y"), ("xx", "x^2"), ("xy", "xy"), ("yy", "y^2"):
        names[name] = rf"\sum {w}{term}"
    return CalculusWorking(
        squares=_squares(fit),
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
        equation=_equation(a, b, digits),
    )


def _squares(fit: Fit) -> str:
    """The squared residuals, one by one."""
    rows = shown_rows(fit.n, 6, 3, 1)
    terms = []
    for (x, _, y), w in zip(design(fit, rows), weights_of(fit, rows), strict=True):
        weight = "" if fit.points.weights is None else typeset(w) + r"\,"
        terms.append(f"{weight}{{({filled('y - x*a - b', {'x': x, 'y': y}, 14)})}}^2")
    terms[3:3] = [r"\cdots"] if len(rows) < fit.n else []
    return " + ".join(terms)
