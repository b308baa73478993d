"""Text, made ready to show. Labels, captions, help and messages all render Markdown."""

import re
from collections.abc import Mapping
from typing import TypeVar

from fitcore.figures import shorten
from fitcore.text import tr

__all__ = ["markdown", "shorten", "translated"]

Choice = TypeVar("Choice")

# Streamlit also rewrites finished text: emoji codes, icons, arrows, dashes and bare addresses.
# An invisible word joiner inside such a run keeps it as it was typed.
_REWRITTEN = re.compile(
    r"(?<=:)(?=[\w+/-]+:|//)|(?<=www)(?=\.)|(?<=\w)(?=@)|(?<=<)(?=[-=])|(?<=-)(?=[->])|(?<=[>~])(?==)"
)
# Only what can be markup is escaped, since a screen reader hears a label's backslashes.
_MARKUP = re.compile(r"(^\d+(?=[.)])|(?=[!#$&*+:<>@\[-`{-~-]))(.)")


def markdown(text: object) -> str:
    """The text, to be shown literally and on one line wherever Markdown is rendered."""
    line = _REWRITTEN.sub("\u2060", " ".join(str(text).split()))
    return _MARKUP.sub(r"\1\\\2", line)


def translated(words: Mapping[Choice, str]) -> dict[Choice, str]:
    """The words for a widget's choices, in the visitor's language."""
    return {choice: tr(text) for choice, text in words.items()}
