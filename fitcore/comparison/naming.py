"""What to call each model in a table or a sentence."""

from collections.abc import Callable, Sequence

from fitcore.comparison.scores import Candidate
from fitcore.formula import Node
from fitcore.formula.tree import ZERO
from fitcore.solvers.structure import separate
from fitcore.text import tr, tr_later

_LONG = 28
# What follows "the" in a sentence, where that is not the title and the word "model".
_NOUNS = {
    "mean": tr_later("mean"),
    "proportional": tr_later("proportional model"),
    "line": tr_later("line"),
    "quadratic": tr_later("quadratic"),
    "cubic": tr_later("cubic"),
    "reciprocal": tr_later("reciprocal model"),
    "square root": tr_later("square-root model"),
    "logarithmic": tr_later("logarithmic model"),
    "power": tr_later("power law"),
    "exponential": tr_later("exponential"),
    "exponential with offset": tr_later("exponential with offset"),
    "double exponential": tr_later("double exponential"),
    "saturating exponential": tr_later("saturating exponential"),
    "logistic": tr_later("logistic model"),
    "dose-response": tr_later("dose-response curve"),
    "gaussian": tr_later("Gaussian"),
    "lorentzian": tr_later("Lorentzian"),
    "sine": tr_later("sine"),
    "damped sine": tr_later("damped sine"),
    "broken line": tr_later("broken line"),
    "line then plateau": tr_later("line with a plateau"),
    "plateau then decay": tr_later("plateau with a decay"),
}
# By what a model's name adds to its text, as in "line (bisquare)".
_VARIANTS = {
    " (log y)": tr_later("{model} (log y)"),
    " (bisquare)": tr_later("{model} (bisquare)"),
    **dict.fromkeys([" (squares)", " (least squares)"], tr_later("{model} (least squares)")),
    **dict.fromkeys([" (absolute)", " (least absolute)"], tr_later("{model} (least absolute)")),
}


def with_variant(words: str, variant: str) -> str:
    """The words for a model, with what its name adds to its text, such as " (log y)"."""
    return tr(_VARIANTS[variant], model=words) if variant in _VARIANTS else words + variant


def titles(candidates: Sequence[Candidate]) -> dict[str, str]:
    """By name: a catalogue model's title, a description of a long polynomial, or the name."""
    return _distinct({candidate.name: _title(candidate) for candidate in candidates}, str)


def nouns(candidates: Sequence[Candidate]) -> dict[str, str]:
    """By name, what follows "the" in a sentence: `line`, `power law`, `formula a/x + b`."""
    return _distinct({candidate.name: _noun(candidate) for candidate in candidates}, _named)


def _distinct(words: dict[str, str], otherwise: Callable[[str], str]) -> dict[str, str]:
    taken = list(words.values())
    return {n: word if taken.count(word) == 1 else otherwise(n) for n, word in words.items()}


def _named(name: str) -> str:
    return tr("model “{name}”", name=name)


def _title(candidate: Candidate) -> str:
    model = candidate.fit.model
    if (variant := _variant(candidate)) is None:
        return candidate.name
    return with_variant(
        model.entry.title if model.entry else _describe(candidate) or model.name, variant
    )


def _noun(candidate: Candidate) -> str:
    entry, text = candidate.fit.model.entry, candidate.fit.model.name
    if (variant := _variant(candidate)) is None:
        return _named(candidate.name)
    if entry is None:
        shown = text if len(text) <= 60 else text[:59] + "…"
        noun = _describe(candidate) or tr("formula {formula}", formula=shown)
    elif entry.family and entry.family.peaks:
        noun = tr("sum of {peaks}", peaks=entry.title)
    elif entry.family:
        noun = tr("degree-{degree} polynomial", degree=entry.count)
    elif entry.name in _NOUNS:
        noun = tr(_NOUNS[entry.name])
    else:
        noun = tr("{title} model", title=entry.title)
    return with_variant(noun, variant)


def _variant(candidate: Candidate) -> str | None:
    """What the name adds to the model's text, such as " (log y)"; None for a name of its own."""
    added = candidate.name.removeprefix(candidate.fit.model.name)
    return added if added != candidate.name and added[:2] in ("", " (") else None


def _describe(candidate: Candidate) -> str | None:
    model = candidate.fit.model
    if len(model.name) <= _LONG or len(model.predictors) != 1 or not model.linear:
        return None
    split = separate(model.tree, model.params)
    powers = sorted(map(_power, split.columns))
    if split.offset is not ZERO or len(powers) < 3 or powers[0] < 0:
        return None
    if powers == list(range(len(powers))):
        return tr("degree-{degree} polynomial", degree=powers[-1])
    parities = {power % 2 for power in powers}
    if len(parities) > 1:
        return None
    return tr("odd-powers polynomial") if 1 in parities else tr("even-powers polynomial")


def _power(column: Node) -> int:
    """The whole power of the predictor that a column is, or else -1."""
    if column.op in ("number", "name"):
        return int(column.op == "name")
    plain = column.op == "^" and [arg.op for arg in column.args] == ["name", "number"]
    return int(column.args[1].value) if plain and column.args[1].value.is_integer() else -1
