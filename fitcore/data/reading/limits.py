"""The sizes past which a source is refused."""

from fitcore.text import ReadError, sentences, tr, tr_later

MAX_BYTES = 100_000_000
MAX_UNPACKED = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
# Empty cells count: a few far-flung values must not make a grid that fills the memory.
MAX_CELLS = 50_000_000
# Titles, names and footers do not count against MAX_ROWS.
SPARE_LINES = 1_000


def check_bytes(size: int, *, unpacked: bool = False) -> None:
    limit = MAX_UNPACKED if unpacked else MAX_BYTES
    if size > limit:
        fact = tr_later("The data is larger than the limit of {limit} MB.")
        if unpacked:
            fact = tr_later("Unpacked, the workbook is larger than the limit of {limit} MB.")
        advice = tr("Keep only the rows and columns that you need.")
        raise ReadError(sentences(tr(fact, limit=limit // 1_000_000), advice))


def check_shape(rows: int, columns: int, spare: int = SPARE_LINES) -> None:
    if rows > MAX_ROWS + spare:
        fact = tr("The table spans {n:,} rows; the limit is {limit:,}.", n=rows, limit=MAX_ROWS)
    elif columns > MAX_COLUMNS:
        fact = tr(
            "The table spans {n:,} columns; the limit is {limit:,}.", n=columns, limit=MAX_COLUMNS
        )
    elif rows * columns > MAX_CELLS:
        fact = tr(
            "The table spans {n:,} cells, counting empty ones; the limit is {limit:,}.",
            n=rows * columns,
            limit=MAX_CELLS,
        )
    else:
        return
    raise ReadError(sentences(fact, tr("Keep only the part that you need.")))
