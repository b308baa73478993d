"""The fitting methods, measured.

`python -m tests.benchmarks.methods` times profile intervals beside lmfit's,
and each method beside least squares. With `coverage [REPEATS]` it reports how often 95% intervals
hold the truth. Times are the least of several, in processor time.
"""

import sys
import time
from dataclasses import replace

import numpy as np

import fitcore as fc
from fitcore.formula import evaluate
from tests.fitcore.fitting.experiments import EXPERIMENTS, coverage

CURVES = {
    "michaelis-menten": (np.geomspace(0.5, 30, 12), {"Vmax": 10, "Km": 4}, 0.3),
    "exponential with offset": (np.linspace(0, 10, 30), {"a": 60, "b": -0.3, "c": 20}, 1),
    "dose-response": (
        np.geomspace(0.01, 100, 24),
        {"start": 5, "end": 100, "hill": 1, "EC50": 1},
        4,
    ),
    "gaussian": (np.linspace(0, 10, 100), {"a": 5, "mu": 4, "s": 1, "c": 1}, 0.3),
}
METHODS = {
    "least squares": {},
    "proportional": {"scatter": "proportional"},
    "counts": {"scatter": "counts"},
    "errors in x": {"sigma": 7, "sigma_x": 0.05},
    "bisquare": {"loss": "bisquare"},
    "absolute": {"loss": "absolute"},
}


def milliseconds(job, *arguments, repeats=7, **options):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job(*arguments, **options)
        times.append(time.process_time() - start)
    return 1e3 * min(times)


def intervals(fit):
    return replace(fit).confint()  # A fit keeps its intervals, and its copy does not.


def against_lmfit(name, x, truth, noise):
    import lmfit

    y = evaluate(fc.fitting.make_model(name).tree, {"x": x, **truth})
    y = np.random.default_rng(0).normal(y, noise)
    fit = fc.fit(name, x, y)
    curve = eval(f"lambda x, {', '.join(truth)}: {fit.formula.replace('^', '**')}", {"exp": np.exp})
    minimizer = lmfit.Minimizer(
        lambda values: curve(x, **values.valuesdict()) - y, lmfit.create_params(**fit.params)
    )
    result = minimizer.minimize()
    found = lmfit.conf_interval(minimizer, result, sigmas=[0.95])
    gap = max(
        abs(found[n][side][1] - ends[side]) / (ends[1] - ends[0])
        for n, ends in fit.confint().items()
        for side in (0, -1)
    )
    ours = milliseconds(intervals, fit)
    theirs = milliseconds(lmfit.conf_interval, minimizer, result, sigmas=[0.95])
    times = f"{ours:8.1f} ms, lmfit {theirs:6.1f} ms: {theirs / ours:5.1f}x"
    print(f"{name:26}{times}; ends differ by {gap:.2%}")


def each_method(count):
    x = np.linspace(0, 10, count)
    y = np.random.default_rng(0).poisson(40 + 100 * np.exp(-0.4 * x))
    repeats = 7 if count < 10_000 else 1
    for label, options in METHODS.items():
        fit = fc.fit("exponential with offset", x, y, **options)
        taken = milliseconds(fc.fit, fit.model.name, x, y, repeats=repeats, **options)
        profiled = milliseconds(intervals, fit, repeats=repeats)
        print(f"{count:9,} points, {label:14} fit {taken:8.1f} ms, intervals {profiled:7.1f} ms")


def report_coverage(repeats=2000):
    for label, (experiment, options, without) in EXPERIMENTS.items():
        other = "" if without is None else f"{coverage(experiment, without, repeats):7.1%} without"
        print(f"{label:46}{coverage(experiment, options, repeats):7.1%}{other}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["coverage"]:
        report_coverage(*map(int, sys.argv[2:]))
    else:
        for name, case in CURVES.items():
            against_lmfit(name, *case)
        for count in (30, 1_000_000):
            each_method(count)
