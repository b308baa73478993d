"""fitcore's accuracy beside its peers, on NIST's problems and on random ones.

`--trials` sets the number of random trials a model, and a tenth as many for each typed formula and
each of the harder kinds. `--seed` is the first seed: choose a new one after any change to the
search, so that the figures are not of cases that it was tuned to.
"""

import argparse
import warnings

import numpy as np
import statsmodels.api as sm
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore.formula import derivative, evaluate, parse
from tests import hard_trial, nist, trial


def by_curve_fit(problem, start):
    tree = parse(problem.formula).tree

    def curve(_, *values):
        return evaluate(tree, problem.x | dict(zip(problem.params, values, strict=True)))

    try:
        values = curve_fit(curve, None, problem.y, start)[0]
    except RuntimeError:
        values = np.full(len(start), np.nan)
    return dict(zip(problem.params, values, strict=True)), np.sum(
        (problem.y - curve(0, *values)) ** 2
    )


def nonlinear():
    solved, digits, errors = [], [], []
    for p in map(nist.load, nist.NONLINEAR):
        sums = [fc.fit(p.formula, p.x, p.y).sse, by_curve_fit(p, np.ones(len(p.params)))[1]]
        solved.append(np.array(sums) <= p.sse * (1 + 1e-6) + 1e-24 * (p.y @ p.y))
        fit = fc.fit(p.formula, p.x, p.y, start=p.start)
        found = [fit.params, by_curve_fit(p, list(p.start.values()))[0]]
        digits.append([nist.digits(params, p.params) for params in found])
        errors.append(nist.digits(fit.stderr, p.stderr))
    print("Each pair is [fitcore, peer].")
    print("NIST nonlinear solved with no start (curve_fit):", np.sum(solved, axis=0))
    print("  with 8 digits from the second start:", np.sum(np.array(digits) >= 8, axis=0))
    print("  fewest digits:", np.min(digits, axis=0).round(1))
    print("  fitcore's two worst standard errors, digits:", np.sort(errors)[:2].round(1))


def linear():
    digits, errors = [], []
    for p in map(nist.load, nist.LINEAR):
        fit, tree = fc.fit(p.formula, p.x, p.y), parse(p.formula).tree
        matrix = np.column_stack([evaluate(derivative(tree, name), p.x) for name in p.params])
        theirs = dict(zip(p.params, sm.OLS(p.y, matrix).fit().params, strict=True))
        digits.append([nist.digits(params, p.params) for params in (fit.params, theirs)])
        errors.append(nist.digits(fit.stderr, p.stderr))
    print("NIST linear, fewest digits (statsmodels):", np.min(digits, axis=0).round(1))
    print(f"  fitcore's worst standard error, digits: {min(errors):.1f}")


def random_trials(count, first):
    seeds = range(first, first + count)
    missed = {
        model: sum(trial.shortfall(trial.make_trial(model, seed)) > 1e-6 for seed in seeds)
        for model in trial.MODELS
    }
    print(f"Worse than a start at the truth, of {count} trials a model:")
    print(
        f"  {sum(missed.values())} of {count * len(missed)}",
        {m: int(n) for m, n in missed.items() if n},
    )
    typed = [
        trial.typed_trial(*case, seed) for case in trial.TYPED for seed in seeds[: count // 10]
    ]
    print(f"  typed formulas: {sum(trial.shortfall(t) > 1e-6 for t in typed)} of {len(typed)}")


def harder_trials(count, first):
    seeds = range(first, first + count)
    outcomes = {(n, s): hard_trial.outcome(n, s) for n in hard_trial.FAMILIES for s in seeds}
    missed = {case: kinds for case, (miss, kinds) in outcomes.items() if miss}
    silent = sum(not kinds for kinds in missed.values())
    doubted = sum(not miss and bool({"unsure", "chance"} & set(k)) for miss, k in outcomes.values())
    print(f"Harder kinds: {len(missed)} of {len(outcomes)} missed, {silent} with no finding")
    for (name, seed), kinds in missed.items():
        print(f"  {name}, seed {seed}: {', '.join(kinds) or 'no finding'}")
    print(f"  right, but called unsure or chance: {doubted}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--seed", type=int, default=100_000)
    parser.add_argument("--hard", action="store_true", help="run the harder kinds alone")
    asked = parser.parse_args()
    warnings.simplefilter("ignore")
    if not asked.hard:
        if nist.folder():
            nonlinear()
            linear()
        random_trials(asked.trials, asked.seed)
    harder_trials(asked.trials // 10, asked.seed)
