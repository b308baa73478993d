"""The words for a widget's choices."""

from collections.abc import Mapping
from typing import TypeVar

from fitcore.text import tr

Choice = TypeVar("Choice")


def translated(words: Mapping[Choice, str]) -> dict[Choice, str]:
    return {choice: tr(text) for choice, text in words.items()}
