"""Data sets to start from, each with what it teaches and where it comes from."""

from dataclasses import dataclass
from importlib.resources import files

from fitcore.errors import ReadError
from fitcore.reading import Table, parse_table


@dataclass(frozen=True)
class Example:
    """A data set, its suggested columns and models. `predictors` are those beyond `x`."""

    name: str
    title: str
    teaches: str
    source: str
    x: str
    y: str
    models: tuple[str, ...]
    predictors: tuple[str, ...] = ()
    sigma: str | None = None
    group: str | None = None


_EXAMPLES = (
    Example(
        "ten-points",
        "Ten points",
        "More parameters always shrink the squares, but do not always predict better.",
        "Zhang Dan's least-squares tutorial (blog.fens.me/r-lsm-regression).",
        "x",
        "y",
        (
            "line",
            "quadratic",
            "cubic",
            "exponential with offset",
            "reciprocal",
            "a*x^3 + b*x^5 + c*x^7 + d*x^9 + e*x^11",
        ),
    ),
    Example(
        "four-points",
        "Four points",
        "Small enough to work by hand: the best line is y = 1.4x + 3.5.",
        "Wikipedia's article on linear least squares.",
        "x",
        "y",
        ("line", "proportional", "quadratic"),
    ),
    Example(
        "heights-weights",
        "Heights and weights",
        "Swap x and y and the best line changes, because the squares are measured along y.",
        "A Chinese high-school textbook.",
        "Weight (kg)",
        "Height (cm)",
        ("line", "mean"),
    ),
)
EXAMPLES = {example.name: example for example in _EXAMPLES}


def load_example(name: str) -> Table:
    """The example's table, fresh at each call."""
    if name not in EXAMPLES:
        raise ReadError(f"There is no example '{name}'. Choose from: {', '.join(EXAMPLES)}.")
    return parse_table(files(__name__).joinpath(f"{name}.csv").read_text("utf-8"))
