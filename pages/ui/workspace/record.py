"""The one record of a visitor's work. A link or a saved file is this record, serialised."""

import hashlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

import numpy as np
import pandas as pd
from msgspec import Meta

from fitcore import FitOptions
from fitcore.arrays import Index
from fitcore.lab import Computed, Uncertainty
from fitcore.text.notes import Note
from pages.ui.workspace.views.compare import CompareView
from pages.ui.workspace.views.data import DataView
from pages.ui.workspace.views.diagnose import DiagnoseView
from pages.ui.workspace.views.report import ReportView
from pages.ui.workspace.views.simulate import SimulateView
from pages.ui.workspace.views.squares import SquaresView
from pages.ui.workspace.views.steps import StepsView

MAX_MODELS = 24

Text = Annotated[str, Meta(max_length=2000)]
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
class Data:
    """The table. Its index holds row ids, which edits never change. Never change it in place.

    `origin` names where the table came from, so unlike `digest` it survives edits.
    """

    frame: pd.DataFrame
    title: str
    origin: str = ""
    notes: tuple[Note, ...] = ()
    example: str | None = None  # Only while the example is as it ships.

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
    that stand for x in typed formulas, besides `x` and the column's own. `more_uncertainties`
    belong to further sources of a computed y.
    """

    x: str | None = None
    y: str | None = None
    predictors: Names = ()
    uncertainty: Uncertainty = field(default_factory=Uncertainty)
    split: str | None = None
    more_y: Names = ()
    shown: str | None = None
    symbols: Names = ()
    more_uncertainties: Annotated[tuple[Uncertainty, ...], Meta(max_length=40)] = ()


@dataclass(frozen=True)
class ModelSpec:
    """A catalogue name or a formula. `slot` picks its colour and dash; a bound of None is open."""

    text: Text = "line"
    slot: Annotated[int, Meta(ge=0, le=MAX_MODELS)] = 0
    start: dict[str, float] = field(default_factory=dict)
    bounds: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    fixed: dict[str, float] = field(default_factory=dict)
    log_y: bool = False

    @property
    def name(self) -> str:
        """What tells it from the other models."""
        return f"{self.text} (log y)" if self.log_y else self.text

    @property
    def options(self) -> FitOptions:
        return FitOptions(self.start, self.bounds, self.fixed, self.log_y)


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


@dataclass(frozen=True, eq=False)
class Workspace:
    """`models` are those being compared; `chosen` is the one that single-model pages show."""

    data: Data
    columns: Columns = field(default_factory=Columns)
    computed: tuple[Computed, ...] = ()
    excluded: Index = field(default_factory=row_ids)
    models: tuple[ModelSpec, ...] = (ModelSpec(),)
    chosen: ModelSpec = field(default_factory=ModelSpec)
    views: Views = field(default_factory=Views)
    revision: int = 0

    @cached_property
    def digest(self) -> str:
        """Names all that the points depend on."""
        columns = replace(self.columns, shown=None)
        return digest_of(self.data.digest, columns, self.computed, self.excluded)

    @property
    def column_names(self) -> list[str]:
        """The table's columns, then the computed ones."""
        return list(dict.fromkeys([*self.data.frame.columns, *(c.name for c in self.computed)]))

    @property
    def numeric_names(self) -> list[str]:
        """The columns that can go on an axis: numbers and dates."""
        text = {name for name, dtype in self.data.frame.dtypes.items() if dtype.kind == "O"}
        return [name for name in self.column_names if name not in text]

    @property
    def model(self) -> ModelSpec:
        """The chosen model, with the colour and settings that it has among `models`."""
        return self.placed(self.chosen)

    def placed(self, spec: ModelSpec) -> ModelSpec:
        """The model of that name among `models`, or else `spec` in the first free slot."""
        for model in self.models:
            if model.name == spec.name:
                return model
        taken = {model.slot for model in self.models}
        return replace(spec, slot=next(n for n in itertools.count() if n not in taken))

    def settled(self) -> "Workspace":
        """The same work, with no choice that names a column that is gone."""
        old, names = self.columns, self.numeric_names
        y = old.y if old.y in names else next(reversed(names), None)
        x = old.x if old.x is None or old.x in names else next((n for n in names if n != y), None)
        known = old.uncertainty.column is None or old.uncertainty.column in names
        columns = replace(
            old,
            x=x,
            y=y,
            predictors=_among(old.predictors, names, x, y),
            uncertainty=old.uncertainty if known else Uncertainty(),
            more_uncertainties=tuple(
                r for r in old.more_uncertainties if r.column in (None, *names)
            ),
            split=old.split if old.split in self.column_names else None,
            more_y=_among(old.more_y, names, x, y),
        )
        return self if columns == old else replace(self, columns=columns)


def _among(chosen: Names, names: list[str], *taken: str | None) -> Names:
    return tuple(name for name in dict.fromkeys(chosen) if name in names and name not in taken)
