"""An analyst's path, with every number on screen held to statsmodels'."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from tests.browser.comparing import add, menu, verdict

OUTLIER = 16
TERMS = {
    "Line": lambda x: [x],
    "Quadratic": lambda x: [x**2, x],
    "Cubic": lambda x: [x**3, x**2, x],
    "Logarithmic": lambda x: [np.log(x)],
    "Square root": lambda x: [np.sqrt(x)],
    "a/x + b": lambda x: [1 / x],
}


@pytest.fixture
def braking():
    """Stopping distances that grow with the square of the speed, with one slip."""
    speed = np.arange(10.0, 130, 4)
    distance = 0.006 * speed**2 + 0.3 * speed + 5 + np.random.default_rng(4).normal(size=30)
    distance[OUTLIER] += 15
    return pd.DataFrame({"Speed": speed, "Distance": distance.round(2)})


def design(name, x):
    return np.column_stack([*TERMS[name](np.asarray(x, dtype=float)), np.ones(len(x))])


def oracle(name, frame):
    return sm.OLS(frame["Distance"].to_numpy(), design(name, frame["Speed"])).fit()


def table(app, name):
    return app.page.get_by_role("table", name=name).locator("tbody tr")


def numbers(locator):
    return [float(word) for word in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", locator.inner_text())]


def expect_ranking(app, frame):
    fits = {name: oracle(name, frame) for name in TERMS}
    ks = {name: len(fit.params) + 1 for name, fit in fits.items()}
    aicc = {name: fits[name].aic + 2 * k * (k + 1) / (len(frame) - k - 1) for name, k in ks.items()}
    expect(verdict(app)).to_contain_text("quadratic")
    rows = table(app.click("Why?"), "The models and their scores")
    expect(rows).to_have_count(6)
    expect(rows.first.locator("td").nth(1)).to_have_text(f"{fits['Quadratic'].ssr:.4g}")
    for place, name in enumerate(sorted(TERMS, key=aicc.get)):
        fit, cells = fits[name], rows.nth(place).locator("td")
        expect(cells.first).to_contain_text(name)
        left_out = np.sqrt(np.mean(fit.get_influence().resid_press ** 2))
        shown = [numbers(cells.nth(column))[0] for column in (1, 2, 3)]
        assert shown == pytest.approx([fit.ssr, fit.rsquared, left_out], rel=1e-3)
    app.page.keyboard.press("Escape")
    app.idle()


def test_upload_compare_exclude_and_predict(visit, braking):
    app = visit("/compare").upload("braking.csv", braking.to_csv(index=False))
    add(menu(app, "Exponential", "Remove"), *list(TERMS)[2:])
    expect_ranking(app, braking)

    model = app.goto("Diagnose").main.get_by_role("combobox", name="Model")
    expect(model).to_have_value("Quadratic")
    expect(app.main.get_by_text(f"Row {OUTLIER + 1} lies far from the rest")).to_be_visible()
    clean = braking.drop(OUTLIER)
    before, after = oracle("Quadratic", braking), oracle("Quadratic", clean)
    sums = table(app.click("See the fit without it"), "with and without").filter(has_text="Sum")
    expect(sums.locator("td")).to_have_text(
        ["Sum of squares", f"{before.ssr:.4g}", f"{after.ssr:.4g}"]
    )
    app.click(f"Leave out row {OUTLIER + 1}")
    expect(app.main.get_by_text("No point is out of line with the rest.")).to_be_visible()
    app.click("Statistics")
    for place, row in enumerate(table(app, "The coefficients").all()):
        expected = [after.params[place], after.bse[place], after.tvalues[place]]
        assert numbers(row)[:3] == pytest.approx(expected, rel=1e-3)

    app.click("Predict").fill("New Speed", "100; 150")
    rows = table(app, "Predicted values of y")
    expect(rows).to_have_count(2)
    expect(rows.last).to_contain_text("extrapolated")
    theirs = after.get_prediction(design("Quadratic", [100]))
    expected = [100, *theirs.predicted_mean, *theirs.conf_int(obs=True)[0], *theirs.conf_int()[0]]
    assert numbers(rows.first) == pytest.approx(expected, abs=0.006)
    app.fill("Measured Distance", theirs.predicted_mean[0])
    expect(table(app, "Estimates of x").locator("td").nth(1)).to_have_text(re.compile(r"^100\.0+$"))

    expect_ranking(app.goto("Compare"), clean)
    expect(verdict(app)).to_contain_text("The data support the quadratic")
