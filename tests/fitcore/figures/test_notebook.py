"""`plot()`, and the example notebook."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy import optimize

import fitcore as fc

FRAME = pd.DataFrame({"Load": np.arange(1.0, 13), "dy": np.linspace(0.1, 0.3, 12)})
FRAME["Length"] = 2 * FRAME["Load"] + 5 + 0.2 * np.sin(7 * FRAME["Load"] ** 2)
X, Y = FRAME["Load"], FRAME["Length"]


def named(figure, name):
    return [trace for trace in figure.data if trace.name == name]


def test_a_fit_plots_its_points_curve_band_and_residuals_under_the_columns_names():
    figure = fc.fit("line", "Load", "Length", data=FRAME).plot()
    line = np.polyfit(X, Y, 1)
    (points,), (curve,), (residuals,) = (named(figure, n) for n in ("Points", "line", "Residuals"))
    assert isinstance(figure, go.Figure)
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == ("Load", "Length")
    assert points.y.tolist() == Y.tolist()
    assert curve.y == pytest.approx(np.polyval(line, curve.x))
    assert residuals.y == pytest.approx(Y - np.polyval(line, X))
    assert (len(named(figure, "95% confidence band")), len(named(figure, "Squares"))) == (1, 0)


def test_options_add_and_remove_parts():
    figure = fc.fit("line", X, Y).plot(band=None, residuals=False, squares=True, log_y=True)
    assert [trace.name for trace in figure.data] == ["Squares", "line", "Points"]
    assert "relative misses" in figure.layout.annotations[0].text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bands": None}, "no option bands"),
        ({"band": "x"}, "band is 'x'"),
        ({"means": 1}, "means is"),
    ],
)
def test_a_mistyped_option_is_refused_by_name(options, message):
    with pytest.raises(fc.FitError, match=message):
        fc.fit("line", X, Y).plot(**options)


def test_both_error_bars_are_drawn():
    (points,) = named(fc.fit("line", X, Y, sigma=FRAME["dy"], sigma_x=0.5).plot(), "Points")
    assert points.error_y.array == pytest.approx(FRAME["dy"])
    assert points.error_x.array.tolist() == [0.5] * 12


def test_a_residuals_bar_allows_for_the_uncertainty_in_x():
    fit = fc.fit("line", X, Y, sigma=FRAME["dy"], sigma_x=0.5)
    (residuals,) = named(fit.plot(), "Residuals")
    assert residuals.error_y.array == pytest.approx(np.hypot(FRAME["dy"], 0.5 * fit.params["a"]))


def test_the_points_that_a_robust_fit_discounts_are_crossed_out():
    figure = fc.fit("line", X, Y + 30 * X.isin([3, 8]), loss="bisquare").plot()
    (crosses,) = named(figure, "Discounted as an outlier")
    assert crosses.x.tolist() == [3, 8]
    assert figure.layout.showlegend


@pytest.mark.parametrize(
    "options",
    [
        {"sigma": FRAME["dy"]},
        {"weights": X},
        {"sigma": FRAME["dy"], "sigma_x": FRAME["dy"]},
        {"scatter": "proportional"},
        {"scatter": "counts"},
        {"loss": "absolute"},
    ],
)
def test_every_method_has_a_prediction_band_round_its_confidence_band(options):
    figure = fc.fit("line", X, Y.round() + X % 3, **options).plot(band="both")
    wide, narrow = (np.split(trace.y[:-1], 2) for trace in figure.data[:2])
    assert (wide[0] < narrow[0]).all()
    assert (wide[1] > narrow[1]).all()


def test_dates_are_drawn_as_dates():
    (points,) = named(fc.fit("line", pd.date_range("2024-01-01", periods=12), Y).plot(), "Points")
    assert pd.Timestamp(points.x[-1]) == pd.Timestamp("2024-01-12")


def test_a_comparison_labels_each_curve_or_gives_it_a_panel():
    comparison = fc.compare(["mean", "line", "a*("], X, Y)
    assert {note.text for note in comparison.plot().layout.annotations} == {"line", "mean"}
    apart = comparison.plot(side_by_side=True)
    assert [named(apart, name)[0].xaxis for name in ("line", "mean")] == ["x", "x2"]
    with pytest.raises(fc.FitError, match="nothing to plot"):
        fc.compare(["a*("], X, Y).plot()


def test_groups_get_a_colour_and_a_label_each():
    by = ["odd", "even"] * 6
    figure = fc.fit_groups("line", X, Y + 3 * (X % 2), by=by, shared=["a"]).plot()
    curves = {trace.name: trace for trace in figure.data if trace.line.dash}
    labels = {note.text: note.font.color for note in figure.layout.annotations}
    assert labels == {name: curve.line.color for name, curve in curves.items()}
    assert labels["odd"] != labels["even"]
    odd, even = (np.polyfit(curves[name].x, curves[name].y, 1) for name in ("odd", "even"))
    assert odd - even == pytest.approx([0, 3], abs=0.2)


def test_the_example_notebook_runs_and_draws_its_figures():
    notebook = json.loads((Path(__file__).parents[3] / "docs/example.ipynb").read_text("utf-8"))
    names, shown = {}, []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = cell["source"]
            exec("".join(statements), names)
            shown.append(eval(last, names))
    figures = [each for each in shown if isinstance(each, go.Figure)]
    assert [figure.layout.xaxis.type for figure in figures] == [None, None, "log"]
    time, temperature = names["cooling"].to_numpy().T
    expected, _ = optimize.curve_fit(
        lambda x, room, rise, tau: room + rise * np.exp(-x / tau), time, temperature, (20, 60, 20)
    )
    assert list(names["fit"].params.values()) == pytest.approx(expected, rel=1e-5)
