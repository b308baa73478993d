import itertools
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from fitcore.examples import load_example
from tests.browser.comparing import SIX, add, current, menu, ranking, row, verdict

# For each model, its squares' widths and heights as they are drawn, in units of y.
SQUARES = """plot => plot._fullData.filter((trace) => trace.meta?.pixels).map((trace) => {
  const axis = plot._fullLayout[trace.yaxis.replace("y", "yaxis")];
  const unit = axis.l2p(0) - axis.l2p(1);
  const boxes = [...plot.querySelectorAll(`.trace${trace.uid} .point`)].map((p) => p.getBBox());
  return boxes.map(({ width, height }) => [width / unit, height / unit]);
})"""


def plots(app):
    return app.main.locator(".js-plotly-plot")


def test_a_first_visit_shows_a_large_plot_the_verdict_and_three_models(visit):
    app = visit("/compare")
    expect(verdict(app)).to_have_text("The line predicts best; the cubic follows the noise.")
    expect(ranking(app).locator("[role=math]")).to_have_count(3)
    for part in verdict(app), plots(app), ranking(app).last:
        expect(part).to_be_in_viewport(ratio=0.99)
    area = plots(app).locator(".draglayer .xy .nsewdrag").bounding_box()
    assert area["width"] * area["height"] >= 1366 * 768 / 3
    app.click("Why?")
    cubic = app.page.get_by_role("row").filter(has_text="Cubic").locator("td")
    scores = "Cubic 3.453 0.9302 2.47 14% 4 0.3453 0.5876 0.8953 27.75 42.75 29.26 yes"
    expect(cubic).to_have_text(scores.split())
    tests = app.click("F tests").page.get_by_role("table", name="F tests")
    expect(tests.locator("tbody tr").nth(1)).to_contain_text("0.031")


def test_six_models_overlay_typed_points(visit):
    points = load_example("ten-points").frame.to_csv(index=False)
    app = menu(visit().paste(points).goto("Compare"), "Exponential", "Remove")
    add(app, *SIX[2:])
    expect(plots(app).locator(".annotation-text")).to_have_count(6)
    expect(row(app, "Line").locator(".total, .support")).to_have_text(["10.95", "64%"])
    odd = row(app, "odd-powers polynomial")
    expect(odd.locator(".total, .support")).to_have_text(["2.583", "< 1%"])
    add(app, "a*ln(x - 5)")
    expect(ranking(app).last).to_contain_text("Not fitted. ln(x - 5) is undefined")


def test_pointing_at_a_row_shows_its_squares_without_the_server(visit):
    app = visit("/compare")
    shown = """plot => plot._fullData.filter((t) => t.meta?.pixels)
      .filter((t) => plot.querySelector(`.trace${t.uid}`).style.opacity === "1")
      .map((t) => t.meta.model).join() === "2" """
    asked = []
    app.page.on("request", asked.append)
    app.page.evaluate("() => { socket.send = () => { window.sent = true; }; }")
    row(app, "Cubic").hover()
    app.page.wait_for_function(shown, arg=plots(app).element_handle())
    assert (asked, app.page.evaluate("window.sent")) == ([], None)
    expect(current(app)).to_have_text("Line")


@pytest.mark.parametrize("phone", [False, True], ids=["projector", "phone"])
def test_side_by_side_fills_the_width_with_squares_that_are_square(visit, phone):
    app = visit("/compare", phone=phone).click("Side by side")
    expect(plots(app)).to_contain_text("Sum of squares 10.95")
    assert plots(app).bounding_box()["width"] > 0.9 * app.page.viewport_size["width"]
    x, y = load_example("ten-points").frame.sort_values("x").to_numpy().T
    for squares, degree in zip(plots(app).evaluate(SQUARES), (1, 3, 2), strict=True):
        misses = np.abs(y - np.polyval(np.polyfit(x, y, degree), x))
        assert np.array(squares) == pytest.approx(np.column_stack([misses, misses]), abs=0.02)
    assert app.main.evaluate("main => main.scrollWidth - main.clientWidth") == 0


def test_names_stay_text_and_a_suggestion_is_added_by_a_click(visit):
    name = "<img src=x onerror=alert(1)> $a$ | **b**"
    rows = "".join(f"{x},{x**1.5 + x % 2 / 9}\n" for x in range(1, 10))
    app = add(visit("/compare").upload("odd.csv", f"{name},y\n{rows}"), f"k*abs(`{name}`)^1.5")
    expect(ranking(app).first).to_contain_text(f"k*abs(`{name}`)^1.5")
    expect(app.page.locator(".katex-error, img[src=x]")).to_have_count(0)
    picture = app.click("Suggest").page.locator(".st-key-gallery img").first.bounding_box()
    app.page.mouse.click(picture["x"] + 50, picture["y"] + 50)
    expect(row(app, "Power law")).to_be_visible()


def test_toggles_show_their_values_when_first_seen_after_other_clicks(visit):
    app = visit("/compare").click("Side by side").click("Show")
    expect(app.page.get_by_label("Residuals", exact=True)).to_be_checked()
    app.click("Confidence band").page.keyboard.press("Escape")
    app.goto("Data").goto("Compare").click("Overlaid").click("Show").click("Log x axis")
    for label in "Residuals", "Confidence band", "Log x axis":
        expect(app.page.locator(f'input[aria-label="{label}"]')).to_be_checked()


def test_the_current_model_shows_through_removal_new_data_and_undo(visit):
    app = visit("/compare")
    row(app, "Cubic").click()
    expect(current(app)).to_have_text("Cubic")
    expect(current(menu(app, "Cubic", "Remove"))).to_have_text("Line")
    app.page.keyboard.press("Control+z")
    expect(current(app)).to_have_text("Cubic")
    expect(current(app.paste("(1,2) (2,4.1) (3,5.9) (4,8)"))).to_have_text("Line")
    model = app.click("Undo").goto("Diagnose").main.get_by_role("combobox", name="Model")
    expect(model).to_have_value("Cubic")


def test_the_list_works_by_keyboard(visit):
    app = visit("/compare")
    row(app, "Quadratic").locator(".title").focus()
    app.page.keyboard.press("Enter")
    expect(current(app)).to_have_text("Quadratic")
    for key in "Tab", "Enter", "Tab", "Tab", "Enter":
        app.idle().page.keyboard.press(key)
    expect(row(app, "Quadratic")).to_contain_text("hidden")


def test_the_bar_of_a_root_clears_a_fraction_under_it(visit):
    app = add(visit("/compare", phone=True), "sqrt(a*x + 1/x)")
    root = ranking(app).locator(".root")
    assert root.bounding_box()["y"] <= root.locator(".fraction").bounding_box()["y"]


def test_the_list_follows_a_model_whose_title_changes(visit):
    twin = "a*x + b*x^3 + c*x^5 + d*x^7 + e*x^9"
    app = add(visit("/compare"), SIX[-1])
    row(app, "odd-powers polynomial").click()
    expect(current(add(app.idle(), twin))).to_have_text(
        SIX[-1]
    )  # Two of a kind go by their formulas.
    expect(current(menu(app, twin, "Remove"))).to_have_text("odd-powers polynomial")


def test_long_work_says_how_far_it_is_and_can_be_stopped(visit):
    x = np.linspace(1, 9, 100_000)
    table = pd.DataFrame({"x": x, "y": np.random.default_rng(0).normal(x)}).to_csv(index=False)
    app = visit("/compare").upload("large.csv", table).click("Add a model")
    box = app.page.get_by_role("textbox", name="Formula")
    box.fill(" + ".join(f"a{i}*sin(b{i}*x^c{i})" for i in range(10)))
    box.press("Enter")
    expect(app.page.locator(".st-key-waiting")).to_contain_text(re.compile("Fitting a0.*, 4 of 4"))
    app.page.get_by_role("button", name="Stop").click()
    expect(ranking(app).last).to_contain_text("You stopped this")
    expect(plots(app).locator(".annotation-text").filter(has_text="Line")).to_be_visible()
    expect(app.main.get_by_role("button", name="Try again")).to_be_visible()


def test_the_evidence_fits_a_phone(visit):
    app = (
        visit("/compare", phone=True).click("Add a model").click("Add all of this example's models")
    )
    app.click("Why?").click("F tests")
    table = app.page.get_by_role("table", name="F tests").locator("..")
    assert table.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    labels = (
        app.click("Cross-validation")
        .page.get_by_role("dialog")
        .locator(".annotation-text, .textpoint text")
    )
    expect(labels).to_have_count(18)
    boxes = labels.evaluate_all("all => all.map((one) => one.getBoundingClientRect().toJSON())")
    for a, b in itertools.combinations(boxes, 2):
        apart = max(a["left"], b["left"]) >= min(a["right"], b["right"])
        assert apart or max(a["top"], b["top"]) >= min(a["bottom"], b["bottom"])
