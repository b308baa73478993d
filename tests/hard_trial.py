"""Random problems of the harder kinds: drifting waves, fringes, beats, many peaks, logarithms.

Each family draws its true parameters for x from `low` to `low + span`, and an amplitude `size`.
"""

import zlib
from dataclasses import dataclass

import numpy as np

import fitcore as fc
from fitcore.formula import evaluate, parse
from tests.trial import Trial, sum_from_truth

TURN = 2 * np.pi
FAMILIES = {}


@dataclass
class Draw:
    rng: np.random.Generator
    n: int
    span: float
    size: float
    low: float = 0.0

    def spread(self, low, high):
        return float(np.exp(self.rng.uniform(np.log(low), np.log(high))))

    def sign(self):
        return float(self.rng.choice([-1, 1]))

    def phase(self):
        return self.rng.uniform(-3, 3)

    def level(self):
        return self.size * self.rng.normal()

    def place(self, first=0.3, last=0.7):
        return self.low + self.span * self.rng.uniform(first, last)

    def frequency(self, fewest=3, points_a_cycle=6):
        return TURN * self.spread(fewest, max(self.n / points_a_cycle, 1.5 * fewest)) / self.span

    def move(self, *spans):
        """Start x away from zero, by one of these multiples of its span."""
        self.low = self.span * float(self.rng.choice(spans))


def family(formula, points=(80, 150, 250, 600)):
    def register(truth):
        FAMILIES[truth.__name__.replace("_", " ")] = (formula, points, truth)
        return truth

    return register


def _chirp(d):
    first, last = d.frequency(1), d.frequency(4)
    return first, (last - first) / (2 * d.span)


@family("A*sin(w*x + k*x^2 + p) + c")
def linear_chirp(d):
    w, k = _chirp(d)
    return {"A": d.size, "w": w, "k": k, "p": d.phase(), "c": d.level()}


@family("A*exp(-x/tau)*cos(2*pi*(f*x + r*x^2/2) + p)")
def damped_chirp(d):
    w, k = _chirp(d)
    tau = d.span * d.spread(0.3, 2)
    return {"A": d.size, "tau": tau, "f": w / TURN, "r": 2 * k / TURN, "p": d.phase()}


@family("A*sin(b*exp(k*x) + p) + c")
def exponential_chirp(d):
    k = d.sign() * d.spread(0.5, 2.5) / d.span
    b = d.frequency(6) / abs(k) / max(1, np.exp(k * d.span))
    return {"A": d.size, "b": b, "k": k, "p": d.phase(), "c": d.level()}


@family("A*sin(b*x^n + p)")
def power_chirp(d):
    n = d.spread(1.2, 2.5)
    return {"A": d.size, "b": d.frequency(6) / n / d.span ** (n - 1), "n": n, "p": d.phase()}


@family("A*exp(-g/x)*cos(2*pi*F/x + p) + c")
def wave_in_one_over_x(d):
    d.move(0.5, 1, 2)
    g, frequency = d.low * d.spread(0.3, 3), d.frequency(8) * d.low**2 / TURN
    return {"A": d.size, "g": g, "F": frequency, "p": d.phase(), "c": d.level()}


@family("A*cos(w*ln(x + t) + p) + c")
def wave_in_log_x(d):
    t = d.span * d.spread(0.1, 0.6)
    return {"A": d.size, "w": d.frequency(10) * t, "t": t, "p": d.phase(), "c": d.level()}


@family("A*sin(w*x + m*sin(v*x) + p)", (150, 250, 600))
def frequency_modulation(d):
    w = d.frequency(10, 8)
    v = max(w * d.spread(0.05, 0.2), 1.2 * TURN / d.span)
    return {"A": d.size, "w": w, "m": d.spread(0.5, 4), "v": v, "p": d.phase()}


@family("I*(sin(b*(x - x0))/(b*(x - x0)))^2*cos(d*(x - x0))^2 + c", (150, 250, 600))
def double_slit(d):
    d.move(0, -0.5, 3)
    b = np.pi * d.spread(2, 6) / d.span
    return {"I": d.size, "b": b, "d": b * d.spread(2.5, 6), "x0": d.place(), "c": d.size / 20}


@family("A*exp(-(x - x0)^2/(2*s^2))*cos(w*x + p) + c")
def wave_packet(d):
    d.move(0, -0.5, 3)
    shape = {"x0": d.place(), "s": d.span * d.spread(0.05, 0.25), "w": d.frequency(8)}
    return {"A": d.size, **shape, "p": d.phase(), "c": d.level()}


@family("A*exp(-((x - x0)/s)^2)*(1 + V*cos(2*pi*(x - x0)/L)) + c")
def fringes_under_a_bell(d):
    d.move(0, -0.5, 3)
    shape = {"x0": d.place(), "s": d.span * d.spread(0.1, 0.35), "L": TURN / d.frequency(8)}
    return {"A": d.size, **shape, "V": d.spread(0.3, 1), "c": d.size / 10}


def _beats(d):
    fast = d.frequency(8)
    slow = max(fast * d.spread(0.03, 0.25), 0.7 * TURN / d.span)
    return {"A": d.size, "w": fast, "p": d.phase(), "v": slow, "q": d.phase()}


@family("A*cos(w*x + p)*cos(v*x + q) + c")
def beats(d):
    return _beats(d) | {"c": d.level()}


@family("A*exp(-k*x)*sin(w*x + p)*cos(v*x + q)")
def damped_beats(d):
    return _beats(d) | {"k": d.spread(0.3, 3) / d.span}


@family("A*(1 + m*cos(v*x + q))*sin(w*x + p)")
def amplitude_modulation(d):
    return _beats(d) | {"m": d.spread(0.2, 1)}


@family("I*cos(w*x + p)^2 + c", (25, 40, 80))
def squared_wave(d):
    return {"I": d.size, "w": d.frequency(1) / 2, "p": d.phase(), "c": d.level()}


@family("A*abs(sin(w*x + p)) + c")
def rectified_wave(d):
    return {"A": d.size, "w": d.frequency(2, 8) / 2, "p": d.phase(), "c": d.level()}


@family("A/(1 + F*sin(w*x + p)^2) + c")
def etalon(d):
    shape = {"F": d.spread(2, 40), "w": d.frequency(2, 25) / 2, "p": d.phase()}
    return {"A": d.size, **shape, "c": d.size / 10}


@family("a*exp(-k*x)*sin(w*x + p) + b*exp(-m*x)*sin(v*x + q)")
def two_damped_waves(d):
    first = {"a": d.size, "k": d.spread(0.5, 4) / d.span, "w": d.frequency(), "p": d.phase()}
    second = {"m": d.spread(0.5, 4) / d.span, "v": d.frequency(), "q": d.phase()}
    return first | second | {"b": d.size * d.spread(0.3, 1)}


def _peaks(d, count):
    d.move(0, 1, 10)
    step, truth = 0.8 / count, {}
    for i in range(1, count + 1):
        truth[f"a{i}"] = d.size * d.spread(0.25, 1)
        truth[f"mu{i}"] = d.place(0.1 + (i - 0.8) * step, 0.1 + (i - 0.2) * step)
        truth[f"s{i}"] = d.span * step * d.spread(0.1, 0.35)
    slope = d.size * d.rng.normal(0, 0.15) / d.span
    return truth | {"b": slope, "c": d.size / 5 - slope * d.low}


@family("3 gaussians", (100, 200, 400))
def three_gaussians(d):
    return _peaks(d, 3)


@family("5 gaussians", (200, 400, 1000))
def five_gaussians(d):
    return _peaks(d, 5)


@family("8 gaussians", (400,))
def eight_gaussians(d):
    return _peaks(d, 8)


@family("6 lorentzians", (300, 600))
def six_lorentzians(d):
    return _peaks(d, 6)


@family("4 voigts", (200, 400))
def four_voigts(d):
    return _peaks(d, 4) | {"eta": d.rng.uniform(0.1, 0.9)}


@family(
    "c + b*x" + "".join(f" - a{i}*s{i}^2/((x - mu{i})^2 + s{i}^2)" for i in range(1, 7)), (400,)
)
def six_typed_dips(d):
    return _peaks(d, 6)


@family(
    "B*exp(-x/t)" + "".join(f" + a{i}*exp(-((x - mu{i})/s{i})^2)" for i in range(1, 6)), (300, 600)
)
def five_peaks_on_a_decay(d):
    truth = _peaks(d, 5)
    truth |= {name: value - d.low for name, value in truth.items() if name.startswith("mu")}
    del truth["b"], truth["c"]
    d.low = 0.0
    return truth | {"B": d.size * d.spread(0.5, 2), "t": d.span * d.spread(0.2, 1)}


@family(
    "c + b*x"
    + "".join(f" + a{i}*exp(-((x - mu{i})/s{i})^2)" for i in (1, 2, 4))
    + "".join(f" + a{i}/(1 + ((x - mu{i})/s{i})^2)" for i in (3, 5)),
    (300,),
)
def peaks_of_two_kinds(d):
    return _peaks(d, 5)


@family("c" + "".join(f" + a{i}*exp(-(x - mu - {i}*D)^2/(2*s^2))" for i in range(6)), (300,))
def evenly_spaced_peaks(d):
    heights = {f"a{i}": d.size * d.spread(0.3, 1) for i in range(6)}
    comb = {"mu": d.place(0.1, 0.2), "D": d.span * d.spread(0.1, 0.14)}
    return heights | comb | {"s": d.span * d.spread(0.01, 0.03), "c": d.size / 5}


@family("exp(ln(N)*(1 - exp(-k*x)))", (15, 30, 60))
def growth_with_its_limit_in_a_log(d):
    return {"N": d.spread(1e3, 1e12), "k": d.spread(5, 15) / d.span}


@family("N0*exp(ln(K/N0)*(1 - exp(-r*x)))", (15, 30, 60))
def tumour_growth(d):
    return {"N0": d.size, "K": d.size * d.spread(10, 1e4), "r": d.spread(3, 10) / d.span}


@family("ln(N*exp(-k*x) + B)", (15, 30, 60))
def log_of_a_decay(d):
    ratio = d.spread(10, 1e4)
    return {"N": d.size * ratio, "k": np.log(ratio) * d.spread(1.2, 3) / d.span, "B": d.size}


@family("a*ln(x/I + 1) + R*x", (15, 30, 60))
def diode(d):
    d.move(0.01)
    return {"a": d.size, "I": d.span * d.spread(1e-12, 1e-3), "R": d.size / d.span}


@family("lo + (hi - lo)*((P + x + K) - sqrt((P + x + K)^2 - 4*P*x))/(2*P)", (12, 16, 30))
def tight_binding(d):
    total, lo = d.span * d.spread(0.1, 0.4), d.level()
    return {"lo": lo, "hi": lo + d.sign() * d.size, "P": total, "K": total * d.spread(0.05, 0.6)}


@family("broken line", (12, 25, 60, 500))
def broken_line(d):
    d.move(0, 1, 50)
    a, change = d.rng.normal(), d.sign() * d.spread(0.5, 3)
    slopes = {"a": a * d.size / d.span, "b": (a + change) * d.size / d.span}
    return slopes | {"x0": d.place(0.2, 0.8), "c": d.level()}


@family("plateau then decay", (20, 40, 100))
def plateau_then_decay(d):
    d.move(0, 1, 50)
    return {"a": d.size, "k": d.spread(3, 15) / d.span, "x0": d.place(0.15, 0.5), "c": d.level()}


@family("IF(x < x0, a*x + b, c)", (25, 60, 500))
def jump(d):
    return {"x0": d.place(), "a": d.size / d.span, "b": d.size, "c": d.size * d.rng.uniform(-1, 1)}


def make_trial(name, seed):
    model, points, draw_truth = FAMILIES[name]
    rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
    d = Draw(rng, int(rng.choice(points)), *10 ** rng.uniform(-4, 4, 2))
    truth = draw_truth(d)
    unit = np.linspace(0, 1, d.n) if rng.random() < 0.7 else np.sort(rng.random(d.n))
    x = d.low + d.span * unit
    formula = entry.formula if (entry := fc.lookup(model)) else model
    clean = evaluate(parse(formula).tree, {"x": x, **truth})
    noise = np.ptp(clean) * rng.choice([0.003, 0.01, 0.03, 0.06])
    return Trial(model, formula, truth, x, clean + noise * rng.normal(size=d.n))


def outcome(name, seed):
    """Whether the fit's sum is above that from a start at the truth, and its findings' kinds."""
    case = make_trial(name, seed)
    fit = fc.fit(case.model, case.x, case.y)
    drawn = float(np.sum((case.y - fit.predict(case.x)) ** 2))
    missed = max(drawn, fit.sse) > sum_from_truth(case) * (1 + 1e-6)
    return missed, [finding.kind for finding in fit.findings]
