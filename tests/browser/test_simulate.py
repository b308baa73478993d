import numpy as np
import statsmodels.api as sm
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

X = np.linspace(0, 10, 100)


def oracles(seed, count=1):
    """statsmodels' fits of the page's first samples of 1 + 10x."""
    noise = np.random.default_rng([seed, 0]).standard_normal((count, 100))
    return [sm.OLS(1 + 10 * X + row, sm.add_constant(X)).fit() for row in noise]


def box(app, label):
    return app.page.get_by_role("textbox", name=label, exact=True)


def expect_accessible(app):
    found = Axe().run(app.idle().page, context='[role="tabpanel"]').response["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []


def test_one_sample_beside_the_truth_becomes_the_data(visit):
    app = visit("/simulate").choose("True curve", "1 + 10x")
    expect(app.main.locator(".legendtext")).to_have_text(["Sample", "Fit", "True curve"])
    expect(app.main.get_by_role("row").last).to_contain_text(f"{oracles(1)[0].params[1]:.3f} ±")
    app.click("New sample").click("More")
    expect(box(app, "Seed")).to_have_value("2")
    app.fill("Seed", 7)
    slope = oracles(7)[0].params[1]
    expect(app.main.get_by_role("row").last).to_contain_text(f"{slope:.3f} ±")
    app.click("Subtract the true curve").click("More")
    expect(app.main.get_by_text("y − true curve")).to_be_visible()
    expect_accessible(app)

    app.click("Use this sample as the data")
    expect(app.main.get_by_text("This sample is now the data")).to_be_visible()
    app.goto("Steps")
    expect(app.main.get_by_text("100 points.")).to_be_visible()
    expect(app.main.locator("annotation", has_text=f"= {slope:.6g}").first).to_be_attached()
    app.goto("Simulate").click("More")
    expect(box(app, "Seed")).to_have_value("7")


def test_choosing_the_truth_and_the_experiment(visit):
    app = visit("/simulate").choose("True curve", "1 + 0.1x + 10x^2")
    for label, value in {"b": "0.1", "c": "10", "Points": "100", "Noise": "1"}.items():
        expect(box(app, label)).to_have_value(value)
    app.fill("True formula", "2 + 3ln(x)")
    expect(app.main.get_by_text("not a finite number at x = 0")).to_be_visible()
    app.click("More").fill("x from", 1).fill("x to", 50).click("More")
    app.fill("Points", 12).fill("Noise", 0).fill("a", -4)
    cells = app.main.get_by_role("cell")
    expect(cells).to_contain_text(["a", "-4", "-4", "–", "b", "3", "3", "–"])
    expect(app.main.locator(".scatterlayer .point")).to_have_count(12)
    app.fill("True formula", "a + (b")
    expect(app.main.get_by_text("Nothing closes")).to_be_visible()
    expect(box(app, "a")).to_have_value("-4")


def test_repeats_count_the_intervals_that_hold_the_truth(visit):
    app = visit("/simulate").choose("True curve", "1 + 10x").click("Many samples")
    limits = np.array([fit.conf_int() for fit in oracles(1, 1000)])
    hits = (limits[..., 0] <= [1, 10]) & (limits[..., 1] >= [1, 10])
    expect(app.main.get_by_text(f"{hits[:, 1].sum()} of 1,000")).to_be_visible()
    expect(app.main.locator(".js-plotly-plot")).to_have_count(2)
    expect(
        app.main.locator(".js-plotly-plot").first.locator(".scatterlayer .js-line")
    ).to_have_count(101)
    app.choose("Parameter", "Intercept a")
    expect(app.main.get_by_text(f"{hits[:, 0].sum()} of 1,000")).to_be_visible()
    app.choose("Number of samples", "500 samples")
    expect(app.main.get_by_text(f"{hits[:500, 0].sum()} of 500")).to_be_visible()
    expect_accessible(app)

    app.choose("True curve", "A decay")
    expect(app.main.get_by_text("only approximate")).to_be_visible()


def test_a_higher_degree_does_better_on_the_sample_and_worse_on_new_points(visit):
    app = visit("/simulate").fill("Points", 16).click("Overfitting")
    slider = app.main.get_by_role("slider", name="Degree of the polynomial")

    def errors(degree):
        line = app.main.get_by_text(f"At degree {degree} the error")
        expect(line).to_be_visible()
        return [float(text) for text in line.locator("strong").all_text_contents()]

    first = errors(1)
    slider.press("ArrowRight")
    second = errors(2)
    slider.press("End")
    last = errors(15)
    assert first[0] >= second[0] > last[0]
    assert last[1] > 3 * first[1]
    expect_accessible(app)


def test_numbers_are_read_as_typed_and_a_preset_restores_them(visit):
    app = visit("/simulate")
    for typed, read in ("0,02", "0.02"), ("1,5", "1.5"), ("0。5", "0.5"), ("7/5", "1.4"):
        expect(box(app.fill("Noise", typed), "Noise")).to_have_value(read)
    app.fill("Points", "2.5")
    expect(app.main.get_by_text("Type a whole number from 2 to 10,000.")).to_be_visible()
    app.click("More").fill("x from", 20).click("More")
    expect(app.main.get_by_role("alert")).to_contain_text("Make the end larger than the start.")
    app.choose("True curve", "A noisy line")
    for label, value in {"Noise": "1.5", "Points": "15", "Slope b": "0.8"}.items():
        expect(box(app, label)).to_have_value(value)
    expect(app.main.locator(".scatterlayer .point")).to_have_count(15)
