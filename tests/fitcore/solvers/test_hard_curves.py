"""Drifting waves, fringes, beats, many peaks and breaks; and the physical answer among ties."""

import numpy as np
import pytest
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.comparison import suggest_peak_count, worth_trying
from fitcore.data.points import make_points
from tests import hard_trial

NOISE = np.random.default_rng(4).normal(size=400)


def bell(x, a, mu, s):
    return a * np.exp(-((x - mu) ** 2) / (2 * s**2))


@pytest.mark.parametrize("name", hard_trial.FAMILIES)
def test_each_kind_does_as_well_as_a_start_at_the_truth(name):
    missed, kinds = hard_trial.outcome(name, 0)
    assert not missed
    assert not {"unsure", "chance", "ran off", "not settled"}.intersection(kinds)


@pytest.mark.slow
def test_the_harder_kinds_are_seldom_missed():
    cases = [(name, seed) for name in hard_trial.FAMILIES for seed in range(1, 5)]
    missed = [case for case in cases if hard_trial.outcome(*case)[0]]
    assert len(missed) <= 0.01 * len(cases), missed


@pytest.mark.parametrize("seed", range(8))
def test_concentrations_in_a_binding_equation_are_positive(seed):
    case = hard_trial.make_trial("tight binding", seed)
    params = fc.fit(case.model, case.x, case.y).params
    assert params["P"] > 0
    assert (params["hi"] > params["lo"]) == (case.truth["hi"] > case.truth["lo"])


@pytest.mark.parametrize("hill", [1.3, -1.3])
@pytest.mark.parametrize(
    "formula",
    ["B + (T - B)/(1 + (E/4^(1/h)/x)^h)", "B + (T - B)/(1 + 10^((log10(E) - log10(x))*h)/4)"],
)
def test_a_written_difference_is_positive(formula, hill):
    x = np.geomspace(0.01, 100, 15)
    y = 5 + 90 / (1 + (3 / x) ** hill / 4)
    assert fc.fit(formula, x, y).params == pytest.approx({"B": 5, "T": 95, "E": 3, "h": hill})


def test_a_difference_of_two_decays_has_a_positive_amplitude():
    x = np.linspace(0, 24, 30)
    fit = fc.fit("A*(exp(-k*x) - exp(-m*x))", x, 12 * (np.exp(-0.1 * x) - np.exp(-1.5 * x)))
    assert fit.params == pytest.approx({"A": 12, "k": 0.1, "m": 1.5})


@pytest.mark.parametrize("wave", ["cos(w*x + p)^2", "abs(cos(w*x + p))"])
@pytest.mark.parametrize("w", [0.3, 0.7, 1.1])
def test_a_squared_or_rectified_wave_has_its_lowest_frequency(wave, w):
    x = np.arange(40.0)
    y = 5 * np.abs(np.cos(w * x + 0.4)) ** (1 + ("^" in wave)) + NOISE[:40] / 50
    assert fc.fit(f"a*{wave} + c", x, y).params["w"] == pytest.approx(w, rel=0.01)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("count", [2, 3, 5])
def test_named_peaks_are_in_order_and_of_one_sign_even_if_too_many(count, sign):
    x = np.linspace(0, 100, 200)
    y = sign * (9 / (1 + (x - 40) ** 2 / 16) + 5 / (1 + (x - 62) ** 2 / 9)) + NOISE[:200] / 20
    params = fc.fit(f"{count} gaussians", x, y).params
    heights, centres, widths = (
        np.array([params[f"{name}{i + 1}"] for i in range(count)]) for name in ("a", "mu", "s")
    )
    assert (sign * heights > 0).all()
    assert (np.diff(centres) > 0).all()
    assert (widths > 0).all()


def test_typed_peaks_may_hold_a_real_dip():
    x = np.linspace(0, 100, 200)
    y = bell(x, 9, 20, 3) + bell(x, -6, 50, 4) + bell(x, 5, 75, 2) + NOISE[:200] / 10
    params = fc.fit(fc.CATALOGUE["3 gaussians"].formula, x, y).params
    assert [params["a1"], params["a2"], params["a3"]] == pytest.approx([9, -6, 5], abs=0.2)


def test_two_huge_peaks_that_cancel_are_a_finding():
    x, formula = np.linspace(0, 100, 200), fc.CATALOGUE["2 gaussians"].formula
    y = bell(x, 100, 50, 8) + bell(x, -99, 50.3, 8)
    start = {"mu1": 50, "s1": 8, "mu2": 50.3, "s2": 8}
    assert "cancelling" in [note.kind for note in fc.fit(formula, x, y, start=start).findings]


@pytest.mark.parametrize("seed", range(3))
def test_typed_peaks_do_not_cancel_to_follow_the_noise(seed):
    x = np.linspace(0, 100, 120)
    y = bell(x, 9, 45, 6) + bell(x, 6, 56, 7) + np.random.default_rng(seed).normal(0, 0.3, 120)
    fit = fc.fit(fc.CATALOGUE["3 gaussians"].formula, x, y)
    assert all(0 < fit.params[name] < 15 for name in ("a1", "a2", "a3"))


def test_narrow_peaks_in_many_points():
    x, centres = np.linspace(0, 100, 30_000), [12, 33, 34, 80]
    y = sum(bell(x, 5, mu, 0.15) for mu in centres) + np.random.default_rng(0).normal(size=len(x))
    params = fc.fit("4 gaussians", x, y).params
    assert [params[f"mu{i}"] for i in (1, 2, 3, 4)] == pytest.approx(centres, abs=0.02)


@pytest.mark.parametrize("name", ["three gaussians", "four voigts"])
def test_the_number_of_peaks_is_suggested(name):
    case = hard_trial.make_trial(name, 1)
    points = make_points(case.x, -case.y)
    assert suggest_peak_count(points) == int(case.model[0])
    assert case.model in worth_trying(points)


def test_points_with_no_peak_get_one_and_suggest_tries_none():
    points = make_points(np.arange(60.0), NOISE[:60])
    assert suggest_peak_count(points) == 1
    assert not [name for name in worth_trying(points) if name[0].isdigit()]


@pytest.mark.parametrize("seed", range(12))
def test_a_break_is_the_best_of_every_gap_and_point(seed):
    random = np.random.default_rng(seed)
    x = np.sort(random.uniform(0, 10, 14))
    y = 2 * np.abs(x - 5) + random.normal(size=14)

    def cost(place):
        columns = np.column_stack([np.minimum(x - place, 0), np.maximum(x - place, 0), x**0])
        return np.linalg.lstsq(columns, y)[1][0]

    fit = fc.fit("broken line", x, y)
    assert fit.sse <= min(map(cost, [*x[1:-1], *np.linspace(x[1], x[-2], 500)])) * (1 + 1e-9)
    assert not fit.findings


@pytest.mark.parametrize("place", [0.03, 4.3])
def test_a_break_among_many_points_is_as_good_as_scipy_finds_from_the_truth(place):
    def curve(x, a, x0, b, c):
        return a * np.minimum(x - x0, 0) + b * np.maximum(x - x0, 0) + c

    random, truth = np.random.default_rng(0), [-40 / place, place, 1, 2]
    x = random.uniform(0, 10, 100_000)
    y = curve(x, *truth) + random.normal(size=len(x))
    theirs, covariance = curve_fit(curve, x, y, truth)
    fit = fc.fit("broken line", x, y)
    assert fit.sse <= np.sum((y - curve(x, *theirs)) ** 2) * (1 + 1e-9)
    assert fit.params["x0"] == pytest.approx(theirs[1], abs=covariance[1, 1] ** 0.5)
    assert not fit.findings


def test_two_jumps_among_many_shuffled_points_are_each_in_their_own_gap():
    random = np.random.default_rng(0)
    x = random.permutation(60_000).astype(float)
    y = 3.0 * (x > 12_345) + 5 * (x > 41_007) + random.normal(0, 0.2, len(x))
    params = fc.fit("a*(x > p) + b*(x > q) + c", x, y).params
    assert [params["p"], params["q"]] == [12_345.5, 41_007.5]


@pytest.mark.parametrize("count", [30, 50_000])
def test_a_jump_is_put_in_the_middle_of_its_gap_with_a_finding(count):
    x = np.arange(float(count))
    last = int(0.62 * count)
    y = np.where(x <= last, 1, 4) + np.random.default_rng(0).normal(0, 0.2, count)
    fit = fc.fit("IF(x < x0, a, b)", x, y)
    means = {"a": y[: last + 1].mean(), "b": y[last + 1 :].mean()}
    assert fit.params == pytest.approx({"x0": last + 0.5, **means})
    assert [note.kind for note in fit.findings] == ["jump"]


@pytest.mark.slow
def test_a_search_that_fails_says_so_and_a_start_mends_it():
    x = np.linspace(0, 10, 300)
    truth = {"a": 2, "w": 30, "m": 40, "v": 0.9, "n": 9, "u": 3.1, "k": 3, "t": 7.7}

    def curve(x, a, w, m, v, n, u, k, t):
        return a * np.sin(w * x + m * np.sin(v * x) + n * np.sin(u * x) + k * np.sin(t * x))

    formula = "a*sin(w*x + m*sin(v*x) + n*sin(u*x) + k*sin(t*x))"
    y = curve(x, **truth) + NOISE[:300] / 10
    (finding,) = fc.fit(formula, x, y).findings
    assert finding.kind == "unsure"
    assert "Give a start for w, m" in finding.text
    fit = fc.fit(formula, x, y, start=truth)
    assert list(fit.params.values()) == pytest.approx(curve_fit(curve, x, y, [*truth.values()])[0])
    assert not fit.findings


def test_an_envelope_is_not_left_half_a_fringe_from_its_place():
    assert hard_trial.outcome("fringes under a bell", 731003) == (False, [])
