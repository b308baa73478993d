"""Lets a caller watch a long computation, and stop it by raising an exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def checkpoint(share: float | None = None) -> None:
    """Long loops call this often. `share` is how much of its budget a search has used."""
    if (listener := _listener.get()) is not None:
        listener(share)


@contextmanager
def watched(listener: Listener) -> Iterator[None]:
    """Call the listener at each checkpoint that this thread reaches in the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
