"""The models that `compare` is given, each with its name and its options."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from fitcore.fitting.options import FitOptions
from fitcore.text import tr, tr_later
from fitcore.text.errors import FitError

OWN_OPTIONS = ("start", "bounds", "fixed", "log_y", "loss")
_FORM = tr_later(
    "The models must be a list of texts, such as ['line', 'a/x + b'], or of dicts, "
    "such as {'model': 'line', 'fixed': {'b': 0}}."
)


def read_models(models: Any, usual: FitOptions) -> dict[str, tuple[str, FitOptions]]:
    """Each model's text and options, by name. One that is given twice counts once."""
    if isinstance(models, str | Mapping) or not isinstance(models, Iterable):
        models = [models]
    chosen: dict[str, tuple[str, FitOptions]] = {}
    for given in models:
        own = dict(given) if isinstance(given, Mapping) else {"model": given}
        text, name = own.pop("model", None), own.pop("name", "")
        if not (isinstance(text, str) and isinstance(name, str)):
            raise FitError(tr(_FORM))
        if unknown := [key for key in own if key not in OWN_OPTIONS]:
            known = ", ".join(OWN_OPTIONS)
            raise FitError(
                tr(
                    "A model has no option {unknown} of its own. Use any of {known}.",
                    unknown=unknown[0],
                    known=known,
                )
            )
        options = replace(usual, **own)
        name = name or text + _variant(options, usual)
        if chosen.setdefault(name, (text, options)) != (text, options):
            raise FitError(
                tr("Two different models are called {name}. Give one a 'name'.", name=name)
            )
    if not chosen:
        raise FitError(tr(_FORM))
    return chosen


def _variant(options: FitOptions, usual: FitOptions) -> str:
    if options.log_y:
        return " (log y)"
    return "" if options.loss == usual.loss else f" ({options.loss})"
