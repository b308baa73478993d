"""Which language each visitor reads. A class shares one process, so none of this is global."""

import re
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from weakref import WeakValueDictionary

import msgspec
import streamlit as st
from babel import Locale
from babel.messages import Message
from starlette.requests import Request

from fitcore.text import ENGLISH, LANGUAGES, current_language, language_from, read_catalogue
from pages.ui.platform.internals import session_id

COOKIE = "fit-explorer-language"


@dataclass
class _Language:
    """A visitor's language. It is an object so that it can be forgotten along with the session."""

    code: str


# Streamlit calls a widget's callback before the script, where no block could set the language.
_BY_SESSION: WeakValueDictionary[str, _Language] = WeakValueDictionary()
language_from(lambda: own.code if (own := _BY_SESSION.get(session_id())) else None)


def set_up_language() -> None:
    """A new visitor reads the language that they chose last time, or else their browser's."""
    own = st.session_state.get("language")
    accepted = st.context.headers.get("accept-language", "")
    choose_language(preferred(own.code if own else st.context.cookies.get(COOKIE), accepted))


def choose_language(code: str) -> None:
    _BY_SESSION[session_id()] = st.session_state["language"] = _Language(code)


def key_in_language(key: str) -> str:
    """A key under which a control starts afresh when the language changes.

    The browser knows a choice by its label, and a module writes its words as it starts.
    """
    return key if current_language() == ENGLISH else f"{key}-{current_language()}"


def language_of(request: Request) -> str:
    return preferred(request.cookies.get(COOKIE), request.headers.get("accept-language", ""))


def preferred(chosen: str | None, accepted: str) -> str:
    """The `chosen` code, or else the first that an Accept-Language header names, in any script."""
    spoken = {code.partition("_")[0]: code for code in LANGUAGES}
    wanted = (
        tag.partition(";")[0].partition("-")[0].strip().lower() for tag in accepted.split(",")
    )
    found = next((spoken[tag] for tag in wanted if tag in spoken), ENGLISH)
    return chosen if chosen in LANGUAGES else found


def reads_traditional_chinese() -> bool:
    """Whether the first Chinese that the browser asks for is in the traditional script."""
    accepted = st.context.headers.get("accept-language", "")
    first = re.search(r"(?i)\bzh\b(-(?:hant|tw|hk|mo)\b)?", accepted)
    return bool(first and first[1])


def language_name(code: str) -> str:
    """As its own speakers write it."""
    return Locale.parse(code).get_display_name() or code


@cache
def script_messages(code: str) -> bytes:
    """JSON for static/text/gettext.js: the messages that scripts use, and the rule for plurals."""
    catalogue = read_catalogue(code)
    form = c2py(catalogue.plural_expr)
    return msgspec.json.encode(
        {
            "code": code,
            "forms": [form(n) for n in range(200)],
            "messages": {
                _key(message): message.string
                for message in catalogue
                if any(file.endswith(".js") for file, _ in message.locations)
            },
        }
    )


def _key(message: Message) -> str:
    text = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}|{text}" if message.context else text
