"""The built-in models. Each is only a named formula, so a typed one gets all that these get."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fitcore.text import (
    ENGLISH,
    LANGUAGES,
    FormulaError,
    current_language,
    language,
    tr,
    tr_later,
    tr_n,
)

MAX_DEGREE = 15
MAX_PEAKS = 8


@dataclass(frozen=True)
class _Choice:
    """`name` is the id to pass to `fit` and to save. The properties speak the current language."""

    name: str
    english_title: str
    english_use: str
    english_words: str

    @property
    def title(self) -> str:
        """What people read in place of the name."""
        return tr(self.english_title)

    @property
    def use(self) -> str:
        """A sentence on when to choose it."""
        return tr(self.english_use)

    @property
    def words(self) -> str:
        """What else people call it, in the current language and in English."""
        if current_language() == ENGLISH:
            return self.english_words
        return " ".join([tr(self.english_words), self.english_title, self.english_words])


@dataclass(frozen=True)
class Entry(_Choice):
    """A model with a name. A member of a family has that `family` and its own `count`."""

    formula: str
    family: "Family | None" = None
    count: int | None = None

    @property
    def title(self) -> str:
        """What people read in place of the name."""
        if self.family is None or self.count is None:
            return super().title
        return self.family.member_title(self.count)


@dataclass(frozen=True)
class Family(_Choice):
    """Models that differ only in a count, so that a menu can show one choice and a number.

    `pattern` gives a member's name, `counts` what a menu offers, and `usual` where it starts. The
    members of a family of `peaks` keep their heights to one sign.
    """

    pattern: str
    member_title: Callable[[int], str]
    formula: Callable[[int], str]
    english_label: str
    counts: range
    usual: int
    peaks: bool = False

    def __reduce__(self) -> tuple[Callable[[str], "Family"], tuple[str]]:
        return _family, (self.name,)  # Its functions cannot be pickled, and a fit must be.

    @property
    def label(self) -> str:
        """What is counted."""
        return tr(self.english_label)

    def entry(self, count: int) -> Entry:
        """The member with this count."""
        english = self.english_title, self.english_use, self.english_words
        return Entry(self.pattern.format(count), *english, self.formula(count), self, count)


def _family(name: str) -> Family:
    return FAMILIES[name]


def _polynomial(degree: int) -> str:
    return " + ".join(["c0", "c1*x", *(f"c{k}*x^{k}" for k in range(2, degree + 1))][: degree + 1])


def _peaks(
    name: str, title: str, use: str, words: str, member_title: Callable[[int], str], peak: str
) -> Family:
    def formula(count: int) -> str:
        return " + ".join([*(peak.format(i=i + 1) for i in range(count)), "b*x + c"])

    return Family(
        name,
        title,
        use,
        words,
        f"{{}} {name}",
        member_title,
        formula,
        tr_later("Number of peaks"),
        range(1, MAX_PEAKS + 1),
        usual=2,
        peaks=True,
    )


POLYNOMIALS = Family(
    "polynomial",
    tr_later("Polynomial"),
    tr_later("For a smooth shape with no theory behind it; do not trust it past the data."),
    tr_later("degree order quartic quintic"),
    "polynomial {}",
    lambda degree: tr("Polynomial of degree {degree}", degree=degree),
    _polynomial,
    tr_later("Degree"),
    range(4, MAX_DEGREE + 1),
    usual=4,
)
# The choices in the order of a menu, with each family once.
MENU: tuple[Entry | Family, ...] = (
    Entry(
        "mean",
        tr_later("Mean"),
        tr_later("For a y that does not depend on x: the baseline to beat."),
        tr_later("average constant flat horizontal"),
        "c",
    ),
    Entry(
        "proportional",
        tr_later("Proportional"),
        tr_later("For a line that must pass through the origin."),
        tr_later("line through the origin zero intercept direct Hooke Ohm Beer-Lambert"),
        "a*x",
    ),
    Entry(
        "line",
        tr_later("Line"),
        tr_later("For a y that changes at a steady rate."),
        tr_later("straight linear regression trend slope intercept calibration"),
        "a*x + b",
    ),
    Entry(
        "quadratic",
        tr_later("Quadratic"),
        tr_later("For one bend, as in motion under a steady force."),
        tr_later("parabola polynomial second order projectile"),
        "a*x^2 + b*x + c",
    ),
    Entry(
        "cubic",
        tr_later("Cubic"),
        tr_later("For a curve that bends one way, then the other."),
        tr_later("polynomial third order"),
        "a*x^3 + b*x^2 + c*x + d",
    ),
    POLYNOMIALS,
    Entry(
        "reciprocal",
        tr_later("Reciprocal"),
        tr_later("For a y that goes inversely with x, like a gas's pressure."),
        tr_later("inverse hyperbola 1/x Boyle"),
        "a/x + b",
    ),
    Entry(
        "logarithmic",
        tr_later("Logarithmic"),
        tr_later("For a y that gains the same at each doubling of x."),
        tr_later("ln semilog"),
        "a*ln(x) + b",
    ),
    Entry(
        "square root",
        tr_later("Square root"),
        tr_later("For growth that slows, as in diffusion."),
        tr_later("sqrt diffusion"),
        "a*sqrt(x) + b",
    ),
    Entry(
        "power",
        tr_later("Power law"),
        tr_later("For scaling laws, which are straight on log-log axes."),
        tr_later("scaling allometric log-log Freundlich"),
        "a*x^b",
    ),
    Entry(
        "exponential",
        tr_later("Exponential"),
        tr_later("For growth or decay by a steady percentage."),
        tr_later("growth decay half-life doubling time radioactive first-order"),
        "a*exp(b*x)",
    ),
    Entry(
        "exponential with offset",
        tr_later("Exponential with offset"),
        tr_later("For decay towards a level other than zero, as in cooling."),
        tr_later("one-phase decay half-life Newton cooling relaxation background plateau"),
        "a*exp(b*x) + c",
    ),
    Entry(
        "double exponential",
        tr_later("Double exponential"),
        tr_later("For a fast and a slow process together, as when a drug clears."),
        tr_later("biexponential two-phase decay two-compartment half-life"),
        "a*exp(b*x) + c*exp(d*x)",
    ),
    Entry(
        "saturating exponential",
        tr_later("Saturating exponential"),
        tr_later("For a rise from zero to a plateau, as when a capacitor charges."),
        tr_later("one-phase association charging RC rise plateau saturation"),
        "a*(1 - exp(-b*x))",
    ),
    Entry(
        "michaelis-menten",
        tr_later("Michaelis-Menten"),
        tr_later("For an enzyme's rate, or binding to a site."),
        tr_later("enzyme kinetics Km Vmax Kd binding Langmuir Monod hyperbola saturation"),
        "Vmax*x/(Km + x)",
    ),
    Entry(
        "logistic",
        tr_later("Logistic"),
        tr_later("For S-shaped growth up to a limit."),
        tr_later("sigmoid sigmoidal S-curve S-shaped growth population Verhulst Boltzmann"),
        "L/(1 + exp(-k*(x - x0)))",
    ),
    Entry(
        "dose-response",
        tr_later("Dose-response"),
        tr_later("For a response between two plateaus against a dose, which may be zero."),
        tr_later(
            "EC50 IC50 ED50 LD50 4PL four-parameter logistic Hill ELISA inhibition sigmoid "
            "sigmoidal S-curve"
        ),
        "start + (end - start)*x^hill/(EC50^hill + x^hill)",
    ),
    Entry(
        "gompertz",
        tr_later("Gompertz"),
        tr_later("For S-shaped growth that starts fast and levels off slowly."),
        tr_later("sigmoid sigmoidal S-curve S-shaped growth tumour tumor"),
        "L*exp(-exp(-k*(x - x0)))",
    ),
    Entry(
        "gaussian",
        tr_later("Gaussian"),
        tr_later("For a bell-shaped peak or dip."),
        tr_later("peak dip bell normal distribution FWHM"),
        "a*exp(-(x - mu)^2/(2*s^2)) + c",
    ),
    Entry(
        "lorentzian",
        tr_later("Lorentzian"),
        tr_later("For a resonance: a peak with long tails."),
        tr_later("peak dip resonance Cauchy Breit-Wigner FWHM"),
        "a/(1 + ((x - x0)/w)^2) + c",
    ),
    _peaks(
        "gaussians",
        tr_later("Peaks (Gaussian)"),
        tr_later(
            "For bell-shaped peaks on a sloping baseline, as in a spectrum or a chromatogram."
        ),
        tr_later(
            "spectrum multi-peak multipeak deconvolution baseline FWHM area dips chromatogram"
        ),
        lambda n: tr_n("{n} Gaussian peak", "{n} Gaussian peaks", n),
        "a{i}*exp(-(x - mu{i})^2/(2*s{i}^2))",
    ),
    _peaks(
        "lorentzians",
        tr_later("Peaks (Lorentzian)"),
        tr_later("For peaks with long tails on a sloping baseline, as in NMR."),
        tr_later(
            "spectrum multi-peak multipeak deconvolution baseline FWHM area dips NMR Raman "
            "resonances"
        ),
        lambda n: tr_n("{n} Lorentzian peak", "{n} Lorentzian peaks", n),
        "a{i}/(1 + ((x - mu{i})/s{i})^2)",
    ),
    _peaks(
        "voigts",
        tr_later("Peaks (pseudo-Voigt)"),
        tr_later(
            "For peaks between Gaussian and Lorentzian on a sloping baseline, as in diffraction."
        ),
        tr_later(
            "spectrum multi-peak multipeak deconvolution baseline FWHM area dips XRD XPS Raman "
            "diffraction"
        ),
        lambda n: tr_n("{n} pseudo-Voigt peak", "{n} pseudo-Voigt peaks", n),
        "a{i}*(eta/(1 + ((x - mu{i})/s{i})^2) + (1 - eta)*exp(-ln(2)*((x - mu{i})/s{i})^2))",
    ),
    Entry(
        "broken line",
        tr_later("Broken line"),
        tr_later("For a slope that changes at one place, as at the end point of a titration."),
        tr_later(
            "segmented piecewise linear bilinear hinge kink breakpoint change point two slopes"
        ),
        "a*min(x - x0, 0) + b*max(x - x0, 0) + c",
    ),
    Entry(
        "line then plateau",
        tr_later("Line then plateau"),
        tr_later("For a steady change that stops at a limit."),
        tr_later("segmented piecewise linear plateau broken stick breakpoint threshold saturation"),
        "a*min(x - x0, 0) + c",
    ),
    Entry(
        "plateau then decay",
        tr_later("Plateau then decay"),
        tr_later("For a level that holds until some moment, then moves exponentially to another."),
        tr_later("piecewise delayed lag onset breakpoint one-phase half-life"),
        "a*exp(-k*max(x - x0, 0)) + c",
    ),
    Entry(
        "sine",
        tr_later("Sine"),
        tr_later("For a steady oscillation or a season."),
        tr_later("wave cosine sinusoid oscillation period frequency harmonic seasonal"),
        "a*sin(w*x + phi) + c",
    ),
    Entry(
        "damped sine",
        tr_later("Damped sine"),
        tr_later("For an oscillation that dies away."),
        tr_later("wave cosine oscillation period frequency ringing decay spring pendulum"),
        "a*exp(-k*x)*sin(w*x + phi) + c",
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
    """The built-in model of that name.

    Parameters
    ----------
    name
        In any case, with spaces, hyphens or underscores between its words.

    Returns
    -------
    Entry or None
        None if the text is not a catalogue name.

    Raises
    ------
    FormulaError
        If it names a family, with no count or with one that is too large.

    Examples
    --------
    >>> lookup("Michaelis Menten").formula
    'Vmax*x/(Km + x)'
    """
    key = _key(name)
    if degree := re.fullmatch(r"polynomial ?([0-9]{0,9})", key):
        if not degree[1] or int(degree[1]) > MAX_DEGREE:
            raise FormulaError(
                tr(
                    "A polynomial needs a degree of at most {most}, as in 'polynomial 4'.",
                    most=MAX_DEGREE,
                )
            )
        return POLYNOMIALS.entry(int(degree[1]))
    peaks = re.fullmatch(r"([0-9]{0,9}) ?(?:pseudo )?(gaussian|lorentzian|voigt)s?", key)
    if key in _BY_KEY or peaks is None:
        return _BY_KEY.get(key)
    family = FAMILIES[f"{peaks[2]}s"]
    if int(peaks[1] or 0) not in family.counts:
        raise FormulaError(
            tr(
                "Give a number of peaks from 1 to {most}, as in '3 {name}'.",
                most=MAX_PEAKS,
                name=family.name,
            )
        )
    return family.entry(int(peaks[1]))


def find_models(query: str) -> list[Entry | Family]:
    """The choices of `MENU` that people call by these words, those with a matching title first.

    Parameters
    ----------
    query
        Words in any of the languages. Each must begin a word of a title or of the search words.
        Chinese has no spaces, so it may lie anywhere in one.

    Returns
    -------
    list
        Entries and families.

    Examples
    --------
    >>> [choice.title for choice in find_models("ic50")]
    ['Dose-response']
    """

    def matches(text: str) -> bool:
        wanted = re.findall(r"\w+", query.lower())
        return all(re.search(rf"(?<![a-z0-9]){part}", text.lower()) for part in wanted)

    titles, words = dict.fromkeys(MENU, ""), dict.fromkeys(MENU, "")
    for code in LANGUAGES:
        with language(code):
            for choice in MENU:
                titles[choice] += f" {choice.title}"
                words[choice] += f" {choice.name} {choice.words}"
    found = [choice for choice in MENU if matches(titles[choice] + words[choice])]
    return sorted(found, key=lambda choice: not matches(titles[choice]))
