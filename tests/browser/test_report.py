"""The Report page in a browser: its figure, its files and its languages."""

import io
import struct
import zlib

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import optimize, stats

from tests.browser.reporting import (
    WIDTH,
    csv_of,
    opened_report,
    row,
    run_script,
    split_by,
    words_in,
)

SUBSTRATE = np.array([0.5, 1, 2, 4, 8, 16])
RATES = {"control": [2.2, 3.1, 5.3, 6.4, 8.2, 8.7], "treated": [1.5, 3.0, 4.1, 6.2, 7.1, 8.6]}
MARKUP = "<img src=x onerror=alert(1)>"


def chunks_of(png):
    at, chunks = 8, {}
    while at < len(png):
        (size,) = struct.unpack_from(">I", png, at)
        body = png[at + 4 : at + 8 + size]
        assert (zlib.crc32(body),) == struct.unpack_from(">I", png, at + 8 + size)
        chunks[body[:4]], at = body[4:], at + 12 + size
    return chunks


def test_the_figure_is_saved_with_a_title_that_was_only_just_typed(visit, tmp_path):
    slope = np.polyfit(SUBSTRATE, RATES["control"], 1)[0]
    app = visit("/report").upload("rates.csv", csv_of({"S": SUBSTRATE, "v": RATES["control"]}))
    app.choose("Model", "Line").click("Edit the figure").fill("x label", "Substrate (mM)")
    app.main.get_by_role("textbox", name="Title").fill("My rates")  # With no Enter.
    words = words_in(app.download("Figure as SVG"))
    assert all(
        text in words for text in ("My rates", "Substrate (mM)", f"{slope:.4g}·x", "R2 = 0.")
    )
    png = chunks_of(app.download("Figure as PNG"))
    assert struct.unpack_from(">I", png[b"IHDR"]) == (int(WIDTH * 300 / 96),)
    assert struct.unpack(">IIB", png[b"pHYs"]) == (11811, 11811, 1)
    with opened_report(app, tmp_path) as report:
        expect(report.get_by_role("heading", level=1)).to_have_text("My rates")


def test_a_chinese_visitor_gets_every_file_in_chinese(visit, tmp_path):
    app = visit("/report?example=dose-response", locale="zh-CN")
    assert "重复测量的点以平均值" in words_in(app.download("下载 SVG 图"))
    with opened_report(app, tmp_path, "下载报告") as report:
        expect(report).to_have_attribute("lang", "zh-Hans")
        expect(report.get_by_role("heading", name="数据与方法")).to_be_visible()
    assert run_script(app, tmp_path, "更多文件", "Python 脚本")["test"].dof == (4, 60)
    tested = pd.read_csv(io.BytesIO(app.download("组间检验（CSV）")))
    assert tested["curves"].tolist() == ["共用参数", "各组单独的曲线"]


def test_a_long_report_shows_its_progress_and_can_be_stopped(visit):
    x = np.linspace(0.1, 30, 48_000)
    y = np.sin(x**1.3) + np.random.default_rng(0).normal(0, 1, len(x))
    table = csv_of({"x": x, "y": y, "Well": [f"w{i % 24}" for i in range(len(x))]})
    app = split_by(visit("/report").upload("wells.csv", table), "Well")
    formula = app.main.get_by_role("textbox", name="Formula")
    formula.fill(" + ".join(f"a{i}*sin(b{i}*x^c{i})" for i in range(10)))
    formula.press("Enter")
    expect(app.main.locator(".st-key-waiting")).to_contain_text(" of 24")
    app.click("Stop")
    expect(app.main).to_contain_text("Stopped: ")
    expect(app.choose("Model", "Line").main.get_by_test_id("chart")).to_be_visible()


def test_a_biologist_learns_whether_two_curves_differ(visit, tmp_path):
    def fitted(x, y):
        found = optimize.least_squares(lambda p: p[0] * x / (p[1] + x) - y, [9, 2])
        return found.x[1], 2 * found.cost

    (km_control, one), (km_treated, two) = (fitted(SUBSTRATE, y) for y in RATES.values())
    shared = fitted(np.tile(SUBSTRATE, 2), np.concatenate(list(RATES.values())))[1]
    f = (shared - one - two) / 2 / ((one + two) / 8)
    answer = f"F(2, 8) = {f:.4g}, p = {stats.f.sf(f, 2, 8):.2g}"

    table = pd.DataFrame({"S (mM)": SUBSTRATE, **RATES}).melt("S (mM)", None, "Group", "Rate")
    app = split_by(visit("/report").upload("enzyme.csv", csv_of(table)), "Group")
    with opened_report(app.choose("Model", "Michaelis-Menten"), tmp_path) as report:
        for place in (app.main, report):
            expect(place.get_by_text(answer)).to_be_visible()
            expect(place.get_by_text("The curves differ")).to_be_visible()
            cells = row(place, "Km").get_by_role("cell")
            expect(cells).to_contain_text([f"{km_control:.2f} ± ", f"{km_treated:.2f} ± "])

    app.goto("Diagnose").choose("Group", "treated")
    expect(app.main.get_by_text(f"{km_treated:.2f} ± ").first).to_be_visible()


def test_a_legend_below_leaves_the_plot_its_size_and_covers_no_label(visit):
    table = pd.DataFrame({"S": SUBSTRATE, **RATES}).melt("S", None, "Group", "Rate")
    app = visit("/report").upload("enzyme.csv", table.to_csv(index=False))
    split_by(app, "Group").click("Edit the figure").choose("Legend", "Top left")
    plot, whole = app.main.locator(".xy > .xlines-above"), app.main.locator(".main-svg").first
    before, height = plot.bounding_box(), whole.get_attribute("height")
    app.choose("Legend", "Below")
    expect(whole).not_to_have_attribute("height", height)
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

    found = run_script(app, tmp_path)["fit"].params
    assert [found["V0"], found["tau"]] == pytest.approx(expected, rel=1e-6)
    points = pd.read_csv(io.BytesIO(app.download("Points and residuals (CSV)")))
    assert points[f"'={MARKUP} **a** $b$"].tolist() == volts.tolist()
    compared = pd.read_csv(io.BytesIO(app.download("Comparison (CSV)")))
    assert set(compared["model"]) == {"V = V0*exp(-t/tau)", "line", "quadratic", "exponential"}


def test_thousands_on_an_axis_are_written_out(visit):
    ticks = visit("/report?example=us-gdp").main.locator(".ytick text")
    expect(ticks).to_have_text(["4000", "6000", "8000", "10,000", "12,000"])


def on_a_phone(visit, table):
    app = visit("/report", phone=True)
    app.open_sidebar()
    app.upload("a.csv", csv_of(table))
    app.page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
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
    split_by(app, "Group")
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
