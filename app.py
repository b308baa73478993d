"""Fit Explorer: the app, and the launcher behind the `fit-explorer` command."""

import sys
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent
if str(HERE) not in sys.path:
    sys.path.insert(0, str(HERE))


def main() -> None:
    from pages.ui import shell

    shell.run()


def on_script_error(error: Exception) -> bool:
    from pages.ui import guard

    return guard.on_script_error(error)


app = st.App(main, on_script_error=on_script_error)
