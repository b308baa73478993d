"""The workspace as JSON: the one format of links, saved files and the tab's copy."""

import base64
import binascii
import gzip
import zlib
from dataclasses import replace
from typing import Annotated, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from fitcore.data.reading import default_columns
from fitcore.lab import Computed
from fitcore.lab.columns import MAX_COMPUTED
from fitcore.text.errors import FitError
from pages.ui.session.state import FIRST_EXAMPLE, example_workspace
from pages.ui.workspace.record import (
    MAX_MODELS,
    Columns,
    Data,
    ModelSpec,
    Text,
    Views,
    Workspace,
    row_ids,
)
from pages.ui.workspace.saved_table import RowIds, SavedTable, load_table, save_table

FORMAT, VERSION = "fit-explorer", 1
MAX_FILE_BYTES = 500_000_000
MAX_PACKED_BYTES = 20_000_000
MAX_LINK_CHARACTERS = 16_000

T = TypeVar("T")


class SavedError(FitError):
    """A link or a file does not hold saved work."""


class _Header(Struct):
    format: str = ""
    version: int = 0


class Document(Struct, kw_only=True):
    """The data are an example's name or a table. A missing field takes its default."""

    format: Literal["fit-explorer"] = "fit-explorer"
    version: int = VERSION
    page: Text = "squares"
    example: Text | None = None
    table: SavedTable | None = None
    columns: Columns | None = None
    computed: Annotated[tuple[Computed, ...], Meta(max_length=MAX_COMPUTED)] = ()
    excluded: RowIds = []
    models: Annotated[tuple[ModelSpec, ...], Meta(max_length=MAX_MODELS)] = (ModelSpec(),)
    chosen: ModelSpec = msgspec.field(default_factory=ModelSpec)
    views: Views = msgspec.field(default_factory=Views)


def to_document(workspace: Workspace, page: str, *, with_table: bool = True) -> Document:
    data = workspace.data
    return Document(
        page=page,
        example=data.example,
        table=save_table(data) if with_table and not data.example else None,
        columns=workspace.columns,
        computed=workspace.computed,
        excluded=workspace.excluded.tolist(),
        models=workspace.models,
        chosen=workspace.chosen,
        views=workspace.views,
    )


def to_workspace(document: Document) -> Workspace:
    """Raises `FitError` if the document's parts do not fit together."""
    data: Data
    if document.table is None:
        example = example_workspace(document.example or FIRST_EXAMPLE)
        data, usual = example.data, example.columns
    else:
        try:
            data = load_table(document.table)
        except (ValueError, OverflowError) as error:
            raise _malformed(error) from None
        usual = Columns(*default_columns(data.frame))
    excluded = row_ids(document.excluded)
    workspace = Workspace(
        data,
        document.columns or usual,
        document.computed,
        excluded[np.isin(excluded, data.frame.index)],
        (),
        document.chosen,
        document.views,
    )
    for model in {model.name: model for model in document.models}.values():
        clash = any(other.slot == model.slot for other in workspace.models)
        placed = workspace.placed(model) if clash else model
        workspace = replace(workspace, models=(*workspace.models, placed))
    return workspace.settled()


def _malformed(error: Exception) -> SavedError:
    return SavedError(
        f"The saved work is cut short or malformed ({str(error)[:200]}). Ask for a fresh copy."
    )


def decode(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise _malformed(error) from None


def read_document(content: bytes) -> Document:
    """The version is read first, since a later one may change any other field."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    header = decode(content, _Header) if content.lstrip()[:1] == b"{" else _Header()
    if header.format != FORMAT or header.version < 1:
        raise SavedError("This is not work saved by Fit Explorer. Choose a file made with Save.")
    if header.version > VERSION:
        raise SavedError(
            f"The work was saved by a later Fit Explorer (format {header.version}; this one reads "
            f"{VERSION}). Update the app to open it."
        )
    return decode(content, Document)


def _inflate(content: bytes, most: int) -> bytes:
    """Unpack zlib or gzip data, stopping at the limit."""
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)
    try:
        unpacked = inflater.decompress(content, most + 1)
    except zlib.error as error:
        raise _malformed(error) from None
    if len(unpacked) > most:
        raise SavedError(
            f"The saved work unpacks to more than {most // 1_000_000} MB, which is the limit. "
            "Ask for a smaller copy."
        )
    if not inflater.eof:
        raise _malformed(EOFError("its end is missing"))
    return unpacked


def pack(value: object) -> str:
    """JSON, compressed and written in characters that are safe in an address."""
    content = msgspec.json.encode(value)
    packed = zlib.compress(content, 9 if len(content) < 100_000 else 1)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(text: str) -> bytes:
    try:
        packed = base64.b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)
    except (binascii.Error, ValueError):
        raise _malformed(ValueError("some characters are missing or changed")) from None
    return _inflate(packed, MAX_PACKED_BYTES)


def to_link(workspace: Workspace, page: str) -> str | None:
    """The part of a link that holds the work, or None if the work is too large for one."""
    if workspace.data.frame.size > 10 * MAX_LINK_CHARACTERS and not workspace.data.example:
        return None
    text = pack(to_document(workspace, page))
    return text if len(text) <= MAX_LINK_CHARACTERS else None


def from_link(text: str) -> Document:
    if len(text) > MAX_LINK_CHARACTERS:
        raise SavedError(
            f"The link holds over {MAX_LINK_CHARACTERS:,} characters, which is the limit. "
            "Ask for a saved file."
        )
    return read_document(unpack(text))


def to_file(workspace: Workspace, page: str, *, zipped: bool = False) -> bytes:
    content = msgspec.json.encode(to_document(workspace, page))
    return gzip.compress(content, 1) if zipped else content


def from_file(content: bytes) -> Document:
    zipped = content.startswith(b"\x1f\x8b")
    return read_document(_inflate(content, MAX_FILE_BYTES) if zipped else content)
