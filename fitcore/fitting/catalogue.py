"""The built-in models. Each is only a named formula, so a typed one gets all that these get."""

import re
from dataclasses import dataclass

from fitcore.text.errors import FormulaError

MAX_DEGREE = 15


@dataclass(frozen=True)
class Entry:
    name: str
    formula: str
    use: str


def _polynomial(degree: int) -> Entry:
    terms = ["c0", "c1*x", *(f"c{k}*x^{k}" for k in range(2, degree + 1))]
    use = "For a smooth shape with no theory behind it; do not trust it past the data."
    return Entry(f"polynomial {degree}", " + ".join(terms[: degree + 1]), use)


_ENTRIES = (
    Entry("mean", "c", "For a y that does not depend on x: the baseline to beat."),
    Entry("proportional", "a*x", "For a line that must pass through the origin."),
    Entry("line", "a*x + b", "For a y that changes at a steady rate."),
    Entry("quadratic", "a*x^2 + b*x + c", "For one bend, as in motion under a steady force."),
    Entry("cubic", "a*x^3 + b*x^2 + c*x + d", "For a curve that bends one way, then the other."),
    *(_polynomial(degree) for degree in range(4, MAX_DEGREE + 1)),
    Entry("reciprocal", "a/x + b", "For a y that goes inversely with x, like a gas's pressure."),
    Entry("logarithmic", "a*ln(x) + b", "For a y that gains the same at each doubling of x."),
    Entry("square root", "a*sqrt(x) + b", "For growth that slows, as in diffusion."),
    Entry("power", "a*x^b", "For scaling laws, which are straight on log-log axes."),
    Entry("exponential", "a*exp(b*x)", "For growth or decay by a steady percentage."),
    Entry(
        "exponential with offset",
        "a*exp(b*x) + c",
        "For decay towards a level other than zero, as in cooling.",
    ),
    Entry(
        "double exponential",
        "a*exp(b*x) + c*exp(d*x)",
        "For a fast and a slow process together, as when a drug clears.",
    ),
    Entry(
        "saturating exponential",
        "a*(1 - exp(-b*x))",
        "For a rise from zero to a plateau, as when a capacitor charges.",
    ),
    Entry("michaelis-menten", "Vmax*x/(Km + x)", "For an enzyme's rate, or binding to a site."),
    Entry("logistic", "L/(1 + exp(-k*(x - x0)))", "For S-shaped growth up to a limit."),
    Entry(
        "dose-response",
        "start + (end - start)*x^hill/(EC50^hill + x^hill)",
        "For a response between two plateaus against a dose, which may be zero.",
    ),
    Entry(
        "gompertz",
        "L*exp(-exp(-k*(x - x0)))",
        "For S-shaped growth that starts fast and levels off slowly.",
    ),
    Entry("gaussian", "a*exp(-(x - mu)^2/(2*s^2)) + c", "For a bell-shaped peak or dip."),
    Entry("lorentzian", "a/(1 + ((x - x0)/w)^2) + c", "For a resonance: a peak with long tails."),
    Entry("sine", "a*sin(w*x + phi) + c", "For a steady oscillation or a season."),
    Entry("damped sine", "a*exp(-k*x)*sin(w*x + phi) + c", "For an oscillation that dies away."),
)
CATALOGUE = {entry.name: entry for entry in _ENTRIES}


def _key(name: str) -> str:
    return re.sub(r"[\s_–-]+", " ", name.strip().lower())


_BY_KEY = {_key(name): entry for name, entry in CATALOGUE.items()}


def lookup(name: str) -> Entry | None:
    """The entry of that name, in any case, or None if the text is not a catalogue name."""
    key = _key(name)
    degree = re.fullmatch(r"polynomial ?([0-9]{0,9})", key)
    if degree is None:
        return _BY_KEY.get(key)
    if not degree[1] or int(degree[1]) > MAX_DEGREE:
        raise FormulaError(
            f"A polynomial needs a degree of at most {MAX_DEGREE}, as in 'polynomial 4'."
        )
    return _polynomial(int(degree[1]))
