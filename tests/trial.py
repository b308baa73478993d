"""Random problems for every catalogue model: true parameters, scales, offsets, noise and sizes."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import least_squares

import fitcore as fc
from fitcore.formula import evaluate, parse

BREAKS = ["broken line", "line then plateau", "plateau then decay"]
MODELS = [name for name in fc.CATALOGUE if not name[0].isdigit() and name not in BREAKS]
POSITIVE_X = {"reciprocal", "logarithmic", "square root", "power"}
FROM_ZERO = {"proportional", "saturating exponential", "michaelis-menten", "dose-response"}


@dataclass
class Trial:
    """`formula` is the model's, counted from the first x where that leaves its curves the same."""

    model: str
    formula: str
    truth: dict
    x: np.ndarray
    y: np.ndarray


def _truth(model, rng, low, span, size, n):
    def spread(a, b):
        return float(np.exp(rng.uniform(np.log(a), np.log(b))))

    def sign():
        return float(rng.choice([-1, 1]))

    a, c = sign() * size, size * rng.normal() * rng.choice([0, 1, 10])
    place = low + span * rng.uniform(0.1, 0.9)
    width = span * spread(min(0.1, max(0.01, 1 / n)), 0.4)
    rate, decay = sign() * spread(0.3, 10) / span, spread(0.3, 5) / span
    wave = {"w": 2 * np.pi * spread(0.5, min(n / 3, 60)) / span, "phi": rng.uniform(-3, 3)}
    sigmoid = {"L": a, "k": sign() * spread(3, 40) / span, "x0": place}
    second = {"c": size * spread(0.2, 5) * sign(), "d": -decay * spread(2, 10)}
    dose = {"EC50": span * spread(0.005, 0.7), "hill": spread(0.5, 5)}
    return {
        "power": {"a": a, "b": sign() * spread(0.2, 4)},
        "exponential": {"a": a, "b": rate},
        "exponential with offset": {"a": a, "b": rate, "c": c},
        "double exponential": {"a": a, "b": -decay, **second},
        "saturating exponential": {"a": a, "b": abs(rate)},
        "michaelis-menten": {"Vmax": size, "Km": span * spread(0.01, 3)},
        "logistic": sigmoid,
        "gompertz": sigmoid,
        "dose-response": {"start": c, "end": c + a, **dose},
        "gaussian": {"a": a, "mu": place, "s": width, "c": c},
        "lorentzian": {"a": a, "x0": place, "w": width, "c": c},
        "sine": {"a": size, "c": c, **wave},
        "damped sine": {"a": size, "k": decay, "c": c, **wave},
    }.get(model)


def make_trial(model, seed):
    rng = np.random.default_rng([seed, MODELS.index(model)])
    formula = fc.CATALOGUE[model].formula
    names = sorted(parse(formula).tree.names - {"x"})
    n = max(int(rng.choice([6, 7, 8, 10, 15, 25, 50, 120, 500])), len(names) + 1)
    span, size = 10 ** rng.uniform(-9, 9, 2)
    unit = np.linspace(0, 1, n) if rng.random() < 0.5 else np.sort(rng.random(n))
    if model in FROM_ZERO | POSITIVE_X:
        unit = unit if rng.random() < 0.6 else 10 ** (3 * unit - 3)
        low = span * 0.02 * (model in POSITIVE_X)
    else:
        low = span * rng.choice([0, 0, -0.5, 1, 50, 1e5])
    x = low + span * unit
    truth = _truth(model, rng, low, span, size, n)
    if "exp(b" in formula or "sin" in formula or model in ("quadratic", "cubic") or "c0" in formula:
        formula = formula.replace("*x", f"*(x - {float(low)!r})")
    if truth is None:
        tree = parse(formula).tree
        columns = {k: evaluate(tree, {"x": x} | {j: j == k for j in names}) for k in names}
        truth = {k: size * rng.normal() / np.abs(column).max() for k, column in columns.items()}
    clean = evaluate(parse(formula).tree, {"x": x, **truth})
    noise = (np.ptp(clean) or size) * rng.choice([1e-4, 0.01, 0.03, 0.1, 0.2])
    return Trial(model, formula, truth, x, clean + noise * rng.normal(size=n))


def kindred(case, count, seed):
    """y for `count` groups at the trial's x: a row each, with parameters and noise of its own."""
    rng, tree = np.random.default_rng(seed), parse(case.formula).tree
    values = {
        name: value + np.ptp(case.x) * rng.normal(0, 0.1, (count, 1))
        if name in ("x0", "mu")
        else value * np.exp(rng.normal(0, 0.4, (count, 1)))
        for name, value in case.truth.items()
    }
    clean = evaluate(tree, {"x": case.x, **values})
    noise = np.ptp(clean, axis=1, keepdims=True) * rng.choice([0.003, 0.03, 0.1, 0.2], (count, 1))
    return clean + noise * rng.normal(size=clean.shape)


def sum_from_truth(trial):
    """The sum at which SciPy's least_squares ends when it starts from the true parameters."""
    tree, start = parse(trial.formula).tree, np.array(list(trial.truth.values()))
    size, span = np.ptp(trial.y), np.ptp(trial.x)
    steps = [span if k.startswith(("x0", "mu")) else abs(v) or size for k, v in trial.truth.items()]

    def residuals(moves):
        values = dict(zip(trial.truth, start + moves * steps, strict=True))
        misses = (evaluate(tree, {"x": trial.x, **values}) - trial.y) / size
        return np.clip(np.nan_to_num(misses, nan=1e6), -1e6, 1e6)

    return 2 * least_squares(residuals, np.zeros(len(start)), method="lm").cost * size**2


def shortfall(trial):
    """How far the sum of the curve that fitcore draws lies above the sum from the truth."""
    fit = fc.fit(trial.model, trial.x, trial.y)
    drawn = float(np.sum((trial.y - fit.predict(trial.x)) ** 2))
    return (max(drawn, fit.sse) - 1e-20 * (trial.y @ trial.y)) / sum_from_truth(trial) - 1


# Formulas as people type them: (formula, true parameters, lowest x, highest x).
TYPED = [
    ("V0*exp(-x/tau)", {"V0": 5, "tau": 2e-3}, 0, 0.01),
    ("N*2^(-x/T) + B", {"N": 900, "T": 153, "B": 20}, 0, 600),
    ("a*b^x", {"a": 30, "b": 1.4}, 0, 12),
    ("a*(1 + r)^x", {"a": 1000, "r": 0.002}, 0, 900),
    ("exp(a + b*x)", {"a": 14, "b": -0.03}, 0, 100),
    ("exp(a + b*x)", {"a": -50, "b": 0.03}, 1900, 2000),
    ("exp(a + b*x + c*x^2)", {"a": -12, "b": 0.4, "c": -0.01}, 0, 40),
    ("A*exp(-E/(8.314*x))", {"A": 1e13, "E": 9e4}, 290, 360),
    ("2*pi*sqrt(x/g)", {"g": 9.81}, 0.1, 1.5),
    ("K/(1 + A*exp(-r*x))", {"K": 660, "A": 70, "r": 0.54}, 0, 18),
    ("K/(1 + A*exp(-r*x))", {"K": 400, "A": 3e21, "r": 0.025}, 1790, 2020),
    ("K/(1 + exp(a - b*x))", {"K": 400, "a": 300, "b": 0.15}, 1970, 2030),
    ("K*P*exp(r*x)/(K + P*(exp(r*x) - 1))", {"K": 5000, "P": 40, "r": 0.2}, 0, 50),
    ("B + (T - B)/(1 + 10^((c - x)*h))", {"B": 5, "T": 98, "c": -7.2, "h": 1.3}, -10, -4),
    ("d + (a - d)/(1 + (x/c)^b)^g", {"d": 3, "a": 0.1, "c": 40, "b": 1.6, "g": 0.6}, 0, 500),
    ("V*x^n/(K + x^n)", {"V": 12, "n": 2.8, "K": 9000}, 1, 100),
    ("V*x/(K + x + x^2/Ki)", {"V": 4e-6, "K": 2e-4, "Ki": 3e-3}, 1e-5, 1e-2),
    ("x/(a + b*x)", {"a": 3e4, "b": 700}, 1, 300),
    ("1/(a + b*x)^2", {"a": 0.01, "b": 0.002}, 0, 50),
    ("a/(x - b)^2 + c", {"a": 80, "b": -0.03, "c": 4}, 0.1, 1),
    ("a*(x - b)^c", {"a": 2, "b": 95, "c": 1.5}, 100, 140),
    ("a*sqrt(Tc - x)", {"a": 3, "Tc": 1043}, 900, 1040),
    ("a*ln(b*x + c)", {"a": 7, "b": 0.02, "c": 1.5}, 0, 2000),
    ("a*x^b*exp(-c*x)", {"a": 15, "b": 0.3, "c": 0.004}, 1, 300),
    ("A*(exp(-k*x) - exp(-m*x))", {"A": 12, "k": 0.08, "m": 1.5}, 0, 24),
    ("a*exp(-(x/t)^b)", {"a": 100, "t": 3e3, "b": 0.6}, 0, 2e4),
    ("L*(1 - exp(-k*(x - t0)))^3", {"L": 900, "k": 0.3, "t0": -0.5}, 0, 15),
    ("I*(exp(x/V) - 1)", {"I": 1e-12, "V": 0.035}, 0.4, 0.75),
    ("a*tanh((x - m)/w) + c", {"a": 2, "m": 5012, "w": 3, "c": 1}, 5000, 5030),
    ("a*erf((x - m)/w) + c", {"a": 2, "m": 4e-7, "w": 5e-8, "c": 1}, 0, 1e-6),
    ("a*abs(x - m) + b*x + c", {"a": 2, "m": 1987, "b": 1, "c": 0}, 1950, 2020),
    ("a*cosh((x - m)/a) + c", {"a": 30, "m": 45, "c": -20}, 0, 100),
    ("a/(x^5*(exp(b/x) - 1))", {"a": 1e-16, "b": 2.5e-6}, 2e-7, 3e-6),
    ("A/sqrt((w^2 - x^2)^2 + (g*x)^2)", {"A": 1e6, "w": 440, "g": 30}, 200, 700),
    ("a*exp(-(ln(x) - m)^2/(2*s^2))/x", {"a": 500, "m": 5, "s": 0.5}, 10, 800),
    ("a*cos(2*pi*(x - p)/T) + c", {"a": 9, "p": 200, "T": 365.25, "c": 11}, 0, 1500),
    ("a*cos(x*pi/180 - p)^2 + c", {"a": 9, "p": 0.4, "c": 1}, 0, 360),
    ("a*sin(2*pi*f*x + p)", {"a": 1, "f": 0.05, "p": 1}, 1.7e9, 1.7e9 + 120),
    ("a*(sin(b*(x - m))/(b*(x - m)))^2", {"a": 9, "b": 0.8, "m": 21.37}, 10, 35),
    (
        "a + b*x + c*x^2 + d*sin(w*x + p)",
        {"a": 47000, "b": -49, "c": 0.0127, "d": 3, "w": 6.283, "p": 1},
        1990,
        2000,
    ),
    (
        "a*sin(u*x + p) + b*sin(v*x + q)",
        {"a": 3, "u": 2, "p": 1, "b": 1, "v": 2.6, "q": -1},
        0,
        20,
    ),
    (
        "a*exp(-((x - m)/s)^2) + b*exp(-((x - n)/t)^2) + c + d*x",
        {"a": 9, "m": 589, "s": 0.2, "b": 5, "n": 589.6, "t": 0.25, "c": 1, "d": 0.001},
        587,
        592,
    ),
    (
        "a/(1 + ((x - m)/s)^2) + b/(1 + ((x - n)/t)^2) + c/(1 + ((x - o)/u)^2)",
        {"a": 9, "m": 20, "s": 2, "b": 3, "n": 27, "t": 3, "c": 5, "o": 70, "u": 1.5},
        0,
        100,
    ),
]


def typed_trial(formula, truth, low, high, seed):
    rng = np.random.default_rng(seed)
    n = int(rng.choice([10, 20, 80])) * len(truth)
    x = np.linspace(low, high, n) if seed % 2 else rng.uniform(low, high, n)
    clean = evaluate(parse(formula).tree, {"x": x, **truth})
    noise = np.ptp(clean) * rng.choice([1e-3, 0.01, 0.05])
    return Trial(formula, formula, truth, x, clean + noise * rng.normal(size=n))
