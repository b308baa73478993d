"""Whole jobs, from an upload to the report, the script and a link.

The expected numbers come from NumPy and SciPy.
"""

import io
import math

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import optimize, stats

from tests.browser.harness import ROOT
from tests.browser.reporting import (
    csv_of,
    opened_report,
    pick,
    row,
    run_script,
    through_a_link,
    words_in,
)

EXAMPLES = ROOT / "fitcore/examples"
PENDULUM = """L (m),T1 (s),T2 (s),T3 (s)
0.2,0.91,0.89,0.90
0.4,1.26,1.28,1.29
0.6,1.54,1.57,1.55
0.8,1.81,1.78,1.80
1.0,2.00,2.03,1.99
1.2,2.21,2.19,2.18
"""
ENZYME = {
    "S (mM)": np.array([0.5, 1, 2, 4, 8, 16, 32]),
    "Control": np.array([1.9, 3.4, 5.1, 6.5, 8.1, 8.8, 9.5]),
    "Control SD": 0.1,
    "Treated": np.array([1.0, 1.7, 3.1, 4.6, 6.3, 7.4, 8.6]),
    "Treated SD": 0.5,
}


def solve(residuals, start, known=False):
    """The parameters, their standard errors and the sum of squares."""
    found = optimize.least_squares(residuals, start, jac="3-point", x_scale="jac", ftol=1e-14)
    variance = 1 if known else 2 * found.cost / (len(found.fun) - len(start))
    errors = np.sqrt(variance * np.diag(np.linalg.inv(found.jac.T @ found.jac)))
    return found.x, errors, 2 * found.cost


def written(value, error):
    """With two digits of the error."""
    places = 1 - math.floor(math.log10(error))
    return f"{value:.{places}f} ± {error:.{places}f}"


def find_g(app, visit, folder):
    table = pd.read_csv(io.StringIO(PENDULUM)).to_numpy()
    length, period = table[:, 0], table[:, 1:].mean(axis=1)
    (slope, _), covariance = np.polyfit(length, period**2, 1, w=1 / period, cov=True)
    g = 4 * math.pi**2 / slope
    error = g * math.sqrt(covariance[0, 0]) / slope
    answer = f"{written(g, error)} m/s²"

    app.upload("pendulum.csv", PENDULUM).click("Compute", app.main).click("The mean of trials")
    app.click("Add column").click("A formula").fill("Column formula", "T^2")
    app.goto("Report").choose("Model", "Line")
    expect(row(app.main, "slope")).to_contain_text(
        f"{written(slope, covariance[0, 0] ** 0.5)} s²/m"
    )
    app.fill("Work out a result", "g = 4*pi^2/slope")
    with opened_report(app, folder) as report:
        for place in app.main, report, through_a_link(app, visit).main:
            expect(row(place, "g = ")).to_contain_text(answer)
        expect(report).to_contain_text("T (s) is the mean of T1 (s), T2 (s), T3 (s).")
        expect(report).to_contain_text("weighted by its number of trials")
    assert f"g = {answer}" in run_script(app, folder)["printed"]
    saved = pd.read_csv(io.BytesIO(app.download("Parameters (CSV)")), index_col="parameter")
    assert saved.loc["g", ["estimate", "stderr"]].tolist() == pytest.approx([g, error], rel=1e-12)

    # The same g, with the physics typed in the student's own symbols.
    app.click("Results").choose("y column", "T (s)").fill("Formula", "T = 2*pi*sqrt(L/g)")
    (g,), (error,), _ = solve(lambda g: 2 * np.pi * np.sqrt(length / g) - period, [9])
    expect(row(app.main, "m/s²")).to_contain_text(written(g, error))


def compare_control_with_treated(app, visit, folder):
    def misses(p, *names):
        curve = p[0] * ENZYME["S (mM)"] / (p[1] + ENZYME["S (mM)"])
        return np.ravel([(curve - ENZYME[name]) / ENZYME[f"{name} SD"] for name in names])

    both = "Control", "Treated"
    alone = [solve(lambda p, name=name: misses(p, name), [9, 2], known=True) for name in both]
    km = [written(values[1], errors[1]) for values, errors, _ in alone]
    apart, together = alone[0][2] + alone[1][2], solve(lambda p: misses(p, *both), [9, 2])[2]
    answer = f"F(2, 10) = {(together - apart) / 2 / (apart / 10):.4g}"
    assert (km[1], answer) == ("4.40 ± 0.87", "F(2, 10) = 41.66")

    app.upload("enzyme.csv", csv_of(ENZYME)).goto("Data").click("Groups", app.main)
    pick(app.click("A column each"), "More y columns", "Treated")
    app.sidebar.get_by_role("button", name="as error bars").click()
    app.idle().goto("Report").choose("Model", "Michaelis-Menten")
    with opened_report(app, folder) as report:
        for place in app.main, report, through_a_link(app, visit).main:
            expect(place).to_contain_text("The curves differ")
            expect(place).to_contain_text(answer)
            expect(row(place, "Km").get_by_role("cell")).to_contain_text(km)
            expect(place).not_to_contain_text("4*pi^2")
        expect(report).to_contain_text("The uncertainty of Treated is in Treated SD.")
    printed = run_script(app, folder)["printed"]
    assert answer in printed
    assert f"Km = {km[1]} mM" in printed
    app.goto("Diagnose").choose("Group", "Treated")
    expect(app.main).to_contain_text(km[1])


def test_a_pendulum_and_then_control_against_treated_in_one_tab(visit, tmp_path):
    app = visit("/data")
    find_g(app, visit, tmp_path)
    compare_control_with_treated(app, visit, tmp_path)


def test_a_physicist_fits_a_line_with_errors_in_x_and_y(visit, tmp_path):
    x, dx, y, dy = pd.read_csv(EXAMPLES / "resistor.csv").to_numpy().T
    values, errors, _ = solve(
        lambda p: np.append((p[0] * p[2:] + p[1] - y) / dy, (p[2:] - x) / dx), [0.5, 0, *x], True
    )
    answer = f"{written(values[0], errors[0])} V/mA"

    app = visit("/report").upload(EXAMPLES / "resistor.csv")
    app.sidebar.get_by_role("button", name="as error bars").click()
    app.idle().choose("Model", "Line")
    for bars in ".xerror", ".yerror":
        expect(app.main.locator(bars)).to_have_count(len(x))
    example = visit("/report?example=resistor").choose("Model", "Line")
    with opened_report(app, tmp_path) as report:
        for place in app.main, report, example.main, through_a_link(app, visit).main:
            expect(row(place, "slope")).to_contain_text(answer)
        expect(report).to_contain_text("York")
        expect(report).to_contain_text("of Current (mA) is in Current uncertainty (mA).")
    assert f"slope = {answer}" in run_script(app, tmp_path)["printed"]


def potencies(table):
    """B's EC50, the F test of shared plateaus, and B's EC50 over A's with its profile limits."""
    dose, response = table["Dose (nM)"].to_numpy(), table["Response (%)"].to_numpy()
    group = pd.factorize(table["Compound"])[0]

    def misses(*parameters):
        low, high, hill, half = (np.broadcast_to(each, 3)[group] for each in parameters)
        return low + (high - low) / (1 + np.abs(half / dose) ** hill) - response

    start = [5, 100, 1, 1, 1, 20, 150, 4000]
    values, errors, joint = solve(lambda p: misses(p[0], p[1], p[2:5], p[5:]), start)
    apart = solve(lambda p: misses(*p.reshape(4, 3)), [5] * 3 + [100] * 3 + start[2:])[2]

    def excess(ratio):
        def held(p):
            return misses(p[0], p[1], p[2:5], [p[5], ratio * p[5], p[6]])

        return solve(held, np.delete(values, 6))[2] / joint - 1 - stats.f.ppf(0.95, 1, 64) / 64

    ratio = values[6] / values[5]
    low, high = (optimize.brentq(excess, ratio, far) for far in (ratio / 2, ratio * 2))
    test = f"F(4, 60) = {(joint - apart) / 4 / (apart / 60):.4g}"
    return written(values[6], errors[6]), test, f"{ratio:.2f} ± ", f"{low:.2f} to {high:.2f}"


@pytest.mark.parametrize("source", ["example", "nine columns"])
def test_a_pharmacologist_compares_three_compounds_in_triplicate(visit, tmp_path, source):
    table = pd.read_csv(EXAMPLES / "dose-response.csv")
    half, test, ratio, limits = potencies(table)
    if source == "example":
        app, bars = visit("/report?example=dose-response"), "SEM"
    else:
        table["Column"] = table["Compound"] + (table.index % 3 + 1).astype(str) + " (%)"
        wide = table.pivot_table("Response (%)", "Dose (nM)", "Column").reset_index()
        app, bars = visit("/data").upload("plate.csv", csv_of(wide)), "SD"
        app.click("Groups", app.main).click("Replicates").click("Make the groups")
        app.goto("Report").choose("Model", "Dose-response")
        for name in "start", "end":
            app.click(name, app.main.locator(".st-key-report-shared"))
        app.click("Edit the figure").click("Mean ± SD").click("Results")
    app.choose("Compare the parameters", "As ratios")
    expect(app.main.locator(".yerror")).to_have_count(24)
    linked = through_a_link(app, visit)
    with opened_report(app, tmp_path) as report:
        for place in app.main, report, linked.main:
            expect(place).to_contain_text(f"{half} nM")
            expect(place).to_contain_text(test)
            for text in ratio, limits:
                expect(row(place, "B / A")).to_contain_text(text)
        expect(report).to_contain_text("sharing start and end")
    assert f"mean ± {bars}." in words_in(linked.download("Figure as SVG"))

    script = run_script(app, tmp_path)
    assert all(text in script["printed"] for text in (half, test, ratio, limits))
    (drawn,) = (t for t in script["figure"].data if t.name == "A" and t.mode == "markers")
    doses = table[table["Compound"] == "A"].groupby("Dose (nM)")["Response (%)"]
    assert drawn.error_y.array == pytest.approx(doses.agg({"SEM": "sem", "SD": "std"}[bars]))
    saved = pd.read_csv(io.BytesIO(app.download("Differences or ratios (CSV)")))
    ends = saved.set_index(["group", "parameter"]).loc["B", "EC50"]
    assert f"{ends['lower']:.2f} to {ends['upper']:.2f}" == limits


def test_a_student_measures_the_peaks_of_a_spectrum(visit, tmp_path):
    x, fwhm = np.linspace(400, 700, 151), math.sqrt(8 * math.log(2))

    def spectrum(p):
        peaks = (
            area * stats.norm.pdf(x, mu, w / fwhm) for mu, w, area in np.reshape(p[2:], (3, 3))
        )
        return p[0] + p[1] * x + sum(peaks)

    truth = [0.3, 0.001, 470, 25, 30, 545, 30, 60, 600, 35, 25]
    y = np.random.default_rng(0).normal(spectrum(truth), 0.02).round(4)
    values, errors, _ = solve(lambda p: spectrum(p) - y, truth)
    centre, width, area = map(written, values[5:8], errors[5:8])
    height = values[7] * stats.norm.pdf(0, 0, values[6] / fwhm)
    cells = [f"{centre} nm", f"{height:.4f} ± ", f"{width} nm", f"{area} V·nm"]

    app = visit("/report").upload("lamp.csv", csv_of({"Wavelength (nm)": x, "Signal (V)": y}))
    app.choose("Model", "Peaks (Gaussian)")
    drawn = app.main.get_by_test_id("chart").evaluate("plot => plot.data.map(({ name }) => name)")
    assert drawn[:4] == ["Peak 1", "Peak 2", "Peak 3", "Baseline"]
    with opened_report(app, tmp_path) as report:
        for place in app.main, report, through_a_link(app, visit).main:
            expect(row(place, "Peak 2").get_by_role("cell")).to_contain_text(cells)
        expect(report).to_contain_text("above the baseline")
    assert f"peak 2 area = {area} V·nm" in run_script(app, tmp_path)["printed"]


def test_a_broken_line_gives_its_break_and_both_slopes(visit, tmp_path):
    x = np.arange(21.0)

    def lines(p):
        return p[3] + np.where(x < p[0], p[1], p[2]) * (x - p[0])

    truth = [8.4, -2, 3, 10]
    y = np.random.default_rng(0).normal(lines(truth), 0.3).round(2)
    place, before, after, _ = map(written, *solve(lambda p: lines(p) - y, truth)[:2])
    results = {"break": f"{place} mL", "slope before": f"{before} mS/mL"}
    results["slope after"] = f"{after} mS/mL"

    app = visit("/report").upload("titration.csv", csv_of({"Volume (mL)": x, "G (mS)": y}))
    app.choose("Model", "Broken line")
    printed = run_script(app, tmp_path)["printed"]
    with opened_report(app.click("Results"), tmp_path) as report:
        for shown in app.main, report, through_a_link(app, visit).main:
            for name, text in results.items():
                expect(row(shown, name)).to_contain_text(text)
                assert f"{name} = {text}" in printed
