"""Whole-column string operations, on Arrow arrays. Patterns are in RE2's syntax."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fitcore.arrays import Array, Mask

Strings: TypeAlias = Any  # an Arrow array of strings, chunked or not; null is an empty cell

_BATCH = 16_384
_BLANKS = " \t\r\n\u00a0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\ufeff"


def matches(text: Strings, pattern: str) -> Mask:
    """Which cells are, as a whole, of this pattern."""
    found = pc.match_substring_regex(text, f"^(?:{pattern})$").fill_null(False)
    return np.array(found, dtype=bool)


def replace(text: Strings, pattern: str, by: str) -> Strings:
    return pc.replace_substring_regex(text, pattern, by)


def parts(text: Strings, pattern: str) -> dict[str, Strings]:
    """The named groups of the pattern: '' where a group is unused, null with no match."""
    found = pc.extract_regex(text, f"^(?:{pattern})$")
    return {field.name: pc.struct_field(found, field.name) for field in found.type}


def trim(text: Strings) -> Strings:
    return pc.utf8_trim(text, _BLANKS)


def to_floats(text: Strings) -> Array:
    """Correctly rounded values of plain numerals, and NaN for an empty cell."""
    present = pc.if_else(pc.equal(text, ""), None, text)
    return np.array(pc.cast(present, pa.float64()), dtype=float)


def batches(text: Strings) -> Iterator[tuple[int, Strings]]:
    """Short unchunked slices with their starts, so that an odd cell slows only its own."""
    for start in range(0, len(text), _BATCH):
        batch = text.slice(start, _BATCH)
        yield start, batch.combine_chunks() if isinstance(batch, pa.ChunkedArray) else batch


def any_contains(text: Strings, character: str) -> bool:
    """Whether any cell has this character, from one scan of the bytes."""
    for chunk in text.chunks if isinstance(text, pa.ChunkedArray) else [text]:
        _, offsets, data = chunk.buffers()
        if len(chunk) and data is not None:
            start, stop = np.frombuffer(offsets, np.int32)[
                [chunk.offset, chunk.offset + len(chunk)]
            ]
            if character.encode() in data[start:stop].to_pybytes():
                return True
    return False


def commas_to_points(text: Strings) -> Strings:
    """An unchunked array with each comma a point, in one pass over its bytes."""
    present, offsets, data = text.buffers()
    if data is None or data.size > 1024 * len(text):  # a short slice of a long buffer
        return pc.replace_substring(text, ",", ".")
    swapped = pa.py_buffer(data.to_pybytes().replace(b",", b"."))
    return pa.Array.from_buffers(text.type, len(text), [present, offsets, swapped], -1, text.offset)
