"""axe-core finds no serious violation on any page, and nothing spills off a phone."""

from importlib.resources import files

import pytest

from pages.ui.shell.pages import PAGES

AXE = files("axe_playwright_python") / "axe.min.js"
AUDIT = """async () => {
  const ours = ['[data-testid="stMain"]', '[data-testid="stSidebarUserContent"]'];
  const { violations } = await axe.run({ include: ours }, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


@pytest.mark.parametrize(("dark", "locale"), [(False, "en-US"), (True, "zh-CN")])
def test_no_page_has_a_serious_violation(visit, dark, locale):
    app = visit(dark=dark, locale=locale)
    app.page.get_by_test_id("sse").wait_for()
    app.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = {}
    for place, page in enumerate(PAGES):
        app.page.locator(".st-key-bar-pages a").nth(place).click()
        found[page] = app.idle().page.evaluate(AUDIT)
    assert {page: faults for page, faults in found.items() if faults} == {}


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_no_page_scrolls_sideways_on_a_phone(visit, locale):
    app = visit(phone=True, locale=locale)
    spill = "main => main.scrollWidth - main.clientWidth"
    spills = {
        page: app.open("/" if page == "squares" else f"/{page}").main.evaluate(spill)
        for page in PAGES
    }
    assert spills == dict.fromkeys(PAGES, 0)
