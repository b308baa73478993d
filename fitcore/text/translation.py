"""Translation. An English sentence stays where it is used, wrapped in a call of `tr`.

Each other language is one gettext catalogue, `fitcore/locale/<code>.po`.
"""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from fitcore.text.errors import FitError

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
CATALOGUES = Path(__file__).parents[1] / "locale"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))

_asked: ContextVar[str | None] = ContextVar("language", default=None)
_fallbacks: list[Callable[[], str | None]] = []


@contextmanager
def language(code: str) -> Iterator[None]:
    """Write the block's messages, tables and figures in that language, in this thread alone.

    Parameters
    ----------
    code
        One of `LANGUAGES`, such as `"zh_Hans"` for Simplified Chinese.
    """
    if code not in LANGUAGES:
        known = ", ".join(LANGUAGES)
        raise FitError(
            tr("There is no language {code!r}. Use one of: {known}.", code=code, known=known)
        )
    token = _asked.set(code)
    try:
        yield
    finally:
        _asked.reset(token)


def language_from(source: Callable[[], str | None]) -> None:
    """Ask `source` for the language outside any `language` block. It is for a server's threads."""
    _fallbacks[:] = [source]


def current_language() -> str:
    return _asked.get() or (_fallbacks and _fallbacks[0]()) or ENGLISH


def tr(message: str, /, **values: object) -> str:
    """The message in the current language, with any `values` put in as `str.format` does."""
    text = _translations(current_language()).gettext(message) if message else ""
    return text.format(**values) if values else text


def tr_n(singular: str, plural: str, n: int, /, **values: object) -> str:
    """`tr`, for a message whose words depend on the count `n`, which `{n}` stands for."""
    return (
        _translations(current_language()).ngettext(singular, plural, int(n)).format(n=n, **values)
    )


def tr_in(context: str, message: str, /, **values: object) -> str:
    """`tr`, for English words that have two meanings. The `context` tells translators which."""
    text = _translations(current_language()).pgettext(context, message)
    return text.format(**values) if values else text


def tr_later(message: str, /) -> str:
    """Mark a message in a constant for translators. Pass it to `tr` where it is shown."""
    return message


@cache
def read_catalogue(code: str) -> "Catalog":
    from babel.messages import Catalog, pofile

    if code == ENGLISH:
        return Catalog(locale=ENGLISH)
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, locale=code)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile

    mofile.write_mo(compiled := io.BytesIO(), read_catalogue(code))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
