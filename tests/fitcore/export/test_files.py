"""The CSV files, the script and the report."""

import csv
import io
import os
import runpy
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fitcore as fc
from fitcore import export, lab
from fitcore.export.tables import comparisons, group_test
from fitcore.fitting.estimation import fit_points
from fitcore.formula import quote

X = np.linspace(0.3, 4, 12)
Y = 3 * np.exp(-0.7 * X) + np.random.default_rng(0).normal(0, 0.02, 12)
AWKWARD = 'the "time"\nit\'s \'\'\' """ \\ {x}\r\nraise SystemExit # 时间'
MARKUP = "<img src=x onerror=alert(1)>"


def rows_of(content, delimiter=","):
    return list(
        csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    )


def read(table):
    return pd.read_csv(io.BytesIO(export.to_csv(table)))


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(analysis, **options):
        monkeypatch.chdir(tmp_path)
        script = export.python_script(analysis, **options)
        assert len(script.splitlines()) < 70
        (tmp_path / "fit.py").write_text(script, encoding="utf-8")
        if "points.csv" in script:
            (tmp_path / "points.csv").write_bytes(export.to_csv(export.points(analysis)))
        return runpy.run_path("fit.py")

    return run


def assert_same(again, fit):
    assert again.formula == fit.formula
    assert again.params == pytest.approx(fit.params, rel=1e-9)
    assert again.stderr == pytest.approx(fit.stderr, rel=1e-8, nan_ok=True)


@pytest.mark.parametrize(
    ("model", "x", "options"),
    [
        ("exponential", {AWKWARD: X}, {}),
        (f"a*exp(-{quote(AWKWARD)}/`it's`)", {AWKWARD: X}, {"sigma": 0.01 + X / 100}),
        ("line", {"Date": pd.date_range("2024-01-01", periods=12)}, {"weights": X}),
        ("exponential", X + 2000, {}),
        ("a*u + b*`y` + c", {"u": X, "y": X**2}, {"fixed": {"c": 2.0}, "bounds": {"a": (0, None)}}),
    ],
)
def test_the_script_gets_the_same_parameters(run, model, x, options):
    fit = fc.fit(model, x, Y, **options)
    assert_same(run(lab.analyse(fit, ["2*a"]))["fit"], fit)


COUNTS = np.random.default_rng(0).poisson(40 * np.exp(-0.7 * X), (3, 12)).T
METHODS = {
    "Poisson": (COUNTS[:, 0], {"scatter": "counts"}),
    "mean of trials": (COUNTS, {"scatter": "counts"}),
    "weighted by their number": (np.where(COUNTS[0, 0] == COUNTS, np.nan, COUNTS), {}),
    "gamma": (Y, {"scatter": "proportional"}),
    "York": (Y, {"sigma": 0.02, "sigma_x": 0.01 * X}),
    "bisquare": (Y + (X[4] == X), {"loss": "bisquare"}),
    "absolute residuals": (Y, {"loss": "absolute"}),
    "b was kept between -∞ and 0": (Y, {"bounds": {"b": (-np.inf, 0)}, "start": {"b": -1}}),
}


@pytest.mark.parametrize("said", METHODS)
def test_the_script_repeats_each_method_and_the_report_names_it(run, tmp_path, said):
    y, options = METHODS[said]
    analysis = lab.analyse(fit := fc.fit("exponential", X, y, **options))
    left = run(analysis)
    assert_same(left["fit"], fit)
    assert left["fit"].options.limits == fit.options.limits
    assert "Residuals" in [trace.name for trace in left["figure"].data]
    assert (tmp_path / "figure.html").exists()
    text = Page(export.html_report(analysis, "")).text
    assert said in text
    assert "profile likelihood" in text
    assert "nan" not in text.lower().split()


def test_the_script_repeats_a_fit_on_log_y(run):
    fit = fc.fit("exponential", X, Y, log_y=True)
    assert_same(run(lab.analyse(fit))["fit"], fit)


@pytest.mark.parametrize("options", [{"fixed": {"a": 2.0}}, {"bounds": {"a": (1, 2.2)}}])
def test_the_script_keeps_the_moved_origin_that_settings_refer_to(run, options):
    free = fc.fit("exponential", X + 2000, Y)
    fit = fit_points(free.model, free.points, replace(free.options, **options))
    assert "2000" in fit.formula
    left = run(analysis := lab.analyse(fit, ["2*b"]))
    assert_same(left["fit"], fit)
    assert str(left["analysis"]) == str(analysis)


def test_the_script_prints_units_on_a_console_that_lacks_their_signs(tmp_path):
    fit = fc.fit("line", {"L (m)": [0.2, 0.6, 0.8, 1.2]}, [0.81, 2.41, 3.23, 4.81])
    analysis = lab.analyse(fit, ["g = 4*pi^2/slope"], y="T^2 (s²)")
    (tmp_path / "fit.py").write_text(export.python_script(analysis), encoding="utf-8")
    own = {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(Path(fc.__file__).parent.parent)}
    command = [sys.executable, "fit.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | own, encoding="utf-8")
    g = 4 * np.pi**2 / np.polyfit(fit.points.x["L (m)"], fit.points.y, 1)[0]
    assert f"g = {g:.3f} ± 0.041 m/s²" in printed


def test_the_script_keeps_the_unit_of_dates(run):
    fit = fc.fit("line", {"Date": pd.date_range("2024-01-01", periods=12)}, Y)
    assert run(lab.analyse(fit, y="h (cm)"))["analysis"].parameters[""][0].unit == "cm/day"


@pytest.mark.parametrize("count", [12, 900])
def test_the_script_repeats_the_groups_and_their_test(run, count):
    x, random = np.linspace(0, 1, count), np.random.default_rng(1)
    fits = {
        name: fc.fit("line", {AWKWARD: x}, random.normal(x, 0.1), sigma=0.1 + x)
        for name in (AWKWARD, "=1+1")
    }
    analysis = lab.analyse(fits, y=AWKWARD)
    left = run(analysis)
    for name, fit in fits.items():
        assert_same(left["fits"][name], fit)
    assert left["test"].p == pytest.approx(analysis.test.p)


@pytest.mark.parametrize("count", [12, 600])
def test_shared_parameters_reach_the_script_and_the_report(run, count):
    x, by = np.tile(np.linspace(0.3, 4, count), 2), np.repeat([1, 2], count)
    y = np.random.default_rng(0).normal(by * np.exp(-0.7 * x), 0.02)
    groups = fc.fit_groups("exponential", x, y, by=by, shared=["b"], sigma=0.02)
    analysis = lab.analyse(groups)
    ratios = lab.contrast_groups(analysis, "ratio", "1")
    left = run(analysis, contrasts=ratios)
    assert str(left["contrasts"]) == str(ratios)
    for label, fit in groups.fits.items():
        assert_same(left["fits"][str(label)], fit)
    assert left["test"].p == pytest.approx(groups.test.p)
    assert analysis.doubts() == []
    assert list(group_test(analysis)["dof"]) == [2 * count - 3, 2 * count - 4]
    ratio = groups.fits[2].params["a"] / groups.fits[1].params["a"]
    text = Page(export.html_report(analysis, "", contrasts=ratios)).text
    for said in (
        "weighted least squares",
        "sharing b",
        groups.test.statistic,
        "Ratios to 1",
        f"{ratio:.3f}"[:4],
    ):
        assert said in text


def test_the_script_repeats_groups_of_which_one_has_error_bars(run):
    fits = {"a": fc.fit("line", X, Y, sigma=0.1), "b": fc.fit("line", X, 2 * Y)}
    left = run(lab.analyse(fits, test=False))
    for name, fit in fits.items():
        assert_same(left["fits"][name], fit)


def test_tables_keep_every_digit():
    fit = fc.fit("exponential", {"t (s)": X}, np.where(np.arange(12) == 2, np.nan, Y))
    analysis = lab.analyse(fit, ["area = -a/b"], y="V (mV)")
    table = read(export.parameters(analysis)).set_index("parameter")
    assert table["estimate"][:2].to_dict() == fit.params
    assert table["stderr"][:2].to_dict() == fit.stderr
    assert table.loc["area", "estimate"] == -fit.params["a"] / fit.params["b"]
    assert table["unit"].tolist() == ["mV", "1/s", "s", "s", "mV·s"]
    points = read(export.points(analysis))
    assert list(points)[:5] == ["row", "t (s)", "V (mV)", "fitted", "residual"]
    assert points["row"][:3].tolist() == [1, 2, 4]
    assert points["residual"].tolist() == fit.residuals.tolist()


def test_the_comparison_keeps_every_digit_and_each_failure():
    result = fc.compare(["line", "-a*ln(x) + b", "a*"], X, Y)
    table = read(comparisons({"": result}))
    assert table["model"].tolist() == ["'-a*ln(x) + b", "line", "a*"]
    assert table["aicc"][:2].tolist() == result.table["aicc"][:2].tolist()
    assert repr(result.fits["line"].params["a"]) in table["equation"][1]
    assert table["error"].notna().tolist() == [False, False, True]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+A1", "@SUM(1)", "\t=1", " =1", "a;=1", "a\n=1"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_of_text_is_a_formula(text, delimiter):
    table = pd.DataFrame({"n": [2.5, 1], text: [text, None]})
    cells = [cell for row in rows_of(export.to_csv(table), delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_numbers_and_plain_text_are_left_alone():
    table = pd.DataFrame({'长度 "a"\nb': [-1.5e-9, np.nan], "n": ["x-y, z", "é"]})
    assert rows_of(export.to_csv(table)) == [list(table), ["-1.5e-9", "x-y, z"], ["", "é"]]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_users_text_stays_text():
    model = f"`{MARKUP}y` = `{MARKUP}a`*x + b"
    fits = {MARKUP + name: fc.fit(model, {MARKUP: X}, Y + len(name)) for name in ("", "2")}
    analysis = lab.analyse(fits, [f"`{MARKUP}r` = 2*b"], y=f"y ({MARKUP})")
    compared = {MARKUP: fc.compare([model, "mean", MARKUP], {MARKUP: X}, Y)}
    page = Page(
        export.html_report(analysis, MARKUP, figure="data:,", about=[MARKUP], comparisons=compared)
    )
    assert [attrs["src"] for _, attrs in page.tags if "src" in attrs or "href" in attrs] == [
        "data:,"
    ]
    assert "script" not in dict(page.tags)
    assert analysis.test.statistic in page.text
    assert all(q.text in page.text for q in analysis.derived[MARKUP])


def test_the_report_carries_every_doubt():
    cells = [f"{x},{-999 if x == 3 else 2 * x + 0.3 * (-1) ** x}" for x in range(1, 13)]
    table = fc.parse_table("\n".join(["x,y", *cells]))
    fit = fc.fit("a*b*x + c", table.frame["x"], table.frame["y"], sigma=0.3)
    analysis = lab.analyse(fit, notes=table.notes)
    text = Page(export.html_report(analysis, "")).text
    for doubt in ("-999", str(fit.findings[0]), "Row 3 lies far", "more than their error bars"):
        assert any(doubt in said for said in analysis.doubts())
        assert doubt in text


def test_a_sound_fit_has_no_doubts_and_says_that_its_error_bars_agree():
    analysis = lab.analyse(fc.fit("exponential", X, Y, sigma=0.02))
    assert analysis.doubts() == []
    assert "agrees with the error bars" in Page(export.html_report(analysis, "")).text


def test_each_result_has_its_interval_beside_it():
    fit = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])
    # On two degrees of freedom, t is 4.303: the slope is 1.4 ± 4.303*0.648.
    table = lab.analyse(fit, ["r = exp(a/10)"]).side_by_side()
    assert list(table.loc["slope (a)"]) == ["1.40 ± 0.65", "-1.39 to 4.19"]
    assert table.loc["intercept (b)", "95% interval"] == "-4.1 to 11.1"
    assert table.loc["r = exp(a/10)", "95% interval"] == "0.870 to 1.520"
    grouped = lab.analyse({"A": fit, "B": fit}).side_by_side()
    assert grouped.loc["slope (a)", "B"] == "1.40 ± 0.65\n-1.39 to 4.19"


@pytest.mark.parametrize("name", ["y", "row", "group", "fitted", "sigma"])
def test_a_column_may_share_a_name_with_the_tables_own(name):
    analysis = lab.analyse({k: fc.fit("line", {name: X}, Y, sigma=0.5) for k in "ab"}, y="out")
    head, first, *_ = rows_of(export.to_csv(export.points(analysis)))
    assert head[:6] == ["group", "row", name, "sigma", "out", "fitted"]
    assert first[:5] == ["a", "1", "0.3", "0.5", repr(float(Y[0]))]
    assert f">{name}</th>" in export.html_report(analysis, "")


def test_a_script_that_is_made_in_chinese_runs(run):
    free = fc.fit("exponential", {"时间 (s)": X + 2000}, Y)
    fit = fit_points(free.model, free.points, replace(free.options, fixed={"a": 2.0}))
    with fc.language("zh_Hans"):
        analysis = lab.analyse(fit, y="电压 (V)")
        assert '<html lang="zh-Hans">' in export.html_report(analysis, "")
    assert "半衰期" in export.python_script(analysis)
    left = run(analysis)
    assert_same(left["fit"], fit)
    assert left["analysis"].problems == ()
