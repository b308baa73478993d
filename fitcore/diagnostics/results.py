"""The parameters as a lab report writes them: `slope = 0.90 ± 0.17`."""

import math
import re
from dataclasses import dataclass, field, replace

import numpy as np

from fitcore.arrays import quiet
from fitcore.diagnostics.tables import parameter_note
from fitcore.fitting.distributions import critical_value
from fitcore.fitting.model import Model
from fitcore.fitting.result import Fit
from fitcore.formula import Node, derivative, evaluate, simplify, symbol
from fitcore.text.prefixes import with_prefix
from fitcore.text.rounding import DASH, format_number, with_uncertainty
from fitcore.text.translation import tr


@dataclass(frozen=True)
class Quantity:
    """A value and its standard error.

    `formula` gives it in terms of the parameters, and is empty for a slope or an intercept that
    is worked out from several. `tree` is that formula as it was understood.
    """

    name: str
    formula: str
    value: float
    error: float
    unit: str = ""
    note: str = ""
    tree: Node | None = field(default=None, repr=False, compare=False)

    @property
    def title(self) -> str:
        """The name as it is shown. Formulas use `name`, which is the same in every language."""
        return {"slope": tr("slope"), "intercept": tr("intercept")}.get(self.name, self.name)

    @property
    def text(self) -> str:
        """`9.81 ± 0.02 m/s²`, or `23.8 ± 2.5 nM` for a value of 2.38e-8 M."""
        shown = self._prefixed()[1]
        unit = tr("per {unit}", unit=shown.unit[2:]) if shown.unit.startswith("1/") else shown.unit
        number = with_uncertainty(shown.value, shown.error)
        return f"{number} {unit}".rstrip() if math.isfinite(self.value) else number

    def span(self, lower: float, upper: float) -> str:
        """Limits, rounded as the value is and in the unit that `text` has: `9.76 to 9.86`."""
        if math.isnan(lower) or math.isnan(upper):
            return DASH
        factor, shown = self._prefixed()
        ends = tr(
            "{low} to {high}", low=shown._limit(lower * factor), high=shown._limit(upper * factor)
        )
        return ends if shown.unit == self.unit else f"{ends} {shown.unit}"

    def _prefixed(self) -> tuple[float, "Quantity"]:
        size = max(abs(self.value), self.error if self.error < math.inf else 0)
        factor, unit = with_prefix(size, self.unit)
        return factor, replace(
            self, value=self.value * factor, error=self.error * factor, unit=unit
        )

    def _limit(self, end: float) -> str:
        if not (math.isfinite(end) and 0 < self.error < math.inf):
            return format_number(end)
        # A profile's limit may lie far beyond what the standard error suggests.
        rough = max(self.error, abs(end - self.value) / 20)
        return re.sub(r"^\(| ± [\d.]+\)?", "", with_uncertainty(end, rough))

    def __str__(self) -> str:
        return f"{self.title} = {self.text}"


def line_parts(model: Model) -> dict[str, Node]:
    """The slope and any intercept in terms of the parameters; empty unless it is a line."""
    if len(model.predictors) != 1:
        return {}
    (x,) = model.predictors
    slope = derivative(model.tree, x)
    if x in slope.names:
        return {}
    parts = {"slope": slope, "intercept": simplify(model.tree, {x: 0.0})}
    return {name: tree for name, tree in parts.items() if tree.names}


def lab_results(fit: Fit) -> list[Quantity]:
    """Each parameter with its standard error, as a lab report writes it.

    Parameters
    ----------
    fit
        Any fit.

    Returns
    -------
    list of Quantity
        Each prints rounded to its error. A straight line leads with its slope and intercept.

    Examples
    --------
    >>> print(lab_results(fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10]))[0])
    slope = 1.40 ± 0.65
    """
    parts = line_parts(fit.model)
    if any(name in fit.params and tree.name != name for name, tree in parts.items()):
        parts = {}  # The formula uses these words for something else.
    results = [worked_out(fit, name, tree) for name, tree in parts.items()]
    named = {result.formula for result in results}
    return results + [_parameter(fit, name, name) for name in fit.params if name not in named]


def _parameter(fit: Fit, name: str, own: str) -> Quantity:
    error = 0.0 if math.isnan(fit.tvalues[own]) and fit.stderr[own] >= 0 else fit.stderr[own]
    return Quantity(name, own, fit.params[own], error, "", parameter_note(fit, own), symbol(own))


@quiet
def worked_out(fit: Fit, name: str, tree: Node) -> Quantity:
    """A formula of the parameters, with its error to first order."""
    if tree.op == "name":
        return _parameter(fit, name, tree.name)
    used = dict(zip(fit.params, fit.covariance_root, strict=True))
    spread = sum(evaluate(derivative(tree, own), fit.params) * used[own] for own in tree.names)
    notes = [parameter_note(fit, own) for own in sorted(tree.names)]
    error = math.nan if all(notes) else float(np.linalg.norm(spread))
    note = max(notes) if math.isnan(error) else ""
    return Quantity(name, "", float(evaluate(tree, fit.params)), error, "", note, tree)


@quiet
def limits(fit: Fit, quantity: Quantity, level: float = 0.95) -> tuple[float, float]:
    """A quantity's confidence interval, or NaN if it has no error.

    What only rises or only falls with one parameter takes its limits from that parameter's, as a
    half-life does from a rate's. Anything else has the symmetric interval of its standard error.
    """
    if not quantity.error > 0:
        return math.nan, math.nan
    tree = quantity.tree
    if tree and len(free := tree.names - fit.options.fixed.keys()) == 1:
        (name,) = free
        low, high = fit.confint(level)[name]
        if tree.op == "name":
            return low, high
        values = evaluate(tree, {**fit.params, name: np.linspace(low, high, 65)})
        if np.isfinite(values).all() and len(set(np.sign(np.diff(values)))) == 1:
            return float(values.min()), float(values.max())
    reach = critical_value(level, fit.t_dof) * quantity.error
    return quantity.value - reach, quantity.value + reach
