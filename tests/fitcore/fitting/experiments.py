"""Simulated experiments with a known truth. Each says whether its 95% interval held that truth."""

import numpy as np

import fitcore as fc

DOSES = np.geomspace(0.01, 100, 10)
STANDARDS = np.array([1.0, 2, 5, 10, 20, 50, 100])


def holds(fit, name, truth, method="profile"):
    lower, upper = fit.confint(method=method)[name]
    return lower <= truth <= upper


def trials(random):
    x = np.linspace(0, 1, 6)
    return holds(fc.fit("line", x, 3 * x[:, None] + random.normal(0, 0.1, (6, 3))), "a", 3)


def proportional(random, **options):
    y = (1 + 2 * STANDARDS) * random.normal(1, 0.05, 7)
    return holds(fc.fit("line", STANDARDS, y, **options), "a", 2)


def counts(random, **options):
    x = np.arange(20.0)
    return holds(
        fc.fit("exponential", x, random.poisson(25 * np.exp(-x / 5)), **options), "b", -0.2
    )


def errors_in_x(random, **options):
    x = np.linspace(0, 10, 30)
    fit = fc.fit("line", random.normal(x, 1), random.normal(x, 1), sigma=1, **options)
    return holds(fit, "a", 1)


def errors_in_x_on_a_curve(random, **options):
    x = np.linspace(0, 5, 12)
    y = random.normal(10 * np.exp(-x / 2), 0.1)
    return holds(fc.fit("exponential", random.normal(x, 0.1), y, sigma=0.1, **options), "b", -0.5)


def outliers(random, count, share, **options):
    x = np.linspace(0, 10, count)
    y = random.normal(2 * x, 1)
    y[random.permutation(count)[: round(share * count)]] += 15
    return holds(fc.fit("line", x, y, **options), "b", 0)


def outliers_on_a_curve(random, **options):
    x = np.linspace(0, 12, 25)
    y = random.normal(20 + 60 * np.exp(-0.3 * x), 0.5)
    y[random.permutation(25)[:3]] += 12
    return holds(fc.fit("exponential with offset", x, y, **options), "c", 20)


def ec50(random, method="profile"):
    y = random.normal(100 * DOSES / (1 + DOSES), 10)
    return holds(fc.fit("dose-response", DOSES, y), "EC50", 1, method)


def potency_ratio(random):
    x, halves = np.tile(DOSES, 2), np.repeat([0.3, 30], 10)
    y = random.normal(100 * x / (halves + x), 5)
    groups = fc.fit_groups("dose-response", x, y, by=halves, shared=["start", "end"])
    ratio = groups.ratio("EC50", 30, 0.3)
    return ratio.lower <= 100 <= ratio.upper


# Each is an experiment, its arguments with the method, and those without it, if it has such.
EXPERIMENTS = {
    "6 rows of 3 trials": (trials, {}, None),
    "7 standards with 5% scatter": (proportional, {"scatter": "proportional"}, {}),
    "20 counts that decay from 25": (counts, {"scatter": "counts"}, {}),
    "30 points with equal errors in x and y": (errors_in_x, {"sigma_x": 1}, {}),
    "12 points on a decay, with errors in both": (errors_in_x_on_a_curve, {"sigma_x": 0.1}, {}),
    "EC50 from 10 noisy doses": (ec50, {}, {"method": "linear"}),
    "ratio of two EC50s, plateaus shared": (potency_ratio, {}, None),
    **{
        f"{loss}, {count} points, {share:.0%} wrong": (
            outliers,
            {"count": count, "share": share, "loss": loss},
            {"count": count, "share": share},
        )
        for loss in ("bisquare", "absolute")
        for count, share in ((10, 0), (40, 0), (10, 0.1), (40, 0.2))
    },
    "bisquare, 25 points on a curve, 3 wrong": (outliers_on_a_curve, {"loss": "bisquare"}, {}),
}


def coverage(experiment, options, repeats):
    random = np.random.default_rng(1)
    return np.mean([experiment(random, **options) for _ in range(repeats)])
