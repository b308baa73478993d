"""The built-in models. Each is only a named formula, so a typed one gets all that these get."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fitcore.text.errors import FormulaError

MAX_DEGREE = 15
MAX_PEAKS = 8


@dataclass(frozen=True)
class Entry:
    """A model with a name.

    `name` is the id to pass to `fit` and to save. `title` is for people to read, and `words` lists
    what else they call the model. A member of a family has that `family` and its own `count`.
    """

    name: str
    title: str
    formula: str
    use: str
    words: str = ""
    family: "Family | None" = None
    count: int | None = None


@dataclass(frozen=True)
class Family:
    """Models that differ only in a count, so that a menu can show one choice and a number.

    `pattern` gives a member's name, and `titles` its title for a count of one and for any other.
    `label` says what is counted, `counts` what a menu offers, and `usual` where it starts. The
    members of a family of `peaks` keep their heights to one sign.
    """

    name: str
    title: str
    use: str
    words: str
    pattern: str
    titles: tuple[str, str]
    formula: Callable[[int], str]
    label: str
    counts: range
    usual: int
    peaks: bool = False

    def entry(self, count: int) -> Entry:
        """The member with this count."""
        name, title = self.pattern.format(count), self.titles[count != 1].format(count)
        return Entry(name, title, self.formula(count), self.use, self.words, self, count)


def _polynomial(degree: int) -> str:
    return " + ".join(["c0", "c1*x", *(f"c{k}*x^{k}" for k in range(2, degree + 1))][: degree + 1])


def _peaks(name: str, shape: str, peak: str, use: str, words: str) -> Family:
    def formula(count: int) -> str:
        return " + ".join([*(peak.format(i=i + 1) for i in range(count)), "b*x + c"])

    return Family(
        name,
        f"Peaks ({shape})",
        use,
        f"spectrum multi-peak multipeak deconvolution baseline FWHM area dips {words}",
        f"{{}} {name}",
        (f"1 {shape} peak", f"{{}} {shape} peaks"),
        formula,
        "Number of peaks",
        range(1, MAX_PEAKS + 1),
        usual=2,
        peaks=True,
    )


POLYNOMIALS = Family(
    "polynomial",
    "Polynomial",
    "For a smooth shape with no theory behind it; do not trust it past the data.",
    "degree order quartic quintic",
    "polynomial {}",
    ("Polynomial of degree 1", "Polynomial of degree {}"),
    _polynomial,
    "Degree",
    range(4, MAX_DEGREE + 1),
    usual=4,
)
_SIGMOID = "sigmoid sigmoidal S-curve S-shaped"
# The choices in the order of a menu, with each family once.
MENU: tuple[Entry | Family, ...] = (
    Entry(
        "mean",
        "Mean",
        "c",
        "For a y that does not depend on x: the baseline to beat.",
        "average constant flat horizontal",
    ),
    Entry(
        "proportional",
        "Proportional",
        "a*x",
        "For a line that must pass through the origin.",
        "line through the origin zero intercept direct Hooke Ohm Beer-Lambert",
    ),
    Entry(
        "line",
        "Line",
        "a*x + b",
        "For a y that changes at a steady rate.",
        "straight linear regression trend slope intercept calibration",
    ),
    Entry(
        "quadratic",
        "Quadratic",
        "a*x^2 + b*x + c",
        "For one bend, as in motion under a steady force.",
        "parabola polynomial second order projectile",
    ),
    Entry(
        "cubic",
        "Cubic",
        "a*x^3 + b*x^2 + c*x + d",
        "For a curve that bends one way, then the other.",
        "polynomial third order",
    ),
    POLYNOMIALS,
    Entry(
        "reciprocal",
        "Reciprocal",
        "a/x + b",
        "For a y that goes inversely with x, like a gas's pressure.",
        "inverse hyperbola 1/x Boyle",
    ),
    Entry(
        "logarithmic",
        "Logarithmic",
        "a*ln(x) + b",
        "For a y that gains the same at each doubling of x.",
        "ln semilog",
    ),
    Entry(
        "square root",
        "Square root",
        "a*sqrt(x) + b",
        "For growth that slows, as in diffusion.",
        "sqrt diffusion",
    ),
    Entry(
        "power",
        "Power law",
        "a*x^b",
        "For scaling laws, which are straight on log-log axes.",
        "scaling allometric log-log Freundlich",
    ),
    Entry(
        "exponential",
        "Exponential",
        "a*exp(b*x)",
        "For growth or decay by a steady percentage.",
        "growth decay half-life doubling time radioactive first-order",
    ),
    Entry(
        "exponential with offset",
        "Exponential with offset",
        "a*exp(b*x) + c",
        "For decay towards a level other than zero, as in cooling.",
        "one-phase decay half-life Newton cooling relaxation background plateau",
    ),
    Entry(
        "double exponential",
        "Double exponential",
        "a*exp(b*x) + c*exp(d*x)",
        "For a fast and a slow process together, as when a drug clears.",
        "biexponential two-phase decay two-compartment half-life",
    ),
    Entry(
        "saturating exponential",
        "Saturating exponential",
        "a*(1 - exp(-b*x))",
        "For a rise from zero to a plateau, as when a capacitor charges.",
        "one-phase association charging RC rise plateau saturation",
    ),
    Entry(
        "michaelis-menten",
        "Michaelis-Menten",
        "Vmax*x/(Km + x)",
        "For an enzyme's rate, or binding to a site.",
        "enzyme kinetics Km Vmax Kd binding Langmuir Monod hyperbola saturation",
    ),
    Entry(
        "logistic",
        "Logistic",
        "L/(1 + exp(-k*(x - x0)))",
        "For S-shaped growth up to a limit.",
        f"{_SIGMOID} growth population Verhulst Boltzmann",
    ),
    Entry(
        "dose-response",
        "Dose-response",
        "start + (end - start)*x^hill/(EC50^hill + x^hill)",
        "For a response between two plateaus against a dose, which may be zero.",
        f"EC50 IC50 ED50 LD50 4PL four-parameter logistic Hill ELISA inhibition {_SIGMOID}",
    ),
    Entry(
        "gompertz",
        "Gompertz",
        "L*exp(-exp(-k*(x - x0)))",
        "For S-shaped growth that starts fast and levels off slowly.",
        f"{_SIGMOID} growth tumour tumor",
    ),
    Entry(
        "gaussian",
        "Gaussian",
        "a*exp(-(x - mu)^2/(2*s^2)) + c",
        "For a bell-shaped peak or dip.",
        "peak dip bell normal distribution FWHM",
    ),
    Entry(
        "lorentzian",
        "Lorentzian",
        "a/(1 + ((x - x0)/w)^2) + c",
        "For a resonance: a peak with long tails.",
        "peak dip resonance Cauchy Breit-Wigner FWHM",
    ),
    _peaks(
        "gaussians",
        "Gaussian",
        "a{i}*exp(-(x - mu{i})^2/(2*s{i}^2))",
        "For bell-shaped peaks on a sloping baseline, as in a spectrum or a chromatogram.",
        "chromatogram",
    ),
    _peaks(
        "lorentzians",
        "Lorentzian",
        "a{i}/(1 + ((x - mu{i})/s{i})^2)",
        "For peaks with long tails on a sloping baseline, as in NMR.",
        "NMR Raman resonances",
    ),
    _peaks(
        "voigts",
        "pseudo-Voigt",
        "a{i}*(eta/(1 + ((x - mu{i})/s{i})^2) + (1 - eta)*exp(-ln(2)*((x - mu{i})/s{i})^2))",
        "For peaks between Gaussian and Lorentzian on a sloping baseline, as in diffraction.",
        "XRD XPS Raman diffraction",
    ),
    Entry(
        "broken line",
        "Broken line",
        "a*min(x - x0, 0) + b*max(x - x0, 0) + c",
        "For a slope that changes at one place, as at the end point of a titration.",
        "segmented piecewise linear bilinear hinge kink breakpoint change point two slopes",
    ),
    Entry(
        "line then plateau",
        "Line then plateau",
        "a*min(x - x0, 0) + c",
        "For a steady change that stops at a limit.",
        "segmented piecewise linear plateau broken stick breakpoint threshold saturation",
    ),
    Entry(
        "plateau then decay",
        "Plateau then decay",
        "a*exp(-k*max(x - x0, 0)) + c",
        "For a level that holds until some moment, then moves exponentially to another.",
        "piecewise delayed lag onset breakpoint one-phase half-life",
    ),
    Entry(
        "sine",
        "Sine",
        "a*sin(w*x + phi) + c",
        "For a steady oscillation or a season.",
        "wave cosine sinusoid oscillation period frequency harmonic seasonal",
    ),
    Entry(
        "damped sine",
        "Damped sine",
        "a*exp(-k*x)*sin(w*x + phi) + c",
        "For an oscillation that dies away.",
        "wave cosine oscillation period frequency ringing decay spring pendulum",
    ),
)
FAMILIES = {choice.name: choice for choice in MENU if isinstance(choice, Family)}
CATALOGUE = {
    entry.name: entry
    for choice in MENU
    for entry in (map(choice.entry, choice.counts) if isinstance(choice, Family) else [choice])
}


def _key(name: str) -> str:
    return re.sub(r"[\s_–-]+", " ", name.strip().lower())


_BY_KEY = {_key(name): entry for name, entry in CATALOGUE.items()}


def lookup(name: str) -> Entry | None:
    """The entry of that name, in any case, or None if the text is not a catalogue name."""
    key = _key(name)
    if degree := re.fullmatch(r"polynomial ?([0-9]{0,9})", key):
        if not degree[1] or int(degree[1]) > MAX_DEGREE:
            raise FormulaError(
                f"A polynomial needs a degree of at most {MAX_DEGREE}, as in 'polynomial 4'."
            )
        return POLYNOMIALS.entry(int(degree[1]))
    peaks = re.fullmatch(r"([0-9]{0,9}) ?(?:pseudo )?(gaussian|lorentzian|voigt)s?", key)
    if key in _BY_KEY or peaks is None:
        return _BY_KEY.get(key)
    family = FAMILIES[f"{peaks[2]}s"]
    if int(peaks[1] or 0) not in family.counts:
        raise FormulaError(
            f"Give a number of peaks from 1 to {MAX_PEAKS}, as in '3 {family.name}'."
        )
    return family.entry(int(peaks[1]))


def find_models(query: str) -> list[Entry | Family]:
    """The choices of `MENU` that people call by these words, those with a matching title first.

    Each word of the query must begin a word of the title or of the search words.

    >>> [choice.title for choice in find_models("ic50")]
    ['Dose-response']
    """

    def matches(text: str) -> bool:
        words = re.findall(r"\w+", text.lower())
        wanted = re.findall(r"\w+", query.lower())
        return all(any(word.startswith(part) for word in words) for part in wanted)

    found = [choice for choice in MENU if matches(f"{choice.name} {choice.title} {choice.words}")]
    return sorted(found, key=lambda choice: not matches(choice.title))
