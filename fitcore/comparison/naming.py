"""What to call each model in a table or a sentence."""

from collections.abc import Sequence

from fitcore.comparison.scores import Trial
from fitcore.formula import Node
from fitcore.formula.tree import ZERO
from fitcore.solvers.structure import separate

_LONG = 28
# What follows "the" in a sentence, where that is not the title and the word "model".
_NOUNS = {
    **{name: name for name in ("mean", "line", "quadratic", "cubic", "sine", "damped sine")},
    **{name: name for name in ("exponential", "exponential with offset", "double exponential")},
    **{name: name for name in ("saturating exponential", "broken line")},
    **{name: f"{name} model" for name in ("proportional", "reciprocal", "logarithmic", "logistic")},
    "square root": "square-root model",
    "power": "power law",
    "dose-response": "dose-response curve",
    "gaussian": "Gaussian",
    "lorentzian": "Lorentzian",
    "line then plateau": "line with a plateau",
    "plateau then decay": "plateau with a decay",
}


def titles(trials: Sequence[Trial]) -> dict[str, str]:
    """By name: a catalogue model's title, a description of a long polynomial, or the name."""
    return _distinct({trial.name: _title(trial) for trial in trials})


def nouns(trials: Sequence[Trial]) -> dict[str, str]:
    """By name, what follows "the" in a sentence: `line`, `power law`, `formula a/x + b`."""
    return _distinct({trial.name: _noun(trial) for trial in trials}, "model {}")


def _distinct(words: dict[str, str], otherwise: str = "{}") -> dict[str, str]:
    taken = list(words.values())
    return {n: word if taken.count(word) == 1 else otherwise.format(n) for n, word in words.items()}


def _title(trial: Trial) -> str:
    model = trial.fit.model
    if (variant := _variant(trial)) is None:
        return trial.name
    return (model.entry.title if model.entry else _describe(trial) or model.name) + variant


def _noun(trial: Trial) -> str:
    entry, text = trial.fit.model.entry, trial.fit.model.name
    if (variant := _variant(trial)) is None:
        return f"model “{trial.name}”"
    if entry is None:
        formula = f"formula {text if len(text) <= 60 else text[:59] + '…'}"
        return (_describe(trial) or formula) + variant
    if entry.family:
        peaks = entry.family.peaks
        return (f"sum of {entry.title}" if peaks else f"degree-{entry.count} polynomial") + variant
    return _NOUNS.get(entry.name, f"{entry.title} model") + variant


def _variant(trial: Trial) -> str | None:
    """What the name adds to the model's text, such as " (log y)"; None for a name of its own."""
    added = trial.name.removeprefix(trial.fit.model.name)
    return added if added != trial.name and added[:2] in ("", " (") else None


def _describe(trial: Trial) -> str | None:
    model = trial.fit.model
    if len(model.name) <= _LONG or len(model.predictors) != 1 or not model.linear:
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
