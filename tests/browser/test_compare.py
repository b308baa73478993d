import itertools
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from fitcore.examples import load_example
from tests.browser.comparing import pick, pick_the_six, ranking, scores, verdict

SQUARES = """plot => [...plot.querySelectorAll(".js-fill")].flatMap((path) =>
  path.getAttribute("d").split("M").filter(Boolean).map((piece) => {
    const numbers = piece.match(/-?[0-9.]+/g).map(Number);
    const along = (axis) => numbers.filter((_, i) => i % 2 === axis);
    return [0, 1].map((axis) => Math.max(...along(axis)) - Math.min(...along(axis)));
  }))"""


def plots(app):
    return app.main.locator(".js-plotly-plot")


def test_a_first_visit_shows_verdict_chart_and_table_together(visit):
    app = visit("/compare")
    expect(verdict(app)).to_contain_text("ten points cannot settle it")
    expect(ranking(app).locator("[role=math]")).to_have_count(6)
    for part in verdict(app), plots(app), ranking(app).last:
        expect(part).to_be_in_viewport(ratio=0.99)
    app.click("All scores").click("F tests for nested models")
    expect(scores(app, "cubic")).to_have_text(
        [
            "3.453",
            "0.9302",
            "2.47",
            "11%",
            "4",
            "0.3453",
            "0.5876",
            "0.8953",
            "27.75",
            "42.75",
            "29.26",
            "yes",
        ]
    )
    expect(
        app.main.get_by_role("table", name="F tests").locator("tbody tr").nth(1)
    ).to_contain_text("0.031")


def test_six_models_overlay_typed_points(visit):
    points = load_example("ten-points").frame.to_csv(index=False)
    app = pick_the_six(visit("/compare").paste(points))
    expect(plots(app).locator(".scatterlayer .js-line")).to_have_count(6)
    expect(scores(app, "line")).to_have_text(["10.95", "0.7785", "1.392", "64%"])
    expect(scores(app, "odd-powers polynomial")).to_have_text(["2.583", "0.9478", "45.9", "< 1%"])
    expect(verdict(app)).to_contain_text("the cubic beats the line in an F test (p = 0.031)")

    app.fill("Add a formula", "a*ln(x - 5)").fill("Add a formula", "a/(x - 5) + b")
    expect(ranking(app).last).to_contain_text("Not fitted. ln(x - 5) is undefined")
    # Six curves, and the two branches of the one with a pole.
    expect(plots(app).locator(".scatterlayer .js-line")).to_have_count(8)


@pytest.mark.parametrize("phone", [False, True], ids=["projector", "phone"])
def test_a_panel_draws_squares_that_are_square(visit, phone):
    app = visit("/compare", phone=phone).click("Panels")
    expect(plots(app)).to_have_count(6)
    expect(app.main.get_by_text("Sum of squares 10.95")).to_be_visible()
    expect(plots(app).first.locator(".js-fill")).to_have_count(1)
    widths, heights = np.array(plots(app).first.evaluate(SQUARES)).T
    assert len(widths) == 10
    assert widths == pytest.approx(heights, abs=0.5)
    assert app.main.evaluate("main => main.scrollWidth - main.clientWidth") == 0


def test_names_stay_text_and_the_catalogue_can_be_tried(visit):
    name = "<img src=x onerror=alert(1)> $a$ | **b**"
    rows = "".join(f"{x},{x * x + x % 2}\n" for x in range(1, 10))
    app = visit("/compare").upload("odd.csv", f"{name},y\n{rows}")
    app.fill("Add a formula", f"k*abs(`{name}`)^2")
    expect(ranking(app).first).to_contain_text(f"k*abs(`{name}`)^2")
    expect(app.main.locator(".katex-error, img[src=x]")).to_have_count(0)
    app.click("Try every model").click("Compare these")
    expect(ranking(app)).to_have_count(5)
    pick(app, "mean")
    expect(ranking(app).last).to_contain_text("mean")


def test_toggles_show_their_values_when_first_seen_after_other_clicks(visit):
    app = visit("/compare").click("All scores").click("Show")
    expect(app.page.get_by_label("Residuals of the chosen model")).to_be_checked()
    app.click("Confidence band").page.keyboard.press("Escape")
    app.goto("Data").goto("Compare").click("All scores").click("Show").click("Log x axis")
    for label in "Residuals of the chosen model", "Confidence band", "Log x axis":
        expect(app.page.locator(f'input[aria-label="{label}"]')).to_be_checked()
    expect(plots(app)).to_contain_text("Residuals of line")


def test_the_chosen_model_shows_through_removal_new_data_and_undo(visit):
    app = visit("/compare").choose("Chosen model", "Chosen: cubic")
    chosen = app.main.get_by_role("combobox", name="Chosen model")
    app.main.get_by_role("button", name="Remove cubic").click()
    expect(chosen).to_have_value("Chosen: line")
    app.page.keyboard.press("Escape")
    app.click("Undo")
    expect(chosen).to_have_value("Chosen: cubic")
    app.paste("(1,6) (2,5) (3,7) (4,10)")
    expect(chosen).to_have_value("Chosen: line")
    app.click("Undo").goto("Data").goto("Compare")
    expect(chosen).to_have_value("Chosen: cubic")


def test_the_bar_of_a_root_clears_a_fraction_under_it(visit):
    app = visit("/compare", phone=True).fill("Add a formula", "sqrt(a*x + 1/x)")
    root = ranking(app).locator(".root")
    assert root.bounding_box()["y"] <= root.locator(".fraction").bounding_box()["y"]


def test_the_boxes_follow_a_model_whose_title_changes(visit):
    twin = "a*x + b*x^3 + c*x^5 + d*x^7 + e*x^9"
    app = visit("/compare").choose("Chosen model", "Chosen: odd-powers polynomial")
    app.fill("Add a formula", twin)  # Two of a kind go by their formulas.
    chosen = app.main.get_by_role("combobox", name="Chosen model")
    expect(chosen).to_have_value(re.compile(r"Chosen: a\*x"))
    expect(app.main.get_by_test_id("stMultiSelect")).not_to_contain_text("odd-powers")
    app.click("All scores").main.get_by_role("button", name=f"Remove {twin}").click()
    expect(ranking(app)).to_have_count(6)
    expect(app.main.get_by_test_id("stMultiSelect")).to_contain_text("odd-powers")
    app.page.keyboard.press("Escape")
    expect(chosen).to_have_value("Chosen: odd-powers polynomial")


def test_the_evidence_fits_a_phone(visit):
    app = visit("/compare", phone=True).click("F tests for nested models")
    app.click("Fitting error against left-out error")
    table = app.main.get_by_role("table", name="F tests").locator("..")
    assert table.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    labels = plots(app).last.locator(".annotation-text, .textpoint text")
    expect(labels).to_have_count(18)
    boxes = labels.evaluate_all("all => all.map((one) => one.getBoundingClientRect().toJSON())")
    for a, b in itertools.combinations(boxes, 2):
        apart = max(a["left"], b["left"]) >= min(a["right"], b["right"])
        assert apart or max(a["top"], b["top"]) >= min(a["bottom"], b["bottom"])
