"""The one box for a typed number. `st.number_input` would read 0,02 as 2."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from fitcore import FitError
from fitcore.data import read_number
from fitcore.formula import shortest
from fitcore.text import tr
from pages.ui.components.guard import failure
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind_text


def number_box(
    label: str,
    value: float | None,
    on_change: Callable[[Any], object],
    *,
    key: str,
    optional: bool = False,
    whole: range | None = None,
    width: Any = "stretch",
    **options: Any,
) -> None:
    """Show `value`, and report a new one. Refused text stays in the box, with the reason below.

    An `optional` box may be emptied, and then reports None. With `whole` it takes only the whole
    numbers in that range. `on_change` may refuse a value by raising `FitError`.
    """

    def receive(text: str) -> None:
        if optional and not text.strip():
            on_change(None)
            return
        number = read_number(text)
        if whole is not None and not (number.is_integer() and int(number) in whole):
            least, most = whole[0], whole[-1]
            raise FitError(
                tr("Type a whole number from {least:,} to {most:,}.", least=least, most=most)
            )
        on_change(number if whole is None else int(number))

    with st.container(gap=None, width=width):
        text = "" if value is None else shortest(value)
        st.text_input(label, **options, **bind_text(key, text, receive))
        if message := failure(key):
            st.markdown(f":red[:material/error: {markdown(message)}]")
