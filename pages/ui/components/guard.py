"""What a visitor sees when something fails: a sentence, never a traceback."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from fitcore.fitting import VariableError
from fitcore.text import FitError, tr
from pages.ui.components.text import markdown
from pages.ui.session import state


def show_error(error: FitError | str) -> None:
    if isinstance(error, VariableError):  # A question to answer, rather than a mistake.
        st.info(markdown(error), icon=":material/help:")
    else:
        st.error(markdown(error), icon=":material/error:")


@contextmanager
def guarded() -> Iterator[None]:
    """Show a `FitError` in the place of the rest of the block, and carry on after it."""
    try:
        yield
    except FitError as error:
        show_error(error)


def attempt(place: str, action: Callable[..., object], *args: Any, **options: Any) -> None:
    """Run an action in a callback. A `FitError` is kept for `show_failure(place)`."""
    try:
        action(*args, **options)
    except FitError as error:
        note_failure(place, str(error))
    else:
        forget_failure(place)


def callback(
    place: str, action: Callable[..., object], *args: Any, **options: Any
) -> partial[None]:
    """`attempt`, as a widget's `on_click` or `on_change`."""
    return partial(attempt, place, action, *args, **options)


def note_failure(place: str, message: str) -> None:
    st.session_state[f"failure.{place}"] = message, _data_and_models()


def forget_failure(place: str) -> None:
    st.session_state.pop(f"failure.{place}", None)


def _data_and_models() -> tuple[object, ...]:
    workspace = state.get()
    return workspace.digest, workspace.models, workspace.picked


def failure(place: str) -> str | None:
    """Why the last attempt failed, until the data or the models change."""
    message, then = st.session_state.get(f"failure.{place}", (None, None))
    return message if then == _data_and_models() else None


def show_failure(place: str) -> None:
    if message := failure(place):
        show_error(message)


def on_script_error(error: Exception) -> bool:
    """The last resort, for scripts, fragments and callbacks. Streamlit logs the traceback."""
    apology = tr(
        "Something went wrong in the app. Your work is safe: undo the last step, or reload."
    )
    show_error(error if isinstance(error, FitError) else apology)
    return True
