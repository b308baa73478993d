"""fitcore's speed beside its peers. Each side gives estimates, standard errors and scores.

Simulate's repeats are timed in `teaching.py`, and profile intervals in `methods.py`.
"""

import statistics
import time
import warnings
from functools import partial

import lmfit
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.optimize import curve_fit, differential_evolution, least_squares

import fitcore as fc
from fitcore.formula import Program, parse
from tests import hard_trial, nist

RANDOM = np.random.default_rng(7)


def ours(model, x, y):
    fit = fc.fit(model, x, y)
    return fit.params, fit.stderr, fit.sse, fit.r2, fit.aic


def from_statsmodels(model):
    fit = model.fit()
    return fit.params, fit.bse, fit.ssr, fit.rsquared, fit.aic


def scores(residuals, y, count):
    sse = residuals @ residuals
    return sse, 1 - sse / (len(y) * y.var()), len(y) * np.log(sse / len(y)) + 2 * count


def seconds(job, *args):
    start = time.perf_counter()
    job(*args)
    return time.perf_counter() - start


def report(job, peer, mine, theirs):
    mine, theirs = statistics.median(mine), statistics.median(theirs)
    print(f"{job:38} {mine * 1e3:8.2f} ms  {peer:24} {theirs * 1e3:8.2f} ms  {theirs / mine:5.2f}x")


def race(job, peer, model, their_job, curve, n, repeats):
    """The two sides take turns, on fresh data each time."""
    mine, theirs = [], []
    for _ in range(repeats + 1):
        x = RANDOM.uniform(0, RANDOM.uniform(8, 12), n)
        y = curve(x) + RANDOM.normal(0, 0.3, n)
        frame = pd.DataFrame({"x": x, "y": y})
        mine.append(seconds(ours, model, x, y))
        theirs.append(seconds(their_job, x, y, frame))
    report(f"{job}, {n:,} points", peer, mine[1:], theirs[1:])


def polynomials():
    for model, degree, formula in (("line", 1, "y ~ x"), ("cubic", 3, "y ~ x + I(x**2) + I(x**3)")):

        def by_formula(x, y, frame, formula=formula):
            return from_statsmodels(smf.ols(formula, frame))

        def by_arrays(x, y, frame, degree=degree):
            return from_statsmodels(sm.OLS(y, np.vander(x, degree + 1)))

        race(model, "statsmodels formula", model, by_formula, np.sqrt, 100, 200)
        race(model, "statsmodels OLS", model, by_arrays, np.sqrt, 1_000_000, 9)


def exponential():
    def curve(x, a=5, b=-0.4, c=1):
        return a * np.exp(b * x) + c

    def started(x, y, frame):
        params, covariance = curve_fit(curve, x, y, p0=[4, -0.5, 1.2])
        return params, np.sqrt(np.diag(covariance)), scores(y - curve(x, *params), y, 3)

    for n, repeats in ((100, 50), (1_000_000, 7)):
        race(
            "a*exp(b*x) + c", "curve_fit, good start", "a*exp(b*x) + c", started, curve, n, repeats
        )


def decay(x, a, b, c):
    return a * np.exp(b * x) + c


def saturation(x, Vmax, Km):
    return Vmax * x / (Km + x)


def bell(x, a, mu, s, c):
    return a * np.exp(-((x - mu) ** 2) / (2 * s**2)) + c


# A model's name, the same curve for the peer, and its true parameters.
CURVES = [
    ("exponential with offset", decay, {"a": 5, "b": -0.4, "c": 1}),
    ("michaelis-menten", saturation, {"Vmax": 8, "Km": 2}),
    ("gaussian", bell, {"a": 5, "mu": 4, "s": 1, "c": 1}),
]


def single_fits():
    for model, curve, truth in CURVES:
        peer = lmfit.Model(curve)

        def started(x, y, frame, peer=peer, truth=truth):
            fit = peer.fit(y, x=x, **{name: 0.9 * value for name, value in truth.items()})
            return fit.params, fit.chisqr, fit.rsquared, fit.aic

        race(model, "lmfit, good start", model, started, partial(curve, **truth), 100, 100)


def many_curves(count=1000, n=100):
    """Each curve has parameters of its own, and the peer starts from their typical values."""

    def together(model, x, y):
        groups = fc.fit_groups(model, x.ravel(), y.ravel(), by=np.repeat(np.arange(count), n))
        return [(fit.params, fit.stderr) for fit in groups.fits.values()]

    def one_by_one(curve, start, x, y):
        found = (curve_fit(curve, *points, start) for points in zip(x, y, strict=True))
        return [(params, np.sqrt(np.diag(covariance))) for params, covariance in found]

    for model, curve, truth in CURVES:
        mine, theirs = [], []
        for _ in range(4):
            x = np.tile(np.linspace(0, 10, n), (count, 1))
            own = [value * RANDOM.uniform(0.7, 1.3, (count, 1)) for value in truth.values()]
            y = curve(x, *own) + RANDOM.normal(0, 0.3, x.shape)
            mine.append(seconds(together, model, x, y))
            theirs.append(seconds(one_by_one, curve, list(truth.values()), x, y))
        report(f"{count:,} x {model}", "curve_fit, good start", mine[1:], theirs[1:])


def eight_peaks():
    def peaks(x, *p):
        return sum(bell(x, *p[i : i + 3], 0) for i in range(0, 24, 3)) + p[24] * x + p[25]

    cases = [hard_trial.make_trial("eight gaussians", seed) for seed in range(9)]
    mine = [seconds(ours, case.model, case.x, case.y) for case in cases]
    theirs = [seconds(curve_fit, peaks, c.x, c.y, list(c.truth.values())) for c in cases]
    report("8 gaussians, 400 points", "curve_fit, from the truth", mine, theirs)


def residuals_of(problem):
    program = Program([parse(problem.formula).tree])

    def residuals(values):
        return program(problem.x | dict(zip(problem.params, values, strict=True)))[0] - problem.y

    return residuals


def evolve(problem):
    """Differential evolution within ten times the answer, then a polish."""
    residuals = residuals_of(problem)
    limits = [(-10 * abs(value), 10 * abs(value)) for value in problem.params.values()]

    def total(values):
        misses = residuals(values)
        return min(1e300, misses @ misses)

    found = differential_evolution(total, limits, rng=0, polish=False)
    polished = least_squares(residuals, found.x, method="lm")
    errors = np.sqrt(np.diag(np.linalg.pinv(polished.jac.T @ polished.jac)))
    return polished.x, errors, scores(polished.fun, problem.y, len(limits))


def reference_problems():
    problems = [nist.load(name) for name in nist.NONLINEAR]
    times = [(seconds(ours, p.formula, p.x, p.y), seconds(evolve, p)) for p in problems]
    report("NIST's 27, no start", "differential_evolution", *zip(*times, strict=True))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    polynomials()
    exponential()
    single_fits()
    many_curves()
    eight_peaks()
    if nist.folder():
        reference_problems()
