"""The total of the data that visitors hold, and the return of memory when they leave."""

import ctypes
import gc
import os
import platform
import threading
from weakref import WeakKeyDictionary

import pyarrow
import streamlit as st

from fitcore import FitError
from fitcore.text import tr

MB = 1_000_000
# Fits, figures and Undo take several times the memory of the data themselves.
MAX_TOTAL_BYTES = int(os.environ.get("FIT_EXPLORER_TOTAL_MB", "300")) * MB
SMALL_BYTES = 1 * MB


class _Visitor:
    """Lives as long as a visitor's session."""


_HELD: WeakKeyDictionary[_Visitor, int] = WeakKeyDictionary()
_lock = threading.RLock()


def note_size(size: int) -> None:
    """Note the size of this visitor's data, in bytes."""
    visitor = st.session_state.setdefault("memory", _Visitor())
    with _lock:
        _HELD[visitor] = size


def admit(size: int) -> None:
    """Make room for a file in the place of this visitor's data, or refuse it."""
    own = st.session_state.setdefault("memory", _Visitor())
    with _lock:
        others = sum(held for visitor, held in _HELD.items() if visitor is not own)
        if size > SMALL_BYTES and others + size > MAX_TOTAL_BYTES:
            raise FitError(
                tr(
                    "This server holds at most {total:,} MB of data for all its visitors, and has "
                    "no room for another {size:,.0f} MB. Try again in a few minutes, or run Fit "
                    "Explorer on your own computer.",
                    total=MAX_TOTAL_BYTES // MB,
                    size=size / MB,
                )
            )
        _HELD[own] = size


def release() -> None:
    """Hand freed memory back to the system. Arrow and glibc would keep it for later use."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
