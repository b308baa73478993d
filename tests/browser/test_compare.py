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
            "0.930",
            "2.47",
            "11%",
            "4",
            "0.3453",
            "0.5876",
            "0.895",
            "27.7",
            "42.7",
            "29.3",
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
    expect(scores(app, "line")).to_have_text(["10.95", "0.778", "1.392", "64%"])
    expect(scores(app, "odd-powers polynomial")).to_have_text(["2.583", "0.948", "45.9", "< 1%"])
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
