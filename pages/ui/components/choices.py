"""The words for a widget's choices."""

from collections.abc import Mapping
from typing import TypeVar

from fitcore.text import current_language, tr

Choice = TypeVar("Choice")


def translated(words: Mapping[Choice, str]) -> dict[Choice, str]:
    return {choice: tr(text) for choice, text in words.items()}


def worded(key: str) -> str:
    """The key of a widget whose choices are words. The browser knows a choice by its label, so
    another language needs another widget."""
    return f"{key}.{current_language()}"
