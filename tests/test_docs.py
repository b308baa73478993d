"""The samples in the README and the docs print what they say, and the links lead somewhere."""

import ast
import io
import re
import textwrap
import tokenize
from contextlib import redirect_stdout
from decimal import Decimal
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
WORD = re.compile(rf"\.\.\.|{NUMBER.pattern}|\w+|\S")


def same_word(shown, printed):
    """A number need only be right to the digits that are shown."""
    if not (NUMBER.fullmatch(shown) and NUMBER.fullmatch(printed)):
        return shown == printed
    last_place = Decimal(1).scaleb(Decimal(shown).as_tuple().exponent)
    return abs(Decimal(shown) - Decimal(printed)) <= last_place / 2


def agrees(shown, printed):
    """Whether a comment shows this output. `...` stands for anything that is left out."""
    words, reached = WORD.findall(printed), {0}
    for word in WORD.findall(shown):
        if word == "..." and reached:
            reached = set(range(min(reached), len(words) + 1))
        else:
            reached = {i + 1 for i in reached if i < len(words) and same_word(word, words[i])}
    return len(words) in reached


def output_shown(code, statement):
    """The comment that ends a statement, with the comment lines straight below it."""
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    comments = {token.start[0]: token for token in tokens if token.type == tokenize.COMMENT}
    last = statement.end_lineno
    while last + 1 in comments and comments[last + 1].line.lstrip().startswith("#"):
        last += 1
    lines = range(statement.end_lineno, last + 1)
    return "\n".join(comments[line].string[1:] for line in lines if line in comments)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=lambda p: p.name
)
def test_samples_run_in_order_and_print_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, namespace = text_of(page), {"__name__": "__main__"}
    wrong = []
    for block in BLOCK.finditer(text):
        # Blank lines in front make a traceback name the page's own line.
        code = "\n" * text.count("\n", 0, block.start(2)) + textwrap.dedent(block[2])
        for statement in ast.parse(code).body:
            with redirect_stdout(io.StringIO()) as output:
                exec(compile(ast.Module([statement], []), str(page), "exec"), namespace)
            printed = output.getvalue()
            if printed and not agrees(output_shown(code, statement), printed):
                wrong.append(f"{page.name}:{statement.end_lineno} prints:\n{printed}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ("slope = 1.40 ± 0.6, r2 0.7", True),
        ("slope ... r2 7.0e-1", True),
        ("slope = 1.41 ...", False),
        ("slope = -1.4 ...", False),
        ("slope = 1.4", False),
        ("intercept ...", False),
        ("", False),
    ],
)
def test_a_comment_must_agree_with_the_output(shown, verdict):
    assert agrees(shown, "slope = 1.4000001 ± 0.648, r2 0.69999\n") == verdict


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
