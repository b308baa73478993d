"""A true curve: a formula in x, and the true value of each of its parameters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.diagnostics.results import line_parts
from fitcore.fitting.catalogue import lookup
from fitcore.fitting.model import MAX_PARAMETERS, Model, VariableError, make_model, read_formula
from fitcore.formula import (
    Node,
    derivative,
    evaluate,
    parse,
    simplify,
    substitute,
    symbol,
    to_latex,
    to_text,
)
from fitcore.formula.tree import terms
from fitcore.solvers.structure import is_linear
from fitcore.text import FormulaError, tr

_NAMES = [*"abcdfghkmpqrsuvw", *(f"c{i}" for i in range(1, MAX_PARAMETERS))][:MAX_PARAMETERS]
# Values that give each catalogue model its usual shape for x from 0 to 10.
_TYPICAL = {"a": 5, "b": 0.3, "d": -0.8, "k": 0.8, "w": 1.5, "mu": 5, "x0": 5, "L": 10}
_TYPICAL |= {"Vmax": 10, "Km": 2, "end": 10, "EC50": 3, "hill": 2, "eta": 0.5}
# A number as `to_text` writes one, with the start of a power if it is an exponent.
_NUMBER = re.compile(r"(\^\(?-?)?(?<![\w.])(\d[\d.]*(?:e-?\d+)?)(?![\d.e])")


class Preset(NamedTuple):
    formula: str
    values: Mapping[str, float]
    points: int = 100
    noise: float = 1.0
    low: float = 0.0
    high: float = 10.0


PRESETS = {
    "noisy-line": Preset("a + b*x", {"a": 2, "b": 0.8}, 15, 1.5),
    "steep-line": Preset("a + b*x", {"a": 1, "b": 10}),
    "parabola": Preset("a + b*x + c*x^2", {"a": 1, "b": 0.1, "c": 10}),
    "wave": Preset("a*sin(w*x)", {"a": 3, "w": 0.7}, 16, 0.8),
    "decay": Preset("a*exp(-k*x) + c", {"a": 10, "k": 0.5, "c": 2}, 30, 0.6),
    "enzyme": Preset("Vmax*x/(Km + x)", {"Vmax": 10, "Km": 2}, 12, 0.7, 0.5),
}


@dataclass(frozen=True, eq=False)
class Truth:
    model: Model
    values: dict[str, float]

    def __call__(self, x: Array) -> Array:
        return evaluate(self.model.tree, {"x": x, **self.values})

    @property
    def line_parts(self) -> dict[str, str]:
        """For a straight line, which parameter is the "slope" and which the "intercept"."""
        found = {tree.name: part for part, tree in line_parts(self.model).items()}
        return found if found.keys() == self.values.keys() and "slope" in found.values() else {}

    @property
    def text(self) -> str:
        return to_text(substitute(self.model.tree, self.values))

    @property
    def latex(self) -> str:
        return "y = " + to_latex(simplify(self.model.tree, self.values))


def read_truth(
    text: str, values: Mapping[str, float] | None = None, span: tuple[float, float] = (0, 10)
) -> Truth:
    """A formula or a catalogue name. A parameter that `values` lacks gets a typical value.

    In a formula with numbers only, such as `1 + 10x`, the numbers become the parameters, except
    whole powers and any that points within `span` could not tell from the others.

    Parameters
    ----------
    text
        The formula, or the name of a model.
    values
        The true value of each parameter.
    span
        The ends of the range of x.

    Returns
    -------
    Truth

    Examples
    --------
    >>> read_truth("1 + 10x").values
    {'a': 1.0, 'b': 10.0}
    """
    entry = lookup(text)
    text = entry.formula if entry else text
    formula, variables = read_formula(text, ["x"])
    tree = substitute(formula.tree, dict.fromkeys(variables, symbol("x")))
    if tree is not formula.tree:
        text = to_text(tree)
    if tree.names <= {"x"}:
        tree, values = _with_parameters(tree, span)
        text = to_text(tree)
    try:
        model = make_model(text)
    except VariableError:
        raise FormulaError(
            tr("The formula has no x. Write x for the variable, as in 1 + 10x.")
        ) from None
    given = {**_TYPICAL, **_typical_peaks(model), **(values or {})}
    return Truth(model, {name: float(given.get(name, 1)) for name in model.params})


def _typical_peaks(model: Model) -> dict[str, float]:
    """Peaks that stand apart, evenly spaced from 0 to 10."""
    count = sum(bool(re.fullmatch(r"mu\d", name)) for name in model.params)
    gap = 10 / (count + 1)
    values: dict[str, float] = {}
    for i in range(1, count + 1):
        values |= {f"a{i}": 20 - i, f"mu{i}": round(i * gap, 1), f"s{i}": round(gap / 6, 2)}
    return values


def _with_parameters(tree: Node, span: tuple[float, float]) -> tuple[Node, dict[str, float]]:
    """The formula with letters in the place of its numbers, and the value of each letter."""
    text = _with_coefficients(tree)
    values: dict[str, float] = {}
    at = 0
    while len(values) < MAX_PARAMETERS and (match := _NUMBER.search(text, at)):
        at, name, value = match.end(), _NAMES[len(values)], float(match[2])
        if match[1] and value.is_integer():
            continue
        trial = text[: match.start(2)] + name + text[at:]
        if _determined(parse(trial).tree, values | {name: value}, span):
            text, values[name], at = trial, value, match.start(2) + len(name)
    return (parse(text).tree, values) if values else (parse(f"a*({text})").tree, {"a": 1.0})


def _with_coefficients(tree: Node) -> str:
    """The formula's text, with a 1 before each term that has no number to stand for its size."""
    text, at = to_text(tree), 0
    for term in terms(tree):
        own = to_text(term).removeprefix("-")
        at = max(text.find(own, at), at)
        factor, sized = term, False
        while factor.op in ("*", "/", "neg"):
            sized |= factor.args[-1].op == "number"
            factor = factor.args[0]
        if not sized and factor.op != "number" and text.startswith(own, at):
            text, at = f"{text[:at]}1*{text[at:]}", at + 2
        at += len(own)
    return text


@quiet
def _determined(tree: Node, values: Mapping[str, float], span: tuple[float, float]) -> bool:
    """Whether no parameter's effect on the curve can be undone by the others."""
    if is_linear(tree, frozenset(values)):
        span = (0.1, 2.1)  # Far from zero, rounding would make the powers of x look alike.
    # Steps of the golden ratio cover the span evenly, and keep time with no wave.
    x = span[0] + (span[1] - span[0]) * (np.arange(1, 201) * 0.6180339887 % 1)
    slopes = np.array([evaluate(derivative(tree, name), {"x": x, **values}) for name in values])
    slopes = slopes[:, np.isfinite(slopes).all(axis=0)]
    if not slopes.size:
        return True
    sizes = np.abs(slopes).max(axis=1, keepdims=True)
    return bool(np.linalg.matrix_rank(slopes / np.where(sizes, sizes, 1)) == len(values))
