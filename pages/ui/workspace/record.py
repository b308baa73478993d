"""The one record of a visitor's work. A link or a saved file is this record, serialised."""

import hashlib
import itertools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from msgspec import Meta

from fitcore import FitError, FitOptions, Table
from fitcore.arrays import Index
from fitcore.comparison import with_variant
from fitcore.fitting import Entry, find_column, lookup
from fitcore.formula import column_symbols, find_variable, names, parse, written_names
from fitcore.lab import Computed, Uncertainty
from fitcore.text import Note, current_language
from pages.ui.workspace.views.compare import CompareView
from pages.ui.workspace.views.data import DataView
from pages.ui.workspace.views.diagnose import DiagnoseView
from pages.ui.workspace.views.fields import Text
from pages.ui.workspace.views.report import ReportView
from pages.ui.workspace.views.simulate import SimulateView
from pages.ui.workspace.views.squares import SquaresView
from pages.ui.workspace.views.steps import StepsView

MAX_MODELS = 24
_LOSS_NAMES: dict[str | None, str] = {
    "squares": "least squares",
    "bisquare": "bisquare",
    "absolute": "least absolute",
}

Names = Annotated[tuple[str, ...], Meta(max_length=1000)]


def digest_of(*parts: object) -> str:
    """A short name for values: every byte of an array, and the `repr` of anything else."""
    hashed = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            hashed.update(f"{part.dtype}{part.shape}".encode())
            hashed.update(np.ascontiguousarray(part).view(np.uint8).data)
        else:
            hashed.update(f"{part!a},".encode())
    return hashed.hexdigest()[:32]


@dataclass(frozen=True, eq=False)
class Source:
    """An upload's bytes or a pasted text, kept so that it can be read again with other options."""

    content: bytes | str
    options: Mapping[str, Any] = field(default_factory=dict)
    table: Table | None = None  # How it was read, without the rows.
    language: str = field(default_factory=current_language)  # That of the table's notes.


@dataclass(frozen=True, eq=False)
class Data:
    """The table. Its index holds row ids, which edits never change. Never change it in place.

    `origin` names where the table came from: an example's name, or else the `digest` that the table
    had at first. Unlike `digest`, it survives edits.
    """

    frame: pd.DataFrame
    title: str
    origin: str = ""
    notes: tuple[Note, ...] = ()
    example: str | None = None  # Only while the example is as it ships.
    source: Source | None = None
    wording: Mapping[str, str] = field(default_factory=dict)  # An example's, for its English words.

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", self.origin or self.digest)

    def among_rows(self, ids: Index) -> Index:
        """Those of the ids that the table has a row for."""
        return ids[np.isin(ids, self.frame.index)] if len(ids) else ids

    def edited(self, frame: pd.DataFrame) -> "Data":
        return replace(self, frame=frame, example=None)

    @cached_property
    def digest(self) -> str:
        cells = (
            column.to_numpy("datetime64[us]" if column.dtype.kind == "M" else None)
            if isinstance(column.dtype, np.dtype) and column.dtype.kind != "O"
            else pd.util.hash_pandas_object(column, index=False).to_numpy()
            for _, column in self.frame.items()
        )
        return digest_of(list(self.frame.columns), self.frame.index.to_numpy(), *cells)


@dataclass(frozen=True)
class Columns:
    """Which columns play which part. An `x` of None is the row number.

    `split` or `more_y` makes several series, of which `shown` names one. `symbols` are the names
    that stand for x in typed formulas, besides `x` and the column's own. Each of `uncertainties`
    belongs to the column that it is `of`, whatever part that column plays. With `robust`, the fits
    resist outliers.
    """

    x: str | None = None
    y: str | None = None
    predictors: Names = ()
    uncertainties: Annotated[tuple[Uncertainty, ...], Meta(max_length=1000)] = ()
    split: str | None = None
    more_y: Names = ()
    shown: str | None = None
    symbols: Names = ()
    robust: bool = False

    @property
    def every_y(self) -> tuple[str, ...]:
        return (self.y, *self.more_y) if self.y else ()

    def uncertainty_of(self, column: str | None) -> Uncertainty:
        return next((r for r in self.uncertainties if r.of == column), Uncertainty(of=column))


@dataclass(frozen=True)
class ModelSpec:
    """A catalogue name or a formula. `slot` picks its colour; a bound of None is open.

    `start`, `bounds` and `fixed` refer to the formula that was shown when they were typed. Where
    that had a moved origin, `moved` holds it. A name in `not_columns` is a parameter, even though
    a column has that name too. Without a `loss` of its own it follows the switch for outliers.
    The groups have the `shared` parameters in common.
    """

    text: Text = "line"
    slot: Annotated[int, Meta(ge=0, le=MAX_MODELS)] = 0
    start: dict[str, float] = field(default_factory=dict)
    bounds: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    fixed: dict[str, float] = field(default_factory=dict)
    log_y: bool = False
    moved: Text = ""
    not_columns: Names = ()
    hidden: bool = False
    loss: Literal["squares", "bisquare", "absolute"] | None = None
    shared: Names = ()

    @property
    def name(self) -> str:
        """What tells it from the other models."""
        variant = "log y" if self.log_y else _LOSS_NAMES.get(self.loss)
        return f"{self.text} ({variant})" if variant else self.text

    @property
    def entry(self) -> Entry | None:
        with suppress(FitError):  # The fit will say what is wrong.
            return lookup(self.text)
        return None

    @property
    def title(self) -> str:
        """Its name, for people to read."""
        words = entry.title if (entry := self.entry) else self.text
        return with_variant(words, self.name.removeprefix(self.text))

    @property
    def options(self) -> FitOptions:
        return FitOptions(self.start, self.bounds, self.fixed, self.log_y, shared=self.shared)

    def unconstrained(self) -> "ModelSpec":
        """The model without the settings that belong to one set of data."""
        return replace(self, start={}, bounds={}, fixed={}, moved="", shared=())

    def columns_named(self, columns: list[str]) -> dict[str, str]:
        """The columns that a typed formula names, by its name for each. `x` is the x axis."""
        with suppress(FitError):  # The fit will say what is wrong.
            if lookup(self.text):
                return {}
            alone = written_names(self.text).intersection(column_symbols(columns))
            variables = sorted({*alone, find_variable(self.text, ["x"]) or "x"})
            written = names(parse(self.text, variables).tree)
            found = {
                n: find_column(n, columns) for n in written if n not in ("x", *self.not_columns)
            }
            return {name: column for name, column in found.items() if column is not None}
        return {}


@dataclass(frozen=True)
class Axes:
    """How every page but Squares draws the data. `means` draws replicates as their mean."""

    log_x: bool = False
    log_y: bool = False
    means: Literal["none", "sem", "sd"] = "none"


@dataclass(frozen=True)
class Views:
    squares: SquaresView = field(default_factory=SquaresView)
    compare: CompareView = field(default_factory=CompareView)
    diagnose: DiagnoseView = field(default_factory=DiagnoseView)
    steps: StepsView = field(default_factory=StepsView)
    simulate: SimulateView = field(default_factory=SimulateView)
    data: DataView = field(default_factory=DataView)
    report: ReportView = field(default_factory=ReportView)


def row_ids(ids: Iterable[int] = ()) -> Index:
    """Row ids as a sorted array with no repeats."""
    values = ids if isinstance(ids, np.ndarray | pd.Index | pd.Series) else list(ids)
    return np.unique(np.asarray(values, dtype=np.intp))


@dataclass(frozen=True)
class Setup:
    """How some columns were being analysed, when the visitor went on to other data."""

    origin: str
    columns: Columns
    computed: tuple[Computed, ...]
    models: tuple[ModelSpec, ...]
    picked: str | None
    axes: Axes
    views: Views


@dataclass(frozen=True, eq=False)
class Workspace:
    """`models` is never empty. `picked` names the current one, or is None to follow the best.

    `earlier` has the last few set-ups, the latest last. It is not saved.
    """

    data: Data
    columns: Columns = field(default_factory=Columns)
    computed: tuple[Computed, ...] = ()
    excluded: Index = field(default_factory=row_ids)
    models: tuple[ModelSpec, ...] = (ModelSpec(),)
    picked: str | None = None
    axes: Axes = field(default_factory=Axes)
    views: Views = field(default_factory=Views)
    earlier: tuple[Setup, ...] = ()
    revision: int = 0

    @cached_property
    def digest(self) -> str:
        """Names all that the points depend on."""
        columns = replace(self.columns, shown=None, predictors=self.predictors)
        return digest_of(self.data.digest, columns, self.computed, self.excluded)

    def same_work(self, other: "Workspace") -> bool:
        own = (f.name for f in fields(self) if f.name not in ("excluded", "revision"))
        return np.array_equal(self.excluded, other.excluded) and all(
            getattr(self, name) == getattr(other, name) for name in own
        )

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        """The columns beside x that were chosen, or that a model names. All models share them."""
        columns, usable = self.columns, self.numeric_names
        named = [name for model in self.models for name in model.columns_named(usable).values()]
        return _among((*columns.predictors, *named), usable, columns.x, *columns.every_y)

    @property
    def column_names(self) -> list[str]:
        """The table's columns, then the computed ones."""
        return list(dict.fromkeys([*self.data.frame.columns, *(c.name for c in self.computed)]))

    @cached_property
    def numeric_names(self) -> list[str]:
        """The columns that can go on an axis: numbers and dates."""
        text = {name for name, dtype in self.data.frame.dtypes.items() if dtype.kind == "O"}
        return [name for name in self.column_names if name not in text]

    def placed(self, spec: ModelSpec) -> ModelSpec:
        """The model of that name among `models`, or else `spec` in the first free slot."""
        for model in self.models:
            if model.name == spec.name:
                return model
        taken = {model.slot for model in self.models}
        return replace(spec, slot=next(n for n in itertools.count() if n not in taken))

    def with_models(self, specs: Iterable[ModelSpec]) -> "Workspace":
        """The same work with these models, each once. They keep their colours where they can."""
        wanted = {spec.name: spec for spec in specs}
        placed = replace(self, models=())
        for spec in wanted.values():
            clash = any(other.slot == spec.slot for other in placed.models)
            placed = replace(
                placed, models=(*placed.models, placed.placed(spec) if clash else spec)
            )
        return placed

    def lesson_subject(self, series: str) -> str:
        """Names the data that a lesson on Squares is about. Renaming a column keeps it."""
        axes = self.columns.x, self.columns.y
        places = [name and self.column_names.index(name) for name in axes]
        return digest_of(self.data.origin, places, series)[:12]

    def normalized(self) -> "Workspace":
        """The same work, with no choice that names a column or a model that is gone."""
        old, names = self.columns, self.numeric_names
        y = old.y if old.y in names else next(reversed(names), None)
        x = old.x if old.x is None or old.x in names else next((n for n in names if n != y), None)
        rules = {r.of: r for r in old.uncertainties if r.of in names and r.column in (None, *names)}
        columns = replace(
            old,
            x=x,
            y=y,
            predictors=_among(old.predictors, names, x, y),
            uncertainties=tuple(rule for rule in rules.values() if rule.kind != "none"),
            split=old.split if old.split in self.column_names else None,
            more_y=_among(old.more_y, names, x, y),
        )
        models = self.models or (ModelSpec(),)
        picked = self.picked if any(model.name == self.picked for model in models) else None
        return replace(self, columns=columns, models=models, picked=picked)


def _among(chosen: Names, names: list[str], *taken: str | None) -> Names:
    return tuple(name for name in dict.fromkeys(chosen) if name in names and name not in taken)
