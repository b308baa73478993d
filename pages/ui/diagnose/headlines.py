"""A line of Markdown that begins with a title in bold."""

from fitcore.text import tr


def titled(title: str, text: str) -> str:
    return tr("**{title}.** {text}", title=title, text=text)
