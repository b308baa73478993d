"""The sizes past which a source is refused."""

from fitcore.text.errors import ReadError

MAX_BYTES = 100_000_000
MAX_UNPACKED = 500_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
# Empty cells count: a few far-flung values must not make a grid that fills the memory.
MAX_CELLS = 50_000_000
# Titles, names and footers do not count against MAX_ROWS.
SPARE_LINES = 1_000


def check_bytes(size: int, limit: int = MAX_BYTES, what: str = "The data") -> None:
    if size > limit:
        raise ReadError(
            f"{what} is larger than the limit of {limit // 1_000_000} MB. "
            "Keep only the rows and columns that you need."
        )


def check_shape(rows: int, columns: int, spare: int = SPARE_LINES) -> None:
    if rows > MAX_ROWS + spare:
        fact = f"{rows:,} rows; the limit is {MAX_ROWS:,}"
    elif columns > MAX_COLUMNS:
        fact = f"{columns:,} columns; the limit is {MAX_COLUMNS:,}"
    elif rows * columns > MAX_CELLS:
        fact = f"{rows * columns:,} cells, counting empty ones; the limit is {MAX_CELLS:,}"
    else:
        return
    raise ReadError(f"The table spans {fact}. Keep only the part that you need.")
