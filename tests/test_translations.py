"""Every message is in each catalogue, whole and up to date, and none is left out of `tr`."""

import ast
import re
import string

import pytest

from fitcore.examples import translated_words
from fitcore.text import LANGUAGES, read_catalogue
from tests.catalogues import KEYWORDS, ROOT, extracted

SOURCES = [path for package in ("fitcore", "pages") for path in (ROOT / package).rglob("*")]
TREES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in SOURCES
    if path.suffix == ".py"
}
SENTENCE = re.compile(r"[*_]*[A-Z][a-z]*,? (?:\S+ )*[a-z]{2,}\b|.*[a-z]{2} [a-z]{2,}[.?]$")
# Their English is data: what version 1 saved, and the code and comments of the exported script.
ENGLISH_ON_PURPOSE = {"pages/ui/workspace/version_1.py", "fitcore/export/script.py"}
PROGRAMMERS_ERRORS = {"TypeError", "RuntimeError", "NotImplementedError", "AssertionError"}
each_language = pytest.mark.parametrize("code", LANGUAGES[1:])


def by_id(catalogue):
    return {(message.context, message.id): message for message in catalogue if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}", text))


@pytest.fixture(scope="module")
def wanted():
    return by_id(extracted())


def calls_of_tr(tree):
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "id", None) in KEYWORDS]


def test_chinese_is_shipped():
    assert "zh_Hans" in LANGUAGES


@each_language
def test_the_catalogue_has_the_messages_of_the_source_and_no_others(code, wanted):
    found = by_id(read_catalogue(code))
    hint = f"Run `python -m tests.catalogues {code}`, and translate what it adds."
    assert (wanted.keys() - found.keys(), found.keys() - wanted.keys()) == (set(), set()), hint
    # A message reaches the browser only if its catalogue entry names a script.
    moved = [key for key in wanted if set(wanted[key].locations) != set(found[key].locations)]
    assert moved == [], hint


@each_language
def test_each_message_is_translated_with_the_same_placeholders(code):
    messages = by_id(read_catalogue(code)).values()
    assert [m.id for m in messages if m.fuzzy or not all(forms(m.string))] == []
    assert [
        (m.id, text)
        for m in messages
        for text in forms(m.string)
        if placeholders(text) != placeholders(forms(m.id)[-1])
    ] == []


def test_no_english_is_left_in_the_chinese():
    quoted = re.compile(r"`[^`]*`|\{[^{}]*\}|'[^']*'|“[^”]*”|\$[^$]*\$|\\\w+")
    texts = (text for m in by_id(read_catalogue("zh_Hans")).values() for text in forms(m.string))
    assert [t for t in texts if re.search(r"[a-z]{3,} [a-z]{3,}", quoted.sub("", t))] == []


def test_each_call_is_seen_by_babel_and_fills_its_placeholders(wanted):
    known = {text for _, key in wanted for text in forms(key)}
    faults = []
    for file, tree in TREES.items():
        for call in calls_of_tr(tree):
            name, given = call.func.id, {keyword.arg for keyword in call.keywords}
            for text in call.args[name == "tr_in" : 1 if name in ("tr", "tr_later") else 2]:
                if isinstance(text, ast.JoinedStr):
                    faults.append((file, call.lineno, "an f-string"))
                if not isinstance(text, ast.Constant):
                    continue
                if text.value not in known:
                    faults.append((file, call.lineno, "not extracted"))
                if (given or name == "tr_n") and None not in given:
                    fields = {field for _, field, *_ in string.Formatter().parse(text.value)}
                    if fields - given - {None, "n" if name == "tr_n" else None}:
                        faults.append((file, call.lineno, "a placeholder has no value"))
    assert faults == []


def run_at_import(node):
    """The node's descendants, less the bodies of functions."""
    for name, value in ast.iter_fields(node):
        if name == "body" and isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield child
                yield from run_at_import(child)


def test_nothing_is_translated_once_for_all_visitors():
    faults = []
    for file, tree in TREES.items():
        page_script = re.fullmatch(r"pages/\w+\.py", file)  # It is run afresh for each visitor.
        once = set() if page_script else set(run_at_import(tree))
        for node in ast.walk(tree):
            marks = [ast.unparse(mark) for mark in getattr(node, "decorator_list", ())]
            cached = any(re.match(r"(functools\.)?(lru_)?cache\b", mark) for mark in marks)
            if cached and "language" not in [argument.arg for argument in node.args.args]:
                once.update(ast.walk(node))
        faults += [
            (file, call.lineno)
            for call in calls_of_tr(tree)
            if call in once and call.func.id != "tr_later"
        ]
    assert faults == []


def bare_texts(node):
    """Literals outside docstrings, calls of `tr`, patterns and errors that only a bug can raise."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.JoinedStr):
        yield (
            node.lineno,
            "".join(v.value if isinstance(v, ast.Constant) else "{}" for v in node.values),
        )
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.lineno, node.value
    else:
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        skipped = called in (*KEYWORDS, *PROGRAMMERS_ERRORS, "re.compile")
        for child in node.keywords if skipped else ast.iter_child_nodes(node):
            yield from bare_texts(child)


def test_no_sentence_in_python_is_left_out_of_tr():
    headings = translated_words()  # An example's file and its settings name its columns in English.
    assert [
        (file, line, text)
        for file, tree in TREES.items()
        if file not in ENGLISH_ON_PURPOSE
        for line, text in bare_texts(tree)
        if SENTENCE.match(text) and text not in headings
    ] == []


def test_no_sentence_in_a_script_is_left_out_of_tr(wanted):
    known = [text for _, key in wanted for text in forms(key)]
    pieces = re.compile(r"""//[^\n]*|/\*.*?\*/|(["'`])((?:\\.|(?!\1).)*)\1""", re.DOTALL)
    literals = [
        (path.name, found[2])
        for path in SOURCES
        if path.suffix == ".js"
        for found in pieces.finditer(path.read_text("utf-8"))
        if found[1]
    ]
    assert ("list.js", "Starts and bounds") in literals
    assert [
        (file, text)
        for file, text in literals
        if SENTENCE.match(text) and not any(text.replace("\\", "") in each for each in known)
    ] == []
