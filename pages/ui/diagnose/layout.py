"""What the tabs of Diagnose have in common."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fitcore.text import tr

# In pixels: all that the page has above and below its main plot.
RESERVE = 225


def plot_and_side() -> tuple[DeltaGenerator, DeltaGenerator]:
    plot, side = st.columns([3, 2], gap="medium")
    return plot, side


def titled(title: str, text: str) -> str:
    """A line of Markdown that begins with a title in bold."""
    return tr("**{title}.** {text}", title=title, text=text)
