"""Work that takes long says what it is doing and how far it is, and can be stopped."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st

from fitcore import FitError
from fitcore.progress import checkpoint, watched
from fitcore.text import tr
from pages.ui.session import state

# How long work goes on unannounced, and the time between two reports.
QUIET_SECONDS, REPORT_SECONDS = 0.8, 0.2
_STOPPED = "progress.stopped"

T = TypeVar("T")


@dataclass
class Progress:
    """`tasks` are under way, the outermost first. `counts` has each loop's place and length."""

    report: Callable[["Progress"], None]
    started: float = field(default_factory=time.monotonic)
    reported: float = 0.0
    tasks: list[str] = field(default_factory=list)
    counts: list[tuple[int, int]] = field(default_factory=list)
    search: float = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    @property
    def share(self) -> float:
        share = min(max(self.search, 0), 1)
        for done, total in reversed(self.counts):
            share = (done + share) / total
        return share

    def hear(self, share: float | None) -> None:
        self.search = self.search if share is None else max(share, self.search)
        if self.tasks and (now := self.seconds) > max(
            QUIET_SECONDS, self.reported + REPORT_SECONDS
        ):
            self.reported = now
            self.report(self)


_current: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reported(report: Callable[[Progress], None]) -> Iterator[None]:
    """Call `report` now and then, while tasks in the block take long."""
    progress = Progress(report)
    token = _current.set(progress)
    try:
        with watched(progress.hear):
            yield
    finally:
        _current.reset(token)


@contextmanager
def task(words: str) -> Iterator[None]:
    """Work that can be stopped, such as "Fitting cubic". Once it has been, this raises."""
    if words in stopped():
        raise FitError(tr("You stopped this before it was done."))
    progress = _current.get() or Progress(lambda _: None)
    progress.tasks.append(words)
    progress.search = 0
    try:
        checkpoint()
        yield
    finally:
        progress.tasks.pop()


def counted(items: Sequence[T]) -> Iterator[T]:
    """Loop over the items, so that a report says how many of them are done."""
    counts = (_current.get() or Progress(lambda _: None)).counts
    depth = len(counts)
    try:
        for done, item in enumerate(items):
            counts[depth:] = [(done, len(items))]
            yield item
    finally:
        del counts[depth:]


def stopped() -> tuple[str, ...]:
    """The tasks that were stopped. Other points get a fresh try."""
    digest, tasks = st.session_state.get(_STOPPED, (None, ()))
    return tuple(tasks) if digest == state.get().digest else ()


def stop(words: str) -> None:
    st.session_state[_STOPPED] = state.get().digest, (*stopped(), words)


def resume() -> None:
    st.session_state.pop(_STOPPED, None)
