"""What the overlaid figure draws, against NumPy, SciPy and statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import fitcore as fc
from fitcore.figures import Display, Layer, overlay
from tests.fitcore.figures.drawn import dataset, layers_of, traces

X, Y = np.array([1.0, 2, 3, 4, 6]), np.array([6.0, 5, 7, 10, 11])
DATA = dataset(X, Y)
OLS = sm.OLS(Y, sm.add_constant(X)).fit()


@pytest.mark.parametrize(
    ("formula", "gaps"),
    [("a/(x - 0.31)", 1), ("a/(x - 0.31)^2", 1), ("a*tan(5*x)", 4), ("a*exp(40*x)", 0)],
)
def test_a_curve_breaks_at_its_poles_and_leaves_the_axes_to_the_points(formula, gaps):
    data = dataset([-1, 0.1, 0.5, 1], [1, -3, 5, 2])
    figure = overlay([data], layers_of(data, formula))
    assert np.isnan(traces(figure, formula)[0]["y"]).sum() == gaps
    assert figure.layout["yaxis"]["range"] == pytest.approx((-3.48, 5.48))


@pytest.mark.parametrize("kind", ["confidence", "prediction"])
def test_a_band_has_the_edges_that_statsmodels_gives(kind):
    figure = overlay([DATA], layers_of(DATA, "line"), Display(level=0.9, **{kind: True}))
    (band,) = traces(figure, f"90% {kind} band")
    (x, _), (low, high) = (np.split(band[axis][:-1], 2) for axis in "xy")
    expected = OLS.get_prediction(sm.add_constant(x)).conf_int(kind == "prediction", 0.1)
    assert np.column_stack([low, high[::-1]]) == pytest.approx(expected)


def test_a_square_stands_on_its_residual_and_has_that_side_in_pixels():
    figure = overlay([DATA], layers_of(DATA, "line"), Display(squares=True), height=465)
    (squares,), per_unit = traces(figure, "Squares"), 400 / np.ptp(figure.layout["yaxis"]["range"])
    assert squares["marker"]["size"] == pytest.approx(np.abs(OLS.resid) * per_unit)
    assert squares["y"] == pytest.approx(Y - OLS.resid / 2)
    assert [trace["name"] for trace in figure.traces] == ["Squares", "line", "Points"]


def test_only_the_current_models_details_show_until_another_is_pointed_at():
    layers = layers_of(DATA, "line", "quadratic", "mean")
    figure = overlay([DATA], layers, Display(residuals=True, confidence=True), current=1)
    for name, seen in ("Residuals", [1]), ("95% confidence band", [1]), ("Squares", []):
        found = traces(figure, name)
        assert {trace["meta"]["model"] for trace in found} == {0, 1, 2}
        assert [trace["meta"]["model"] for trace in found if trace["opacity"] != 0] == seen
    assert traces(figure, "Residuals")[0]["y"] == pytest.approx(OLS.resid)
    assert {traces(figure, layer.name)[0]["line"]["dash"] for layer in layers} == {"solid"}


def test_an_extended_curve_marks_its_prediction_within_the_axes():
    figure = overlay([DATA], layers_of(DATA, "line"), Display(extend_to=(20.0,)))
    mark, expected = traces(figure, "line")[-1], OLS.get_prediction([1, 20])
    ((low, high),) = expected.conf_int(obs=True)
    assert mark["y"] == pytest.approx(expected.predicted_mean)
    assert mark["y"] + mark["error_y"]["array"] == pytest.approx(high)
    assert mark["y"] - mark["error_y"]["arrayminus"] == pytest.approx(low)
    assert figure.layout["xaxis"]["range"][1] > 20
    assert figure.layout["yaxis"]["range"][1] > high


@pytest.mark.parametrize(("means", "spread"), [("sem", stats.sem), ("sd", stats.tstd)])
def test_replicates_are_drawn_as_their_mean(means, spread):
    trials = np.array([[1.0, 2, 6], [4, 5, 5]])
    data = dataset([1, 2, 1, 2, 1, 2, 3], [*trials.T.ravel(), 9])
    (points,) = overlay([data], display=Display(means=means)).traces
    assert points["y"] == pytest.approx([*trials.mean(axis=1), 9])
    assert points["error_y"]["array"] == pytest.approx(
        [*spread(trials, axis=1), np.nan], nan_ok=True
    )
    assert points["customdata"] is None


def test_the_axes_hold_the_bars_in_both_directions():
    figure = overlay([dataset([0, 10], [0, 1], np.full(2, 3.0), sigma_x=np.full(2, 5.0))])
    assert figure.traces[0]["error_x"]["array"].tolist() == [5, 5]
    assert figure.layout["xaxis"]["range"] == pytest.approx([-5.8, 15.8])
    assert figure.layout["yaxis"]["range"] == pytest.approx([-3.42, 4.42])


def test_colour_tells_groups_apart_only_while_there_is_one_model():
    groups = [dataset(X, Y, name="A"), dataset(X, 2 * Y, name="B")]
    layers = [
        replace(layer, minor=data.name == "B")
        for data in groups
        for layer in layers_of(data, "line", "mean")
    ]

    def labels(figure):
        return {note["text"]: note["font"]["color"] for note in figure.layout["annotations"]}

    alone, both = labels(overlay(groups, layers[::2])), labels(overlay(groups, layers))
    assert alone["A"] != alone["B"]
    assert both["A: line"] == both["B"] != both["mean"]


def test_a_fit_to_several_columns_is_drawn_as_its_values():
    fit = fc.fit("a*x + b*z", {"x": X, "z": X**2}, Y)
    figure = overlay([DATA], [Layer(fit, DATA, "both")], Display(confidence=True))
    assert traces(figure, "both")[0]["y"] == pytest.approx(
        sm.OLS(Y, np.c_[X, X**2]).fit().fittedvalues
    )
    assert "crosses" in figure.remarks[0]


def test_a_peak_far_narrower_than_the_plot_keeps_its_shape():
    x = np.linspace(0, 1000, 8001)
    data = dataset(x, 5 * stats.norm.pdf(x, 333.3, 0.4))
    fit = fc.fit("a*exp(-(x - m)^2/0.32)", data.x, data.y, start={"m": 333})
    (curve,) = traces(overlay([data], [Layer(fit, data, "peak")]), "peak")
    # On the steep flanks, a hundredth of the height is far less than a pixel sideways.
    assert np.interp(x, curve["x"], curve["y"]) == pytest.approx(data.y, abs=0.05)
    assert curve["y"].max() == pytest.approx(5 * stats.norm.pdf(0, 0, 0.4), rel=0.002)
    assert len(curve["x"]) < 600


def test_each_peak_is_drawn_over_the_baseline():
    x = np.linspace(0, 10, 101)
    parts = [height * np.exp(-((x - centre) ** 2) / 0.72) for height, centre in ((3, 4), (2, 6))]
    data = dataset(x, 1 + 0.1 * x + sum(parts))
    figure = overlay([data], layers_of(data, "2 gaussians"))
    (baseline,) = traces(figure, "Baseline")
    assert baseline["y"] == pytest.approx(1 + 0.1 * baseline["x"])
    for number, expected in (1, (4, 3)), (2, (6, 2)):
        (peak,) = traces(figure, f"Peak {number}")
        risen = peak["y"] - 1 - 0.1 * peak["x"]
        assert (peak["x"][risen.argmax()], risen.max()) == pytest.approx(expected, abs=0.02)
