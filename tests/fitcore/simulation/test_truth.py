import numpy as np
import pytest

import fitcore as fc
from fitcore.fitting.catalogue import CATALOGUE
from fitcore.formula import evaluate, parse
from fitcore.simulation import PRESETS, Experiment, draw_sample, read_truth

X = np.linspace(1, 9, 20)


@pytest.mark.parametrize(
    ("text", "formula", "values"),
    [
        ("1 + 10x", "a + b*x", [1, 10]),
        ("y = 1 + 0.1x + 10x²", "a + b*x + c*x^2", [1, 0.1, 10]),
        ("x^2 - x", "a*x^2 - b*x", [1, 1]),
        ("-2x + 2", "-a*x + b", [2, 2]),
        ("x/2 + x^-2", "x/a + b*x^(-2)", [2, 1]),
        ("5 - 3exp(-x/2)", "a - b*exp(-x/c)", [5, 3, 2]),
        ("3x^1.5", "a*x^b", [3, 1.5]),
        ("1e-7x + log10(x)", "a*x + b*log10(x)", [1e-7, 1]),
        ("2pi sqrt(x/9.8)", "a*pi*sqrt(x/9.8)", [2]),
        ("2x + 3x", "a*x + 3*x", [2]),
        ("1/(1 + x)", "a/(b + x)", [1, 1]),
        ("7", "a", [7]),
    ],
)
def test_numbers_become_parameters_that_points_can_determine(text, formula, values):
    truth = read_truth(text, {"a": 99})
    assert (truth.model.formula, list(truth.values.values())) == (formula, values)
    assert truth(X) == pytest.approx(evaluate(parse(text).tree, {"x": X}))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("a + b*x", {"a": "intercept", "b": "slope"}),
        ("1 + m*x", {"m": "slope"}),
        ("a*x + x^2", {}),
        ("a + b*x + sin(x)", {}),
        ("a - b*x", {}),
        ("7", {}),
    ],
)
def test_only_a_straight_line_has_a_slope(text, parts):
    assert read_truth(text).line_parts == parts


def test_numbers_beside_letters_stay_numbers():
    truth = read_truth("1 + slope*x", {"slope": 4, "gone": 2})
    assert (truth.values, truth.text) == ({"slope": 4}, "1 + 4*x")


@pytest.mark.parametrize(
    ("name", "title"), [("steep-line", "1 + 10x"), ("parabola", "1 + 0.1x + 10x^2")]
)
def test_a_preset_is_what_its_title_says(name, title):
    preset = PRESETS[name]
    assert (preset.points, preset.noise) == (100, 1)
    truth = read_truth(preset.formula, preset.values)
    assert truth(X) == pytest.approx(evaluate(parse(title).tree, {"x": X}))


@pytest.mark.parametrize("name", [name for name in CATALOGUE if not CATALOGUE[name].family])
def test_each_catalogue_model_comes_with_values_that_a_sample_recovers(name):
    sample = draw_sample(Experiment(read_truth(name), 0.5, 10, noise=1e-4))
    assert sample.table["estimate"].tolist() == pytest.approx(sample.table["truth"], abs=0.02)


@pytest.mark.parametrize("name", ["2 gaussians", "3 lorentzians", "2 voigts"])
def test_peaks_come_with_places_that_a_sample_recovers(name):
    sample = draw_sample(Experiment(read_truth(name), noise=1e-4))
    assert sample.table["estimate"].tolist() == pytest.approx(sample.table["truth"], abs=0.02)


@pytest.mark.parametrize(
    ("text", "words"),
    [("3t + 1", "has no x"), ("1 +", "ends"), ("a*e^-k*x", r"e\^\(-k\*x\)"), ("", "empty")],
)
def test_refusals(text, words):
    with pytest.raises(fc.FitError, match=words):
        read_truth(text)
