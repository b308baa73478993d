"""A column's name shows as that text on every page, whatever it looks like."""

import re

import pytest
from playwright.sync_api import expect

from pages.ui.shell.pages import PAGES

TAG, MARKDOWN, FORMULA = "<img src=x onerror=alert(1)>", "**a** $b$", "=1+1"
# The pages whose first view names both columns.
PLOTTED = ("squares", "compare", "data", "report")
ROWS = "1,2.1\n2,3.9\n3,6.4\n4,7.7\n5,10.2\n6,12.3\n7,13.8\n8,16.4\n"
# What the names would become, if they were taken for HTML, Markdown or LaTeX.
RENDERED = 'img[src="x"], strong:text-is("a"), .katex-error'
# What they would look like, if they were escaped twice.
ESCAPES = ("&lt;", "&#36;", "\\*\\*", "\\<img", "\\$b", "\\=1")
VISIBLE_TEXT = """(main) => {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.matches?.("style, script, .katex-mathml, pre")) return "";
    return [...(node.shadowRoot ?? node).childNodes].map(read).join("");
  };
  return read(main).replaceAll("\\u2060", "");
}"""


def faults_in(app):
    text = app.main.evaluate(VISIBLE_TEXT)
    rendered = app.page.locator(RENDERED).evaluate_all("all => all.map((e) => e.outerHTML)")
    halves = re.findall(r"\*\*a\*\*(?! \$b\$).{0,20}", text)
    return [*rendered, *halves, *(escape for escape in ESCAPES if escape in text)]


@pytest.mark.parametrize(("x", "y"), [(TAG, MARKDOWN), (MARKDOWN, FORMULA), (FORMULA, TAG)])
def test_a_name_that_looks_like_markup_stays_text(visit, x, y):
    app = visit("/data").upload(f"{MARKDOWN}.csv", f"{x},{y}\n{ROWS}")
    expect(app.main.get_by_label("Name of column 1")).to_have_value(x)
    expect(app.main.get_by_label("Name of column 2")).to_have_value(y)
    faults = {}
    for page in PAGES:
        app.goto(page.title())
        expect(app.sidebar.get_by_role("combobox", name="x column")).to_have_value(x)
        expect(app.sidebar.get_by_role("combobox", name="y column")).to_have_value(y)
        for name in (x, y) if page in PLOTTED else ():
            expect(app.main.get_by_text(name).locator("visible=true").first).to_be_visible()
        faults[page] = faults_in(app)
        for tab in app.main.get_by_role("tab").all()[1:] if y == MARKDOWN else ():
            tab.click()
            faults[page, tab.inner_text()] = faults_in(app.idle())
    assert {place: found for place, found in faults.items() if found} == {}
