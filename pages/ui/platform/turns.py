"""Visitors' runs take turns.

Python runs one thread at a time. When a class's threads all compete, more of the core goes on
handing over between them than on their work, so each waits for the one before it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic

# A run that takes longer goes on beside the others, and holds up nobody.
MAX_TURN_SECONDS = 0.15


@dataclass
class _Turn:
    started: float = field(default_factory=monotonic)
    done: threading.Event = field(default_factory=threading.Event)


_queue = threading.Lock()
_latest: list[_Turn] = []


@contextmanager
def in_turn() -> Iterator[None]:
    with _queue:
        for before in _latest:
            before.done.wait(max(before.started + MAX_TURN_SECONDS - monotonic(), 0))
        _latest[:] = [mine := _Turn()]
    try:
        yield
    finally:
        mine.done.set()
