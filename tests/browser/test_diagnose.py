import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.tools.sm_exceptions import DomainWarning

PEOPLE = "kg,cm\n48,165\n57,165\n50,157\n54,170\n64,175\n61,165\n43,155\n59,170\n"


def cells(app, first):
    """The cells of the table row that begins with this text."""
    begins = app.page.locator("td:first-child", has_text=re.compile(f"^{re.escape(first)}$"))
    return app.main.locator("tr").filter(has=begins).locator("td")


def test_the_first_view_fits_a_projector_and_the_rest_is_a_click_away(visit):
    app = visit("/diagnose")
    expect(cells(app, "slope (a)")).to_have_text(["slope (a)", "0.90 ± 0.17", "0.51 to 1.29"])
    plot = app.main.locator(".js-plotly-plot")
    expect(plot).to_be_in_viewport(ratio=1)
    assert plot.bounding_box()["height"] > 500
    expect(app.main.get_by_text("only a gross fault would show")).to_be_in_viewport()

    app.main.get_by_role("tab", name="Residuals").click()
    expect(app.main.locator(".js-plotly-plot")).to_have_count(4)
    app.click("Statistics")
    expect(cells(app, "a")).to_have_text(
        ["a", "0.9005", "0.1698", "5.302", "0.00073", "0.5089", "1.292"]
    )
    expect(cells(app, "R²").nth(1)).to_have_text("0.7785")
    expect(cells(app, "AIC").nth(1)).to_have_text("35.29")
    expect(app.main.get_by_text("Durbin-Watson")).to_be_hidden()
    app.click("More statistics")
    expect(app.main.get_by_text("Durbin-Watson")).to_be_visible()


def test_the_first_view_of_a_group_fits_a_projector_too(visit):
    app = visit("/diagnose?example=dose-response")
    expect(app.main.locator(".js-plotly-plot")).to_be_in_viewport(ratio=1)
    expect(app.main.get_by_text("Click a point")).to_be_in_viewport(ratio=1)


def test_a_click_on_a_point_shows_the_fit_without_it(visit):
    app = visit("/diagnose")
    marker = app.main.locator(".js-plotly-plot").first.locator(".point").nth(8)
    marker.scroll_into_view_if_needed()
    marker.hover(force=True)
    expect(app.main.locator(".hovertext")).to_contain_text("Row 9")
    marker.click(force=True)
    expect(cells(app, "Points")).to_have_text(["Points", "10", "9"])
    app.click("Leave out row 9")
    expect(cells(app, "slope (a)").nth(1)).to_contain_text("0.68 ± 0.18")
    app.page.get_by_role("button", name="Undo").click()
    expect(cells(app, "slope (a)").nth(1)).to_contain_text("0.90 ± 0.17")


def test_a_prediction_on_a_phone_survives_a_refresh(visit):
    app = visit("/diagnose", phone=True)
    before = app.upload("people.csv", PEOPLE).kept()
    app.main.get_by_role("tab", name="Predict").click()
    before = app.kept(other_than=before)
    app.fill("New kg", 60).kept(other_than=before)
    app.open("/diagnose")
    expect(cells(app, "60")).to_have_text(["60", "169.38", "157.67 to 181.10", "164.50 to 174.27"])
    assert app.main.evaluate("main => main.scrollWidth - main.clientWidth") == 0


def test_several_predictors(visit):
    age, apart, noise = np.random.default_rng(0).normal(size=(3, 40))
    odd = "<img src=x onerror=alert(1)>"
    frame = pd.DataFrame({"age": age, "y": age + 3 * apart + noise, odd: age + apart}).round(3)
    app = visit("/diagnose").upload("trial.csv", frame.to_csv(index=False))
    app.choose("y column", "y").fill("Formula", f"b0 + b1*age + b2*`{odd}`")
    app.main.get_by_role("tab", name="Predictors").click()

    x = sm.add_constant(frame[["age", odd]])
    theirs = sm.OLS(frame["y"], x).fit()
    beta = theirs.params[odd] * frame[odd].std() / frame["y"].std()
    ranked = app.main.get_by_role("table", name="The predictors, ranked")
    expect(ranked.locator("tbody tr").first.locator("td")).to_contain_text(
        ["b2", odd, f"{beta:.3f} ±", f"{variance_inflation_factor(x, 2):.3g}"]
    )


def test_a_phone_leads_with_the_plot_and_shows_every_coefficient(visit):
    app = visit("/diagnose", phone=True)
    expect(app.main.locator(".js-plotly-plot")).to_be_in_viewport(ratio=0.9)
    app.click("Statistics")
    upper = cells(app, "a").last
    expect(upper).to_have_text("1.292")
    box = upper.bounding_box()
    assert box["x"] + box["width"] <= app.page.viewport_size["width"]
    assert upper.evaluate("cell => getComputedStyle(cell, '::before').content") == '"Upper 95%"'


def test_a_reason_that_all_the_checks_share_is_given_once(visit):
    app = visit("/diagnose?example=four-points")
    expect(app.main.get_by_text("There are too few points to tell.")).to_have_count(1)


def test_the_fit_without_a_suspect_point_comes_into_view_on_a_phone(visit):
    app = visit("/diagnose?example=poverty-murder", phone=True).click("See the fit without it")
    slopes = [f"{value} (per 100,000)/%" for value in ("0.64 ± 0.14", "0.471 ± 0.091")]
    expect(cells(app, "slope")).to_have_text(["slope", *slopes])
    expect(cells(app, "slope").last).to_be_in_viewport()
    app.click("Leave out row 9")
    expect(cells(app, "slope (a)").nth(1)).to_contain_text("0.471 ± 0.091")


def test_two_points_give_one_reason_for_the_dashes(visit):
    app = visit("/diagnose").paste("(1,3) (2,5)").click("Statistics")
    expect(app.main.get_by_text("Dashes for")).to_have_text(
        "Dashes for a, b: There are as many parameters as points."
    )


def test_long_numbers_keep_the_coefficients_side_by_side_on_a_projector(visit):
    rows = "".join(f"{x}e-9,{x + np.sin(x * x):.4f}e-9\n" for x in range(1, 31))
    app = visit("/diagnose").upload("tiny.csv", f"x,y\n{rows}").click("Statistics")
    expect(app.main.get_by_role("columnheader", name="Upper 95%")).to_be_visible()
    assert app.main.locator(".fold").evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_scatter_that_grows_with_y_is_mended_beside_the_result(visit):
    x = np.repeat([1.0, 2, 5, 10, 20, 50, 100], 3)
    y = (0.5 + 2 * x) * (1 + 0.05 * np.random.default_rng(1).normal(size=21))
    family = sm.families.Gamma(sm.families.links.Identity())
    with pytest.warns(DomainWarning):
        theirs = sm.GLM(y, sm.add_constant(x), family).fit()
    app = visit("/diagnose").upload(
        "standards.csv", pd.DataFrame({"x": x, "y": y}).to_csv(index=False)
    )
    app.choose("Model", "line")
    for page in "Diagnose", "Report":
        app.goto(page).click("Fit with proportional scatter")
        expect(cells(app, "intercept (b)").nth(1)).to_have_text(
            f"{theirs.params[0]:.3f} ± {theirs.bse[0]:.3f}"
        )
        expect(app.main.get_by_text("grows in proportion")).to_have_count(0)
        app.click("Undo")


@pytest.mark.parametrize("tab", ["Residuals", "Predict", "Statistics"])
def test_the_plots_of_each_tab_are_whole_on_a_projector(visit, tab):
    app = visit("/diagnose").choose("Model", "exponential").click(tab)
    expect(app.main.locator(".js-plotly-plot").last).to_be_in_viewport(ratio=1)
