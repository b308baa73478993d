"""Two jobs from upload to downloaded report, with numbers worked out apart from fitcore."""

import io
import math
import runpy
import struct
import zlib
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import optimize, stats

PENDULUM = """L (m),T1 (s),T2 (s),T3 (s)
0.2,0.91,0.89,0.90
0.4,1.26,1.28,1.29
0.6,1.54,1.57,1.55
0.8,1.81,1.78,1.80
1.0,2.00,2.03,1.99
1.2,2.21,2.19,2.18
"""
SUBSTRATE = np.array([0.5, 1, 2, 4, 8, 16])
RATES = {"control": [2.2, 3.1, 5.3, 6.4, 8.2, 8.7], "treated": [1.5, 3.0, 4.1, 6.2, 7.1, 8.6]}
MARKUP = "<img src=x onerror=alert(1)>"


def pick(app, label, *options):
    app.main.get_by_role("combobox", name=label).click()
    for option in options:
        app.page.get_by_role("option", name=option, exact=True).click()
    app.page.keyboard.press("Escape")
    app.idle()


def row(place, label):
    return place.get_by_role("row").filter(has_text=label).first


def open_report(app, folder):
    """Download the report, and open it from the disk with the network off."""
    path = folder / "report.html"
    path.write_bytes(app.download("Download the report"))
    page = app.context.browser.new_context(offline=True).new_page()
    page.goto(path.as_uri())
    assert page.locator("img").evaluate("image => image.naturalWidth") == 640
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    return page


def chunks_of(png):
    at, chunks = 8, {}
    while at < len(png):
        (size,) = struct.unpack_from(">I", png, at)
        body = png[at + 4 : at + 8 + size]
        assert (zlib.crc32(body),) == struct.unpack_from(">I", png, at + 8 + size)
        chunks[body[:4]], at = body[4:], at + 12 + size
    return chunks


def words_in(svg):
    return " ".join("".join(ElementTree.fromstring(svg).itertext()).replace("\u200b", "").split())


def test_a_student_finds_g_from_three_trials(visit, tmp_path):
    table = pd.read_csv(io.StringIO(PENDULUM)).to_numpy()
    length, period, error = table[:, 0], table[:, 1:].mean(axis=1), stats.sem(table[:, 1:], axis=1)
    (slope, _), covariance = np.polyfit(
        length, period**2, 1, w=1 / (2 * period * error), cov="unscaled"
    )
    g = 4 * math.pi**2 / slope
    g_error = g * math.sqrt(covariance[0, 0]) / slope
    answer = f"{g:.3f} ± {g_error:.3f} m/s²"

    app = visit("/report").upload("pendulum.csv", PENDULUM)
    app.click("Computed columns").click("The mean of trials")
    pick(app, "Trial columns", "T1 (s)", "T2 (s)", "T3 (s)")
    app.click("Add column").click("A formula").fill("Column formula", "T^2")
    expect(row(app.main, "slope")).to_contain_text(f"{slope:.3f} ± ")
    expect(row(app.main, "slope")).to_contain_text("s²/m")
    app.fill("Work out a result", "g = 4*pi^2/a")
    expect(row(app.main, "g = ")).to_contain_text(answer)

    app.click("Edit the figure").fill("x label", "Length (m)")
    app.main.get_by_role("textbox", name="Title").fill("My pendulum")  # With no Enter.
    words = words_in(app.download("Figure as SVG"))
    assert all(text in words for text in ("My pendulum", "Length (m)", f"{slope:.3f}·x", "R2 = 0."))
    png = chunks_of(app.download("Figure as PNG"))
    assert struct.unpack_from(">I", png[b"IHDR"]) == (2000,)
    assert struct.unpack(">IIB", png[b"pHYs"]) == (11811, 11811, 1)

    report = open_report(app, tmp_path)
    expect(report.get_by_role("heading", level=1)).to_have_text("My pendulum")
    expect(row(report, "g = ")).to_contain_text(answer)
    report.context.close()

    app.click("Tables, equation and script")
    saved = pd.read_csv(io.BytesIO(app.download("Parameters (CSV)")), index_col="parameter")
    assert saved.loc["g", ["estimate", "stderr"]].tolist() == pytest.approx([g, g_error], rel=1e-12)

    # The same g, with the physics typed in the student's own symbols.
    app.choose("y column", "T (s)").fill("Formula", "T = 2*pi*sqrt(L/g)")
    (g,), covariance = optimize.curve_fit(
        lambda x, g: 2 * np.pi * np.sqrt(x / g), length, period, [9], error, absolute_sigma=True
    )
    expect(row(app.main, "m/s²")).to_contain_text(f"{g:.3f} ± {covariance[0, 0] ** 0.5:.3f}")


@pytest.mark.parametrize("layout", ["long", "wide"])
def test_a_biologist_learns_whether_two_curves_differ(visit, tmp_path, layout):
    def fitted(x, y):
        found = optimize.least_squares(lambda p: p[0] * x / (p[1] + x) - y, [9, 2])
        return found.x[1], 2 * found.cost

    (km_control, one), (km_treated, two) = (fitted(SUBSTRATE, y) for y in RATES.values())
    shared = fitted(np.tile(SUBSTRATE, 2), np.concatenate(list(RATES.values())))[1]
    f = (shared - one - two) / 2 / ((one + two) / 8)
    answer = f"F(2, 8) = {f:.4g}, p = {stats.f.sf(f, 2, 8):.2g}"

    table = pd.DataFrame({"S (mM)": SUBSTRATE, **RATES})
    table = table if layout == "wide" else table.melt("S (mM)", None, "Group", "Rate")
    app = visit("/report").upload("enzyme.csv", table.to_csv(index=False))
    app.choose("Model", "michaelis-menten").click("Groups")
    if layout == "wide":
        pick(app.choose("y column", "control"), "Or add y columns", "treated")
    else:
        app.choose("Split by", "Group")
    report = open_report(app, tmp_path)
    for place in (app.main, report):
        expect(place.get_by_text(answer)).to_be_visible()
        expect(place.get_by_text("The curves differ")).to_be_visible()
        cells = row(place, "Km").get_by_role("cell")
        expect(cells).to_contain_text([f"{km_control:.2f} ± ", f"{km_treated:.2f} ± "])
    report.context.close()

    app.goto("Diagnose").choose("Series shown", "treated")
    expect(app.main.get_by_text(f"{km_treated:.2f} ± ").first).to_be_visible()


def test_a_legend_below_leaves_the_plot_its_size_and_covers_no_label(visit):
    table = pd.DataFrame({"S": SUBSTRATE, **RATES}).melt("S", None, "Group", "Rate")
    app = visit("/report").upload("enzyme.csv", table.to_csv(index=False))
    app.click("Groups").choose("Split by", "Group").click("Edit the figure")
    plot = app.main.locator(".xy > .xlines-above")
    before = plot.bounding_box()
    app.choose("Legend", "Below")
    expect(app.main.locator(".main-svg").first).not_to_have_attribute("height", "440")
    after, label, legend = (
        part.bounding_box()
        for part in (plot, app.main.locator(".xtitle"), app.main.locator(".legend > .bg"))
    )
    assert [after["width"], after["height"]] == pytest.approx(
        [before["width"], before["height"]], 0.1
    )
    assert legend["y"] >= label["y"] + label["height"]


def test_the_app_asks_for_the_variable_and_the_script_repeats_the_fit(visit, tmp_path):
    time = np.arange(8.0)
    volts = np.round(5 * np.exp(-time / 2.5), 1)
    table = pd.DataFrame({'the "time"\nit\'s (s)': time, f"={MARKUP} **a** $b$": volts})
    app = visit("/report").upload("rc.csv", table.to_csv(index=False))
    app.fill("Formula", "V = V0*exp(-t/tau)").click("t", app.main.get_by_test_id("stButtonGroup"))
    expected = optimize.curve_fit(lambda t, v, tau: v * np.exp(-t / tau), time, volts)[0]
    expect(row(app.main, "tau")).to_contain_text(f"{expected[1]:.3f} ± ")
    assert f"={MARKUP} **a** $b$" in words_in(app.download("Figure as SVG"))

    app.click("Tables, equation and script")
    (tmp_path / "fit.py").write_bytes(app.download("Python script"))
    found = runpy.run_path(str(tmp_path / "fit.py"))["fit"].params
    assert [found["V0"], found["tau"]] == pytest.approx(expected, rel=1e-6)
    points = pd.read_csv(io.BytesIO(app.download("Points and residuals (CSV)")))
    assert points[f"'={MARKUP} **a** $b$"].tolist() == volts.tolist()
    compared = pd.read_csv(io.BytesIO(app.download("Comparison (CSV)")))
    assert compared["model"].tolist() == ["V = V0*exp(-t/tau)", "line"]


def test_thousands_on_an_axis_are_written_out(visit):
    ticks = visit("/report?example=us-gdp").main.locator(".ytick text")
    expect(ticks).to_have_text(["4000", "6000", "8000", "10,000", "12,000"])


def on_a_phone(visit, table):
    app = visit("/report", phone=True)
    app.open_sidebar()
    app.upload("a.csv", table.to_csv(index=False)).page.mouse.click(380, 600)
    return app.idle()


def test_on_a_phone_the_legend_covers_no_point_and_the_files_stay_wide(visit):
    x, label = np.arange(1, 13), "实验过程中测量得到的弹簧悬挂物体的总质量（千克）"
    app = on_a_phone(visit, pd.DataFrame({label: x * 1e15, "y": (2 * x + np.sin(x)) * 1e15}))
    expect(app.main.locator(".xtitle .line")).to_have_count(2)
    legend = app.main.locator(".legend > .bg").bounding_box()
    for point in app.main.locator(".scatterlayer .point").all():
        box = point.bounding_box()
        assert not (
            -box["width"] < box["x"] - legend["x"] < legend["width"]
            and -box["height"] < box["y"] - legend["y"] < legend["height"]
        )
    assert f">{label}<" in app.download("Figure as SVG").decode()


@pytest.mark.parametrize("groups", [2, 4, 7])
def test_a_phone_shows_the_whole_of_every_group(visit, groups):
    rates = {
        f"未经任何处理的对照样品第{k}组": k * SUBSTRATE + RATES["control"] for k in range(groups)
    }
    table = pd.DataFrame({"S (mM)": SUBSTRATE, **rates})
    app = on_a_phone(visit, table.melt("S (mM)", None, "Group", "Rate (umol/s)"))
    app.click("Groups").main.get_by_role("combobox", name="Split by").click()
    app.page.get_by_role("option", name="Group").click()
    expect(app.main.locator(".legendtext")).to_have_count(groups)
    ends = "all => all.map(each => each.getBoundingClientRect().right)"
    [edge] = app.idle().main.get_by_test_id("chart").evaluate_all(ends)
    assert max(app.main.locator(".legendtext, td").evaluate_all(ends)) <= edge


def test_a_file_that_is_asked_for_before_plotly_has_arrived_waits_for_it(visit):
    app, held = visit("/report"), []
    app.page.route("**/plotly.js*", lambda route: held.append(route))
    app.page.reload(wait_until="commit")
    with app.page.expect_download() as waiting:
        app.main.get_by_role("button", name="Figure as SVG").click()
        app.page.wait_for_timeout(1000)
        held[0].continue_()
    assert waiting.value.path().read_text().startswith("<svg")
