"""Text -> Table: as lists if it is written so, and otherwise as separated cells."""

import re
from dataclasses import replace
from functools import partial

from fitcore.data.reading.assembly import Overrides, assemble
from fitcore.data.reading.formats import logs
from fitcore.data.reading.formats.bulk import read_bulk
from fitcore.data.reading.formats.dialect import choose_separator
from fitcore.data.reading.formats.literals import Lists, read_lists
from fitcore.data.reading.formats.splitting import split
from fitcore.data.reading.formats.tidying import tidied, with_one_separator
from fitcore.data.reading.table import Table
from fitcore.text import Note, ReadError, tr


def read_text(data: bytes, separator: str | None, overrides: Overrides) -> Table:
    """The text comes as UTF-8, in which the bulk of a long file is converted as it stands."""
    if separator is not None and not re.fullmatch(r'[^\w"\r\n\x00]{1,3}', str(separator)):
        raise ReadError(
            tr(
                "{separator!r} cannot separate columns. Use a mark such as ',' or ';'.",
                separator=separator,
            )
        )
    read = partial(_read, separator=separator, overrides=overrides)
    return read_bulk(data, read) or read(data)


def _read(data: bytes, separator: str | None, overrides: Overrides) -> Table:
    text = logs.without_prefix(tidied(data.decode()))
    if declared := re.match(r'"?sep=([^\w"\n])"?\n', text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    notes: list[Note] = []
    stamps, rest = logs.split_stamps(text)
    may_be_lists = separator is None and (not stamps or logs.labelled_lines(text))
    if may_be_lists and (lists := read_lists(text, overrides.decimal)):
        return _from_lists(lists, overrides)
    if separator is None:
        rest = with_one_separator(rest)
        separator, notes = choose_separator(rest, overrides.decimal)
    table = assemble(logs.with_stamps(split(rest, separator), stamps), overrides)
    _refuse_fractions_as_names(table)
    return replace(table, notes=(*notes, *table.notes))


def _refuse_fractions_as_names(table: Table) -> None:
    """Fractions are not read as numbers, so first rows that hold them would pass for names."""
    names = " ".join(table.frame.columns)
    if re.fullmatch(r"[-\d./ ]+", names) and (found := re.search(r"(?<!\S)-?\d+/\d+(?!\S)", names)):
        raise ReadError(
            tr(
                "'{found}' could be a fraction or a date with no year. Write it as a "
                "decimal, or add the year.",
                found=found[0],
            )
        )


def _from_lists(lists: Lists, overrides: Overrides) -> Table:
    known = replace(overrides, header=int(lists.named), transpose=bool(overrides.transpose))
    table = assemble(lists.grid, known)
    obvious = ("layout",) if lists.named else ("layout", "names")
    kept = (note for note in table.notes if note.kind not in obvious)
    return replace(table, notes=(*lists.notes, *kept), header=None)
