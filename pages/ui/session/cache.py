"""Costly results, kept for one visitor and bounded in number.

`st.cache_data` is no use here: all visitors share it, and it hashes only a sample of large data.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from fitcore.text import FitError, current_language
from pages.ui.session import state
from pages.ui.workspace.record import digest_of

MAX_RESULTS = 160
LARGE_ROWS = 20_000
MAX_LARGE_RESULTS = 64

T = TypeVar("T")


@dataclass
class _Cache:
    results: OrderedDict[str, Any] = field(default_factory=OrderedDict)
    # The digest of the points when they are many: their results go as soon as they change.
    large: str | None = None


def forget() -> None:
    st.session_state.pop("cache", None)


def memoize(key: tuple[object, ...], compute: Callable[[], T]) -> T:
    """`compute()`, once for a key: a name, the digests and the settings that the result needs.

    The key's parts are arrays, or values whose `repr` is complete. A `FitError` is kept too.
    """
    cache: _Cache = st.session_state.setdefault("cache", _Cache())
    workspace = state.get()
    large = workspace.digest if len(workspace.data.frame) > LARGE_ROWS else None
    if large != cache.large:
        cache.results, cache.large = OrderedDict(), large
    results, name = cache.results, digest_of(current_language(), *key)
    if name not in results:
        try:
            results[name] = compute()
        except FitError as error:
            results[name] = error
    results.move_to_end(name)
    result: T = results[name]
    while len(results) > (MAX_LARGE_RESULTS if large else MAX_RESULTS):
        results.popitem(last=False)
    if isinstance(result, FitError):
        raise result.with_traceback(None)
    return result
