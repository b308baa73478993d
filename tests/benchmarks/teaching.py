"""1,000 repeated experiments beside a loop over a peer, and the working for 1,000,000 points."""

import time
import timeit
from functools import partial

import numpy as np
import statsmodels.api as sm
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore import working
from fitcore.simulation import Experiment, draw_sample, read_truth, repeat


def seconds(job, *args):
    """The least processor time of three runs."""
    return min(timeit.repeat(partial(job, *args), timer=time.process_time, number=1, repeat=3))


def ours(experiment):
    return repeat(draw_sample(experiment), 1000).spread("b")


def by_statsmodels(experiment):
    design = np.vander(experiment.x, 3, increasing=True)
    rows = experiment.measure(experiment.generator(), 1000)
    return [sm.OLS(y, design).fit().conf_int() for y in rows]


def by_scipy(experiment):
    def decay(x, a, b, c):
        return a * np.exp(-b * x) + c

    rows = experiment.measure(experiment.generator(), 1000)
    return [curve_fit(decay, experiment.x, y, [10, 0.5, 2]) for y in rows]


def iterate(fit):
    return working.gauss_newton(fit, working.rough_start(fit))


def main():
    for formula, peer in ("1 + 0.1x + 10x^2", by_statsmodels), ("10exp(-0.5x) + 2", by_scipy):
        for count in 100, 10_000:
            experiment = Experiment(read_truth(formula), count=count)
            own, other = (seconds(side, experiment) for side in (ours, peer))
            print(f"{formula}, {count:,} points: {own:.3f} s, {other / own:.1f}x {peer.__name__}")
    x = np.linspace(0, 6, 1_000_000)
    y = 5 * np.exp(-x) + np.random.default_rng(0).normal(1, 0.1, len(x))
    for model, work in (
        ("line", working.by_hand),
        ("line", working.by_calculus),
        ("line", working.by_likelihood),
        ("cubic", working.by_matrices),
        ("exponential with offset", iterate),
    ):
        took = seconds(work, fc.fit(model, x, y))
        print(f"{work.__name__}, {model}, 1,000,000 points: {took:.3f} s")


if __name__ == "__main__":
    main()
