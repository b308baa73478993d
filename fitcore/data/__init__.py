"""From a file or array-likes to checked points. `fitcore.data.reading` reads the files."""

from fitcore.data.columns import MAX_ROWS, Column, Data, columns_of, look_up, to_numbers
from fitcore.data.points import Points, date_text, make_points, pool

__all__ = [
    "MAX_ROWS",
    "Column",
    "Data",
    "Points",
    "columns_of",
    "date_text",
    "look_up",
    "make_points",
    "pool",
    "to_numbers",
]
