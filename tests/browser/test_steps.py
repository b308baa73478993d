import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

FOUR = "(1,6) (2,5) (3,7) (4,10)"
# Typeset parts that reach past the window with no scrolling box round them.
CLIPPED = """() => [...document.querySelectorAll('[data-testid="stMain"] .katex-html > .base')]
  .map(part => part.closest(".working[tabindex]") ?? part)
  .filter(part => part.getBoundingClientRect().right > innerWidth)
  .map(part => part.textContent)"""


def expect_maths(app, latex):
    expect(app.main.locator("annotation", has_text=latex).first).to_be_attached()
    expect(app.main.locator(".katex-error")).to_have_count(0)


def test_the_four_points_are_worked_four_ways(visit):
    app = visit("/steps").paste(FOUR)
    expect_maths(app, r"\frac{7}{5} = 1.4")
    expect(app.main.get_by_role("row").last.get_by_role("cell")).to_have_text(
        ["Sum", "10", "28", "", "", "5.00", "7.0", "14"]
    )
    app.click("By calculus")
    expect_maths(app, r"30\,a + 10\,b = 77")
    expect_maths(app, r"10\,a + 4\,b = 28")

    app.click("By matrices").fill("Formula", "line")
    expect_maths(app, r"30 & 10 \\ 10 & 4")
    expect(app.main.get_by_role("row").last).to_contain_text("7.47")
    app.fill("Formula", "quadratic")
    expect_maths(app, r"354 & 100 & 30")

    app.click("By likelihood")
    expect(app.main.locator(".js-plotly-plot")).to_have_count(2)
    expect_maths(app, "= -5.77333")
    app.main.get_by_role("slider", name="Turn the line").press("End")
    expect_maths(app, "= -13.7733")

    app.click("Where least squares comes from, and what it promises")
    expect(app.main.get_by_text("Gauss's fame began with Ceres")).to_be_visible()
    app.goto("Simulate").goto("Steps")
    expect_maths(app, "= -13.7733")


def test_hidden_answers_open_one_at_a_time_and_close_for_new_points(visit):
    app = visit("/steps").paste(FOUR).click("Hide the answers")
    slope = app.main.locator(".asked", has_text=r"\frac{S_{xy}}{S_{xx}}")
    answer = slope.locator("details .katex")
    expect(answer).to_be_hidden()
    expect(app.main.get_by_role("row").last.get_by_role("cell")).to_have_text(["Sum", *[""] * 7])
    slope.locator("summary").press("Enter")
    expect(answer).to_be_visible()
    expect(answer).to_contain_text("1.4")
    expect(app.main.locator(".working details[open]")).to_have_count(1)
    app.main.locator(".summed summary").click()
    expect(app.main.get_by_role("row").last).to_contain_text("5.00")
    app.paste("(1,1) (2,3) (3,4)")
    expect(app.main.locator(".working details[open]")).to_have_count(0)


def test_gauss_newton_from_a_rough_start_and_from_your_own(visit):
    app = visit("/steps").click("By matrices").fill("Formula", "exponential with offset")
    rows = app.main.get_by_role("row")
    expect(rows.last).to_contain_text("8.966212")  # R's nls gives 8.9662120251.
    rough = rows.nth(1).text_content()
    app.fill("Start for b", 0.05)
    expect(rows.nth(1).get_by_role("cell").nth(2)).to_have_text("0.05")
    app.main.get_by_role("slider", name="Show step").press("Home")
    expect(app.main.locator(".legendtext")).to_have_text("Step 0")
    app.fill("Start for b", 500)
    expect(app.main.get_by_text("not finite at every point")).to_be_visible()
    app.click("Reset the start")
    expect(rows.nth(1)).to_have_text(rough)


def test_a_long_table_is_shortened_and_names_stay_text(visit):
    lines = "\n".join(f"{2000 + k},{k * k % 7}" for k in range(40))
    app = visit("/steps").upload("long.csv", f"<img src=x onerror=alert(1)>,**a** $b$\n{lines}")
    expect(
        app.main.get_by_text("x is <img src=x onerror=alert(1)>. y is **a** $b$.")
    ).to_be_visible()
    expect(app.main.get_by_role("cell", name="30 more rows")).to_be_visible()
    app.click("Show every row")
    expect(app.main.get_by_role("row")).to_have_count(42)
    app.click("By matrices").fill("Formula", "`</div><img src=x onerror=alert(1)>$|`*x + b")
    expect_maths(app, "onerror")
    expect(app.main.locator(".working img")).to_have_count(0)


@pytest.mark.parametrize("dark", [False, True])
def test_nothing_is_clipped_or_out_of_reach_on_a_phone(visit, dark):
    rows = "\n".join(f"{1e15 + k if dark else 1990 + k:.0f},{k * k / 7:.3f}" for k in range(12))
    app = visit("/steps").upload("far.csv", f"x,y\n{rows}")
    app.page.get_by_test_id("stSidebar").hover()
    app.page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    app.page.emulate_media(color_scheme="dark" if dark else "light")
    app.page.set_viewport_size({"width": 390, "height": 844})
    for method in "By hand", "By calculus", "By matrices", "By likelihood":
        app.click(method)
        expect(app.main.get_by_text(re.compile(r"^3\. "))).to_be_visible()
        assert app.page.evaluate(CLIPPED) == []
        found = Axe().run(app.page, context='[role="tabpanel"]').response["violations"]
        assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_a_line_of_working_never_breaks_inside_a_number(visit):
    app = visit("/steps").paste("(1e15, 2.1e15) (2e15, 3.9e15) (4e15, 8.3e15)")
    pieces = app.main.locator(".working .katex-html > .base").all_text_contents()
    assert any("\N{MULTIPLICATION SIGN}" in piece for piece in pieces)
    assert not any(piece.endswith("\N{MULTIPLICATION SIGN}") for piece in pieces)


def test_in_chinese_the_line_is_written_as_chinese_textbooks_write_it(visit):
    app = visit("/steps?example=four-points", locale="zh-CN")
    expect_maths(app, r"\hat y = \hat bx + \hat a")
    expect_maths(app, r"\hat b = \frac{S_{xy}}{S_{xx}} = \frac{7}{5} = 1.4")
    expect_maths(app, r"r = \frac{S_{xy}}{\sqrt{S_{xx}\,S_{yy}}}")
    expect_maths(app.click("微积分法"), r"\frac{\partial S}{\partial b} = 60\,b + 20\,a - 154")
    expect_maths(app.click("矩阵法").fill("公式", "a*x + b"), r"\hat b \\ \hat a")
    expect_maths(app.click("最大似然法"), r"(y - bx - a)^2")
