"""Work saved in format 1, as the fields of today's format that mean the same."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from fitcore import FitError, Note, lab
from fitcore.data import to_numbers
from fitcore.diagnostics import linear_formula
from fitcore.fitting import lookup
from fitcore.formula import column_symbols
from fitcore.lab import Uncertainty
from fitcore.text import tr, tr_later
from pages.ui.workspace.document import Contents, Document
from pages.ui.workspace.formulas_1 import upgrade_formula
from pages.ui.workspace.record import (
    MAX_MODELS,
    Axes,
    Columns,
    ModelSpec,
    Names,
    Workspace,
    digest_of,
)
from pages.ui.workspace.views.fields import Text
from pages.ui.workspace.views.report import MAX_DERIVED, Derived

OldViews = dict[str, dict[str, Any]]
_Results = Annotated[list[Derived], Meta(max_length=MAX_DERIVED)]

# Format 1 saved the words on screen. By page and field, each old value's id.
IDS: dict[tuple[str, str], dict[str, Any]] = {
    ("steps", "method"): {
        "By hand": "hand",
        "By calculus": "calculus",
        "By matrices": "matrices",
        "By likelihood": "likelihood",
    },
    ("simulate", "part"): {
        "One sample": "sample",
        "Many samples": "repeats",
        "Overfitting": "overfitting",
    },
    ("diagnose", "tab"): {
        "Residuals": "residuals",
        "Leave out": "overview",
        "Predict": "predict",
        "Statistics": "statistics",
        "Predictors": "predictors",
    },
    ("data", "tab"): {
        "Source": "source",
        "Range of x": "range",
        "What to fit": "",
        "Columns": "columns",
        "Compute": "compute",
        "Groups": "groups",
    },
    ("compare", "layout"): {"Overlaid": "overlaid", "Panels": "panels"},
    ("report", "place"): {
        "Automatic": "automatic",
        "Top left": "top-left",
        "Top right": "top-right",
        "Bottom left": "bottom-left",
        "Bottom right": "bottom-right",
        "Below": "below",
    },
}

_FIRST_EXPERIMENT = {"values": {"a": 1.0, "b": 10.0}, "points": 100, "noise": 1.0}

_TRIALS = tr_later(
    "This work took the standard errors of its trials as known, which made its ± too small. The "
    "means are now weighted by their number of trials, and the ± come from their scatter."
)
_COUNTS = tr_later(
    "This work weighted each count by its own square root, which biases a fit towards low counts. "
    "It now has the Poisson fit."
)
_FULL = tr_later("The list holds {most} models, so its last gave way to the chosen one.")


@dataclass(frozen=True)
class OldColumns:
    """One uncertainty served whichever columns were y."""

    x: str | None = None
    y: str | None = None
    predictors: Names = ()
    uncertainty: Uncertainty = field(default_factory=Uncertainty)
    split: str | None = None
    more_y: Names = ()
    shown: str | None = None
    symbols: Names = ()
    more_uncertainties: Annotated[tuple[Uncertainty, ...], Meta(max_length=40)] = ()


class OldDocument(Contents, kw_only=True):
    """The `chosen` model need not be among the `models`."""

    columns: OldColumns | None = None
    chosen: ModelSpec = msgspec.field(default_factory=ModelSpec)
    views: OldViews = msgspec.field(default_factory=dict)


def upgrade(old: OldDocument, bare: Workspace) -> tuple[Document, list[Note]]:
    """Today's settings, and a note for each thing that is now fitted differently.

    `bare` holds the data, with their usual columns. `old` is changed on the way.
    """
    notes: list[Note] = []
    _upgrade_formulas(old, bare)
    work = replace(bare, computed=old.computed)
    if old.columns is not None:
        work = _with_columns(work, old.columns, notes)
    models, picked = _models(old, work, notes)
    _upgrade_views(old.views, old.chosen)
    axes = _upgrade_axes(old.views, work)
    fields = {"columns": work.columns, "computed": work.computed, "models": models, "axes": axes}
    plain = msgspec.to_builtins(fields) | {"picked": picked, "views": old.views}
    return msgspec.convert(plain, Document), list(dict.fromkeys(notes))


def _upgrade_formulas(old: OldDocument, bare: Workspace) -> None:
    """Write each formula so that it keeps its meaning."""
    columns = column_symbols(replace(bare, computed=old.computed).column_names)
    roles = old.columns or bare.columns
    variables = ("x", *column_symbols([roles.x or "Row", *roles.predictors]), *roles.symbols)

    def model(text: Any, known: tuple[str, ...] = variables) -> str:
        own: str = msgspec.convert(text, Text)
        with suppress(FitError):  # The fit will say what is wrong.
            return own if lookup(own) else upgrade_formula(own, known)
        return own

    def result(derived: Derived) -> Derived:
        name = derived.model.removesuffix(" (log y)")
        formula = upgrade_formula(derived.formula, (), closed=True)
        return Derived(model(name) + derived.model[len(name) :], formula)

    if "model" in (squares := old.views.get("squares", {})):
        squares["model"] = model(squares["model"])
    if "formula" in (simulate := old.views.get("simulate", {})):
        simulate["formula"] = model(simulate["formula"], ("x",))
    if "derived" in (report := old.views.get("report", {})):
        results = msgspec.convert(report["derived"], _Results)
        report["derived"] = msgspec.to_builtins(list(map(result, results)))
    old.computed = tuple(
        replace(column, formula=upgrade_formula(column.formula, columns, closed=True))
        for column in old.computed
    )
    old.models = tuple(replace(spec, text=model(spec.text)) for spec in old.models)
    old.chosen = replace(old.chosen, text=model(old.chosen.text))


def _with_columns(work: Workspace, old: OldColumns, notes: list[Note]) -> Workspace:
    roles = Columns(old.x, old.y, old.predictors, (), old.split, old.more_y, old.shown, old.symbols)
    work = replace(work, columns=roles).normalized()
    sheet, first = lab.compute(work.data.frame, work.computed), old.uncertainty
    rules = []
    for y in work.columns.every_y if first.given else ():
        main = lab.measured_column(sheet, y, first, work.columns.x)
        if first.kind == "sigma" and first.column in sheet.errors and main in sheet.trials:
            notes.append(Note("upgrade", tr(_TRIALS)))
        else:
            rules.append(replace(first, of=main))
            if (
                first.kind == "count"
                and main == y
                and not (to_numbers(sheet.frame[y], y)[0] % 1 > 0).any()
            ):
                notes.append(Note("upgrade", tr(_COUNTS)))
        others = set(sheet.chain(y)) - {*sheet.chain(main), *sheet.trees}
        more = old.more_uncertainties if first.kind != "weights" else ()
        rules += [rule for rule in more if rule.of in others and rule.kind != "weights"]
    return replace(work, columns=replace(work.columns, uncertainties=tuple(rules))).normalized()


def _models(old: OldDocument, work: Workspace, notes: list[Note]) -> tuple[list[ModelSpec], str]:
    """The one list, with the models that other pages showed, and the name of the current one."""
    columns, squares = work.columns, old.views.get("squares", {})
    shown = [old.chosen]
    if columns.predictors and old.chosen.text == "line":
        x = columns.x or "x"
        if old.views.get("diagnose", {}).get("together", True):
            shown = [ModelSpec(linear_formula([x, *columns.predictors]))]
    tools = msgspec.convert(squares.get("tools", []), list[str])
    if "model" in tools:
        guessed = ModelSpec(msgspec.convert(squares.get("model", "line"), Text))
        shown.insert(len(shown) if old.page == "squares" else 0, guessed)

    models = {model.name: model for model in old.models}
    added = {model.name: model for model in shown if model.name not in models}
    if len(models) + len(added) > MAX_MODELS:
        notes.append(Note("upgrade", tr(_FULL, most=MAX_MODELS)))
    listed = [*list(models.values())[: MAX_MODELS - len(added)], *added.values()]

    def as_it_was(model: ModelSpec) -> ModelSpec:
        """A name stood for a column only if that column had been chosen."""
        named = model.columns_named(work.numeric_names)
        chosen = (columns.x, *columns.predictors)
        return replace(model, not_columns=tuple(n for n, c in named.items() if c not in chosen))

    return list(map(as_it_was, listed)), shown[-1].name


def _box_id(label: str) -> str:
    """A prediction's box was known by its label, which ends in a column's name."""
    starts = {"New ": "x:", "Measured ": "y:"}
    starts |= {"The uncertainty of a new ": "sigma:", "The weight of a new ": "weights:"}
    start = next((start for start in starts if label.startswith(start)), "")
    return starts.get(start, "") + label.removeprefix(start)


def _upgrade_views(views: OldViews, chosen: ModelSpec) -> None:
    """Put ids in the place of labels, and keep the defaults that have changed since."""
    for (page, name), ids in IDS.items():
        if isinstance(label := views.get(page, {}).get(name), str):
            views[page][name] = ids.get(label, label)
    if typed := views.get("diagnose", {}).get("typed"):
        boxes = msgspec.convert(typed, dict[str, Text]).items()
        views["diagnose"]["typed"] = {_box_id(label): text for label, text in boxes}
    if views.get("steps", {}).get("start"):  # It was marked with a token for the fit.
        views["steps"]["start_for"] = chosen.name
    if "simulate" in views:
        views["simulate"] = _FIRST_EXPERIMENT | views["simulate"]


def _upgrade_axes(views: OldViews, work: Workspace) -> Axes:
    """A title or an axis was kept with a token for its data, and ignored on any other."""
    origin, columns = work.data.origin, work.columns
    report, compare = views.setdefault("report", {}), views.get("compare", {})
    if report.get("titled") != origin:
        report.pop("title", None)
    logs = {}
    for axis, label in ("x", columns.x or "Row"), ("y", columns.y):
        own = msgspec.convert(report.get(axis, {}), dict[str, Any])
        several = axis == "y" and columns.more_y and own.get("subject")
        report[axis] = own if several or own.get("subject") == digest_of(origin, label)[:12] else {}
        logs[f"log_{axis}"] = compare.get(f"log_{axis}", False) or report[axis].get("log", False)
    return msgspec.convert(logs, Axes)
