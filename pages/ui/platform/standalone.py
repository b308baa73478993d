"""The board as one HTML file that needs no other, made from the files that the app serves."""

import posixpath
import re
from functools import cache
from html import escape
from string import Template
from urllib.parse import quote

import msgspec

from fitcore.text import LANGUAGES, current_language, language, tr
from pages.ui.platform.assets import STATIC
from pages.ui.platform.languages import language_name, script_messages

_BOARD = STATIC / "board"
_RELATIVE_IMPORT = re.compile(r'(?<=from ")\.[./\w]+\.js(?=";)')


def standalone_page(entry: str, data: bytes) -> str:
    """A page that runs `static/board/standalone/<entry>.js`, with the JSON `data` in `#data`.

    A page on a disk may not load modules from files, so an import map holds each one's text.
    """
    module = f"board/standalone/{entry}.js"
    sheets = [*sorted(_BOARD.glob("*.css")), _BOARD / "standalone/page.css"]
    return Template((_BOARD / "standalone/page.html").read_text("utf-8")).substitute(
        styles="\n".join(sheet.read_text("utf-8") for sheet in sheets),
        modules=_for_script(
            msgspec.json.encode({"imports": _modules(module, _modules("text/gettext.js", {}))})
        ),
        data=_for_script(data),
        entry=module,
        messages=_for_script(script_messages(current_language())),
        language=current_language().replace("_", "-"),
        title=escape(tr("Least squares")),
        too_old=escape(
            tr(
                "This page needs JavaScript, and Safari 16.4, Chrome 111, "
                "Firefox 121 or a later browser."
            )
        ),
    )


@cache
def student_page(code: str) -> str:
    """The page that a student opens, in that language. It is the same for every class."""
    languages = {"names": {each: language_name(each) for each in LANGUAGES}, "current": code}
    with language(code):
        return standalone_page("student", msgspec.json.encode(languages))


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Add a module and all that it imports to `found`, each as a `data:` address by its name."""

    def follow(path: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path[0]))
        _modules(imported, found)
        return imported

    if name not in found:
        source = _RELATIVE_IMPORT.sub(follow, (STATIC / name).read_text("utf-8"))
        found[name] = "data:text/javascript," + quote(source, safe=" ,;:=(){}[]/*+|&!>'`$")
    return found


def _for_script(json: bytes) -> str:
    """JSON in which no text can close the element that holds it."""
    return json.decode().replace("<", "\\u003c")
