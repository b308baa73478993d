"""What a visitor sees of long work: what it is, how far it has come, and a button to stop it."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fitcore.text import tr
from pages.ui.components.text import markdown, shorten
from pages.ui.session import cache, progress

_UNDER_WAY = "waiting.task"


@contextmanager
def showing_progress() -> Iterator[None]:
    """Each report lets Streamlit end the run, so that any click is answered within a second."""
    place = st.container(key="waiting").empty()
    bars: list[DeltaGenerator] = []

    def report(now: progress.Progress) -> None:
        st.session_state[_UNDER_WAY] = now.tasks[0]
        if not bars:
            row = place.container(horizontal=True, vertical_alignment="center", wrap=False)
            bars.append(row.empty())
            row.button(tr("Stop"), key="waiting.stop", on_click=_stop)
        task, (done, total) = shorten(now.tasks[-1], 50), next(iter(now.counts), (0, 1))
        if total > 1:
            task = tr("{task}, {done} of {total}", task=task, done=done + 1, total=total)
        words = tr("{task} ({seconds:.0f} s)", task=task, seconds=now.seconds)
        bars[0].progress(now.share, markdown(words))

    with progress.reported(report):
        yield
    place.empty()


def _stop() -> None:
    progress.stop(st.session_state[_UNDER_WAY])


def show_stopped() -> None:
    if tasks := progress.stopped():
        with st.container(horizontal=True, vertical_alignment="center"):
            words = "; ".join(shorten(task, 60) for task in tasks)
            st.info(markdown(tr("Stopped: {tasks}", tasks=words)), icon=":material/stop_circle:")
            st.button(tr("Try again"), on_click=_resume)


def _resume() -> None:
    progress.resume()
    cache.forget()
