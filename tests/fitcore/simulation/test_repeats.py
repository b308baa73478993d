import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.progress import watched
from fitcore.simulation import Experiment, Sample, draw_sample, read_truth, repeat

LINE = read_truth("1 + 10x")
QUADRATIC = read_truth("1 + 0.1x + 10x^2")
DECAY = read_truth("10exp(-0.5x) + 2")


def samples(experiment, count):
    return experiment.measure(experiment.generator(), count)


def test_every_linear_repeat_equals_statsmodels():
    experiment = Experiment(QUADRATIC, count=8, seed=3)
    sample = draw_sample(experiment)
    repeats = repeat(sample, 250)
    design = np.vander(experiment.x, 3, True)
    oracles = [sm.OLS(y, design).fit() for y in samples(experiment, 250)]
    assert repeats.estimates[0] == pytest.approx(list(sample.fit.params.values()))
    assert repeats.estimates == pytest.approx(np.array([o.params for o in oracles]))
    assert repeats.stderr == pytest.approx(np.array([o.bse for o in oracles]))
    assert repeats.fan[99] == pytest.approx(np.vander(repeats.grid, 3, True) @ oracles[99].params)
    limits = np.array([o.conf_int()[1] for o in oracles])
    assert repeats.spread("b").caught == ((limits[:, 0] <= 0.1) & (limits[:, 1] >= 0.1)).sum()


def test_every_nonlinear_repeat_equals_scipy_and_progress_is_told():
    def decay(x, a, b, c):
        return a * np.exp(-b * x) + c

    experiment, told = Experiment(DECAY, count=25, noise=0.5), []
    sample = draw_sample(experiment)
    with watched(told.append):
        repeats = repeat(sample, 150)
    assert [share for share in told if share is not None] == [100 / 150, 1]
    for row, y in enumerate(samples(experiment, 150)):
        values, covariance = curve_fit(decay, experiment.x, y, [10, 0.5, 2], ftol=1e-14)
        assert repeats.estimates[row] == pytest.approx(values, rel=1e-5)
        assert repeats.stderr[row] == pytest.approx(np.sqrt(covariance.diagonal()), rel=1e-4)
    assert repeats.fan[7] == pytest.approx(decay(repeats.grid, *repeats.estimates[7]))


@pytest.mark.parametrize(
    ("truth", "options"),
    [
        (LINE, {}),
        (LINE, {"count": 3}),  # With z in the place of t, this would catch only 70%.
        (LINE, {"low": 1.7e9, "high": 1.7e9 + 100}),
        (QUADRATIC, {"count": 10, "low": 2000, "high": 2020}),
        (read_truth("3e-9x"), {"noise": 1e-9}),
        (DECAY, {"count": 30, "noise": 0.3}),
        (read_truth("3sin(0.7x + 1)"), {"count": 16, "noise": 0.5}),
    ],
)
def test_the_intervals_catch_the_truth_95_times_in_100(truth, options):
    runs = [repeat(draw_sample(Experiment(truth, **options, seed=s)), 1000) for s in range(4)]
    for name in truth.values:
        spreads = [run.spread(name) for run in runs]
        assert sum(spread.intervals for spread in spreads) == 4000
        assert stats.binomtest(sum(spread.caught for spread in spreads), 4000, 0.95).pvalue > 1e-3


def test_a_nonlinear_interval_is_the_estimate_give_or_take_t_standard_errors():
    experiment = Experiment(DECAY, count=10_000, noise=3)
    sample = draw_sample(experiment)
    spread = repeat(sample, 5).spread("b")
    for row, y in enumerate(samples(experiment, 5)):
        values, covariance = curve_fit(
            lambda x, a, b, c: a * np.exp(-b * x) + c, experiment.x, y, [10, 0.5, 2], ftol=1e-14
        )
        limits = stats.t.interval(0.95, 9997, values[1], np.sqrt(covariance[1, 1]))
        assert (spread.lower[row], spread.upper[row]) == pytest.approx(limits, rel=1e-5)
    shown = sample.table.loc["b", ["lower", "upper"]].tolist()
    assert shown == pytest.approx([spread.lower[0], spread.upper[0]])


def test_the_repeats_keep_the_options_of_the_sample():
    experiment = Experiment(LINE, count=6)
    held = fc.fit("a + b*x", experiment.x, experiment.points().y, fixed={"a": 1})
    slopes = (samples(experiment, 5) - 1) @ experiment.x / (experiment.x @ experiment.x)
    assert repeat(Sample(experiment, held), 5).estimates[:, 1] == pytest.approx(slopes)


def test_the_slopes_scatter_as_theory_says():
    experiment = Experiment(LINE, noise=2)
    repeats = repeat(draw_sample(experiment), 1000)
    spread, theory = repeats.spread("b"), 2 / np.sqrt(100 * experiment.x.var())
    assert spread.mean == pytest.approx(10, abs=4 * theory / np.sqrt(1000))
    assert [spread.deviation, spread.typical_stderr] == pytest.approx([theory] * 2, rel=0.07)
    counts, edges, beyond = repeats.spread("b").histogram()
    assert (counts.sum(), beyond) == (1000, 0)
    assert counts[0] == (spread.estimates < edges[1]).sum()


def test_wild_estimates_are_counted_beyond_the_histogram():
    repeats = repeat(draw_sample(Experiment(DECAY, count=8, noise=6)), 300)
    counts, _, beyond = repeats.spread("b").histogram()
    assert beyond > 0
    assert counts.sum() + beyond == np.isfinite(repeats.estimates[:, 1]).sum()
    assert repeats.spread("b").caught <= repeats.spread("b").intervals <= 300


@pytest.mark.parametrize(
    ("truth", "options", "count", "words"),
    [
        (LINE, {"low": 3, "high": 3}, 10, "end larger than the start.$"),
        (LINE, {"high": 1e200}, 10, "too large"),
        (LINE, {"count": 10_001}, 10, "2 to 10,000"),
        (LINE, {"noise": -1}, 10, "negative"),
        (LINE, {"noise": 0}, 10, "Add some noise"),
        (LINE, {"noise": 1e300}, 10, "too extreme"),
        (LINE, {"count": 2}, 10, "Add points"),
        (LINE, {}, 1001, "2 to 1,000"),
        (read_truth("ln(x)"), {}, 10, "at x = 0"),
        (read_truth("a*x + b*x"), {}, 10, "cannot tell a and b apart"),
        (read_truth("a*b*x"), {}, 10, "no estimates of a"),
    ],
)
def test_refusals(truth, options, count, words):
    with pytest.raises(fc.FitError, match=words):
        repeat(draw_sample(Experiment(truth, **options)), count).spread("a")


def test_an_unknown_parameter_is_refused_by_name():
    with pytest.raises(fc.FitError, match="slope is not a parameter"):
        repeat(draw_sample(Experiment(LINE)), 10).spread("slope")
