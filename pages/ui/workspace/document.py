"""The fields of saved work. docs/saved-format.md describes them."""

from typing import Annotated

from msgspec import Meta, Struct, field

from fitcore.lab import MAX_COMPUTED, Computed
from pages.ui.workspace.record import Axes, Columns, ModelSpec, Views
from pages.ui.workspace.saved_table import RowIds, SavedTable
from pages.ui.workspace.views.fields import Text

FORMAT, VERSION = "fit-explorer", 2


class Contents(Struct, kw_only=True):
    """What every version holds alike. The data are an example's name or a table."""

    format: str = FORMAT
    version: int = VERSION
    page: Text = "squares"
    example: Text | None = None
    wording: dict[Text, Text] = {}
    table: SavedTable | None = None
    excluded: RowIds = []
    computed: Annotated[tuple[Computed, ...], Meta(max_length=MAX_COMPUTED)] = ()
    models: tuple[ModelSpec, ...] = (ModelSpec(),)


class Document(Contents, kw_only=True):
    """Today's version. A missing field takes its default."""

    columns: Columns | None = None
    picked: Text | None = None
    axes: Axes = field(default_factory=Axes)
    views: Views = field(default_factory=Views)
