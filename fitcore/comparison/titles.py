"""What to call each model in a table or a sentence."""

from collections.abc import Sequence

from fitcore.comparison.scores import Trial
from fitcore.formula import Node
from fitcore.formula.tree import ZERO
from fitcore.solvers.structure import separate

_LONG = 28
_NOUNS = ("mean", "line", "quadratic", "cubic", "exponential", "offset", "sine", "polynomial")


def titles(trials: Sequence[Trial]) -> dict[str, str]:
    """By name: the name itself, or a description of a long typed polynomial."""
    described = {trial.name: _describe(trial) or trial.name for trial in trials}
    taken = list(described.values())
    return {name: title if taken.count(title) == 1 else name for name, title in described.items()}


def in_sentence(trial: Trial, title: str) -> str:
    """`the line`, `the power model`, `the formula a/x + b`."""
    if trial.fit.model.entry is None and title == trial.name:
        return f"the formula {title if len(title) <= 60 else title[:59] + '…'}"
    if title.startswith("polynomial "):
        return f"the degree-{title.removeprefix('polynomial ')} polynomial"
    return f"the {title}" if title.endswith((*_NOUNS, ")")) else f"the {title} model"


def _describe(trial: Trial) -> str | None:
    model = trial.fit.model
    if model.entry or len(trial.name) <= _LONG or len(model.predictors) != 1 or not model.linear:
        return None
    split = separate(model.tree, model.params)
    powers = sorted(map(_power, split.columns))
    if split.offset is not ZERO or len(powers) < 3 or powers[0] < 0:
        return None
    if powers == list(range(len(powers))):
        return f"degree-{powers[-1]} polynomial"
    parities = {power % 2 for power in powers}
    return None if len(parities) > 1 else f"{'odd' if 1 in parities else 'even'}-powers polynomial"


def _power(column: Node) -> int:
    """The whole power of the predictor that a column is, or else -1."""
    if column.op in ("number", "name"):
        return int(column.op == "name")
    plain = column.op == "^" and [arg.op for arg in column.args] == ["name", "number"]
    return int(column.args[1].value) if plain and column.args[1].value.is_integer() else -1
