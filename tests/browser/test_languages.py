"""The language belongs to the visitor, and the work does not depend on it."""

import re

import pytest
from playwright.sync_api import expect

from fitcore import language
from fitcore.text import tr
from pages.ui.shell.pages import PAGES
from tests.browser.comparing import current, row, verdict

# All the words of the page, with those that only a screen reader or a pointer finds.
WORDS = """() => {
  const unread = `style, script, code, pre, .katex, [role=math], [data-testid=stIconMaterial],
    [aria-label$=" icon"], [data-testid=stFileUploaderDropzone]`;
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return [node.data];
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(unread)) return [];
    const told = ["aria-label", "placeholder", "title", "alt"].map((a) => node.getAttribute(a));
    return [...told, ...[...(node.shadowRoot ?? node).childNodes].flatMap(read)];
  };
  const ours = "[data-testid=stMain], [data-testid=stSidebarUserContent]";
  return [...document.querySelectorAll(ours)].flatMap(read).filter(Boolean);
}"""
ALLOWED = re.compile(
    r"Fit Explorer|Python|Durbin-Watson|Jarque-Bera|D'Agostino-Pearson|Omnibus"  # Names
    r"|Ctrl|Shift|Page Up|Page Down"  # Keys
    r"|\b(exp|sqrt|tau|log|sin|min|slope)\b"  # Mathematics and units
    r"|^(Help for|Open$|Choose an option|Selected |Clear |Copy to clipboard)"  # Streamlit's own
)


def english_in(app):
    texts = app.idle().page.evaluate(WORDS)
    return {text for text in texts if re.search("[A-Za-z][a-z]{2}", ALLOWED.sub("", text))}


def switch(app, label, name):
    app.page.get_by_role("button", name=label).click()
    app.page.get_by_text(name).click()
    return app.idle()


def goto(app, page):
    with language("zh_Hans"):
        app.page.get_by_role("link", name=tr(PAGES[page].title), exact=True).click()
    return app.idle()


@pytest.mark.parametrize("example", ["ten-points", "cooling"])
def test_a_chinese_browser_finds_no_english_on_any_page_or_tab(visit, example):
    app = visit(f"/?example={example}", locale="zh-CN")
    found = {}
    for page in PAGES:
        found[page] = english_in(goto(app, page))
        for tab in app.main.get_by_role("tab").all()[1:]:
            tab.click()
            found[page] |= english_in(app)
    assert not (left := {page: words for page, words in found.items() if words}), str(left)
    expect(app.page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_two_visitors_never_see_each_others_language(visit):
    english, chinese = visit("/compare"), visit("/compare", locale="zh-CN")
    for app in chinese, english:
        box = app.open_sidebar().sidebar.locator("textarea")
        box.fill("?")
        box.press("Control+Enter")
    expect(english.sidebar.get_by_role("alert")).not_to_contain_text(re.compile("[一-鿿]"))
    expect(chinese.sidebar.get_by_role("alert")).to_contain_text(re.compile("[一-鿿]"))
    expect(verdict(english)).to_have_text("The line predicts best; the cubic follows the noise.")
    expect(verdict(chinese)).to_have_text("直线预测得最好；三次函数拟合了噪声。")


def test_switching_keeps_the_work_and_its_history_and_is_remembered(visit):
    app = visit("/compare").click("Side by side")
    row(app, "Cubic").click()
    switch(app.idle(), "Language", "中文")
    expect(current(app)).to_have_text("三次函数")
    expect(app.main.get_by_role("radio", name="并排")).to_be_checked()
    expect(current(app.click("撤销"))).to_have_text("直线")
    expect(current(app.open("/compare"))).to_have_text("直线")
    expect(current(switch(app, "语言", "English"))).to_have_text("Line")


@pytest.mark.parametrize(("first", "second"), [("zh-CN", "en-US"), ("en-US", "zh-CN")])
def test_saved_work_opens_in_the_other_language(visit, first, second):
    maker = visit("/compare?example=cooling", locale=first)
    totals = maker.main.locator(".model-list .total").all_inner_texts()
    maker.page.locator(".st-key-share button").click()
    saved = maker.idle().download(re.compile("Save|保存"), maker.page.get_by_role("dialog"))
    reader = visit(locale=second).upload("work.fit.json", saved)
    assert len(totals) > 1
    expect(reader.main.locator(".model-list .total")).to_have_text(totals)


def test_an_untouched_example_changes_language_too(visit):
    app = switch(visit("/diagnose?example=heights-weights"), "Language", "中文")
    assert english_in(app) == set()
    expect(app.main.locator(".xtitle").first).to_contain_text("体重")
    expect(app.click("撤销").sidebar).to_contain_text("10 行")  # The switch was no step.


def test_notes_and_undo_leave_the_old_language_and_refused_text_stays(visit):
    app = visit("/data").upload("lab.csv", 'x,y\n1,"1,250"\n2,"2,500"\n3,"3,100"\n').click("Swap")
    expect(app.sidebar).to_contain_text("thousands")
    switch(app, "Language", "中文").click("撤销")
    assert english_in(app) == {"lab.csv"}
    app.page.locator(".st-key-undo button").locator("visible=true").hover()
    expect(app.page.get_by_role("tooltip")).to_have_text("撤销：上一项更改")
    app.kept()
    assert english_in(app.open("/data")) == {"lab.csv"}

    box = app.sidebar.locator("textarea")
    box.fill("?")
    box.press("Control+Enter")
    expect(switch(app.idle(), "语言", "English").sidebar).to_contain_text("thousands")
    expect(box).to_have_value("?")
