"""The workspace as JSON: the one format of links, saved files and the tab's copy."""

import base64
import gzip
import zlib
from dataclasses import replace
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from fitcore import FitError
from fitcore.data import default_columns
from fitcore.text import tr
from pages.ui.workspace.document import FORMAT, VERSION, Contents, Document
from pages.ui.workspace.examples import FIRST_EXAMPLE, example_workspace
from pages.ui.workspace.record import MAX_MODELS, Columns, Workspace, row_ids
from pages.ui.workspace.saved_table import SavedTable, load_table, save_table
from pages.ui.workspace.version_1 import OldDocument, upgrade

MAX_FILE_BYTES = 500_000_000
MAX_PACKED_BYTES = 20_000_000
MAX_LINK_CHARACTERS = 16_000

T = TypeVar("T")


class Opened(NamedTuple):
    workspace: Workspace
    page: str


class _Header(Struct):
    format: str = ""
    version: int = 0


def to_document(workspace: Workspace, page: str, *, with_table: bool = True) -> Document:
    data = workspace.data
    return Document(
        page=page,
        example=data.example,
        wording=dict(data.wording) if data.example else {},
        table=save_table(data) if with_table and not data.example else None,
        columns=workspace.columns,
        computed=workspace.computed,
        excluded=workspace.excluded.tolist(),
        models=workspace.models,
        picked=workspace.picked,
        axes=workspace.axes,
        views=workspace.views,
    )


def read(content: bytes, table: SavedTable | None = None) -> Opened:
    """Open saved work of any version. `table` is for the tab's copy, which keeps that apart."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    saved = decode(content, OldDocument) if _version(content) == 1 else decode(content, Document)
    if saved.table is None and saved.example is None:
        _refuse_unknown_field(content)
    if len(saved.models) > MAX_MODELS:
        raise FitError(
            tr(
                "The saved work has {count} models, and the limit is {most}. Remove "
                "some from the file.",
                count=len(saved.models),
                most=MAX_MODELS,
            )
        )
    bare = _data(saved, table or saved.table)
    try:
        document, notes = upgrade(saved, bare) if isinstance(saved, OldDocument) else (saved, [])
    except msgspec.ValidationError as error:
        raise _malformed(error) from None
    workspace = Workspace(
        replace(bare.data, notes=(*notes, *bare.data.notes)) if notes else bare.data,
        document.columns or bare.columns,
        document.computed,
        bare.data.among_rows(row_ids(saved.excluded)),
        picked=document.picked,
        axes=document.axes,
        views=document.views,
    )
    return Opened(workspace.with_models(document.models).normalized(), saved.page)


def _version(content: bytes) -> int:
    """It is read first, since a later version may change any other field."""
    header = decode(content, _Header) if content.lstrip()[:1] == b"{" else _Header()
    if header.format != FORMAT or header.version < 1:
        raise FitError(tr("This is not work saved by Fit Explorer. Choose a file made with Save."))
    if header.version > VERSION:
        raise FitError(
            tr(
                "The work was saved by a later Fit Explorer (format {version}; this one "
                "reads {own}). Update the app to open it.",
                version=header.version,
                own=VERSION,
            )
        )
    return header.version


def _refuse_unknown_field(content: bytes) -> None:
    """Work that names no data opens on an example, which would hide a slip in that name."""
    known = {*Document.__struct_fields__, *OldDocument.__struct_fields__}
    if unknown := sorted(decode(content, dict[str, Raw]).keys() - known):
        raise FitError(
            tr(
                "The saved work holds no data: it has no 'table' and no 'example', and "
                "'{unknown}' is not a field. Correct its spelling.",
                unknown=unknown[0][:40],
            )
        )


def _data(contents: Contents, table: SavedTable | None) -> Workspace:
    """The data alone, with their usual columns."""
    if table is None:
        return example_workspace(contents.example or FIRST_EXAMPLE, contents.wording)
    try:
        data = load_table(table)
    except (ValueError, OverflowError) as error:
        raise _malformed(error) from None
    return Workspace(data, Columns(*default_columns(data.frame)))


def _malformed(error: Exception) -> FitError:
    return FitError(
        tr(
            "The saved work is cut short or malformed ({error}). Ask for a fresh copy.",
            error=str(error)[:200],
        )
    )


def decode(content: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise _malformed(error) from None


def _inflate(content: bytes, most: int) -> bytes:
    """Unpack zlib or gzip data, stopping at the limit."""
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32)
    try:
        unpacked = inflater.decompress(content, most + 1)
    except zlib.error as error:
        raise _malformed(error) from None
    if len(unpacked) > most:
        raise FitError(
            tr(
                "The saved work unpacks to more than {most} MB, which is the limit. Ask for "
                "a smaller copy.",
                most=most // 1_000_000,
            )
        )
    if not inflater.eof:
        raise _malformed(EOFError(tr("its end is missing")))
    return unpacked


def pack(value: object) -> str:
    """JSON, compressed and written in characters that are safe in an address."""
    content = msgspec.json.encode(value)
    packed = zlib.compress(content, 9 if len(content) < 100_000 else 1)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(text: str) -> bytes:
    try:
        packed = base64.b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)
    except ValueError:
        raise _malformed(ValueError(tr("some characters are missing or changed"))) from None
    return _inflate(packed, MAX_PACKED_BYTES)


def to_link(workspace: Workspace, page: str) -> str | None:
    """The part of a link that holds the work, or None if the work is too large for one."""
    if workspace.data.frame.size > 10 * MAX_LINK_CHARACTERS and not workspace.data.example:
        return None
    views = replace(workspace.views, squares=workspace.views.squares.without_class())
    text = pack(to_document(replace(workspace, views=views), page))
    return text if len(text) <= MAX_LINK_CHARACTERS else None


def from_link(text: str) -> Opened:
    if len(text) > MAX_LINK_CHARACTERS:
        raise FitError(
            tr(
                "The link holds over {most:,} characters, which is the limit. "
                "Ask for a saved file.",
                most=MAX_LINK_CHARACTERS,
            )
        )
    return read(unpack(text))


def to_file(workspace: Workspace, page: str, *, zipped: bool = False) -> bytes:
    content = msgspec.json.encode(to_document(workspace, page))
    return gzip.compress(content, 1) if zipped else content


def from_file(content: bytes) -> Opened:
    zipped = content.startswith(b"\x1f\x8b")
    return read(_inflate(content, MAX_FILE_BYTES) if zipped else content)
