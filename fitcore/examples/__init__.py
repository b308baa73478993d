"""Data sets to start from, each with what it teaches and where it comes from."""

from dataclasses import dataclass
from importlib.resources import files

from fitcore.data import Table, parse_table
from fitcore.text import ENGLISH, joined, language, tr, tr_in, tr_later
from fitcore.text.errors import ReadError


@dataclass(frozen=True)
class Example:
    """A data set, with its suggested columns and models.

    `predictors` are those beyond `x`. `sigma` and `sigma_x` name the columns that hold the
    uncertainties of y and x, and `shared` the first model's parameters that the groups have in
    common. `log_x` suggests a logarithmic x axis.
    """

    name: str
    _title: str
    _teaches: str
    _source: str
    x: str
    y: str
    models: tuple[str, ...]
    predictors: tuple[str, ...] = ()
    sigma: str | None = None
    group: str | None = None
    sigma_x: str | None = None
    shared: tuple[str, ...] = ()
    log_x: bool = False

    @property
    def title(self) -> str:
        return tr(self._title)

    @property
    def teaches(self) -> str:
        return tr(self._teaches)

    @property
    def source(self) -> str:
        return tr(self._source)


_EXAMPLES = (
    Example(
        "ten-points",
        tr_later("Ten points"),
        tr_later("More parameters always shrink the squares, but do not always predict better."),
        tr_later("Zhang Dan's least-squares tutorial (blog.fens.me/r-lsm-regression)."),
        "x",
        "y",
        (
            "line",
            "quadratic",
            "cubic",
            "exponential with offset",
            "reciprocal",
            "a*x^3 + b*x^5 + c*x^7 + d*x^9 + e*x^11",
        ),
    ),
    Example(
        "four-points",
        tr_later("Four points"),
        tr_later("Small enough to work by hand: the best line is y = 1.4x + 3.5."),
        tr_later("Wikipedia's article on linear least squares."),
        "x",
        "y",
        ("line", "proportional", "quadratic"),
    ),
    Example(
        "heights-weights",
        tr_later("Heights and weights"),
        tr_later(
            "Swap x and y and the best line changes, because the squares are measured along y."
        ),
        tr_later("A Chinese high-school textbook."),
        "Weight (kg)",
        "Height (cm)",
        ("line", "mean"),
    ),
    Example(
        "anscombe",
        tr_later("Anscombe's quartet"),
        tr_later(
            "Choose y1, y2 or y3 against x, or y4 against x4: one line and one R², four stories."
        ),
        tr_later("Constructed by F. J. Anscombe (1973); from the vega_datasets package."),
        "x",
        "y1",
        ("line", "quadratic"),
    ),
    Example(
        "food-spending",
        tr_later("Income and food, Belgium 1857"),
        tr_later("A real line, with scatter that widens as income grows."),
        tr_later("Ernst Engel's 235 households. Public domain; from the statsmodels package."),
        "Income (francs)",
        "Food (francs)",
        ("line", "power"),
    ),
    Example(
        "poverty-murder",
        tr_later("Poverty and murder, US states 2009"),
        tr_later(
            "One outlier, the District of Columbia, has the largest square by far: leave it out."
        ),
        tr_later("US Statistical Abstract. Public domain; from the statsmodels package."),
        "Poverty (%)",
        "Murders (per 100,000)",
        ("line", "mean"),
    ),
    Example(
        "us-gdp",
        tr_later("US economic growth, 1959 to 2008"),
        tr_later(
            "Growth by a steady percentage bends away from a line, however high the line's R²."
        ),
        tr_later(
            "Federal Reserve Bank of St. Louis, as yearly means. Public domain; from the "
            "statsmodels package."
        ),
        "Year",
        "GDP (billion 2005 US$)",
        ("line", "exponential", "quadratic"),
    ),
    Example(
        "mauna-loa",
        tr_later("CO2 at Mauna Loa, 1990 to 2001"),
        tr_later("A season on top of a trend: the line's residuals show the wave that it misses."),
        tr_later(
            "C. D. Keeling and T. P. Whorf, as monthly means. Public domain; from the "
            "statsmodels package."
        ),
        "Month",
        "CO2 (ppm)",
        ("line", "a*x + b + c*sin(2*pi*x/P + phi)"),
    ),
    Example(
        "stack-loss",
        tr_later("Ammonia lost by a chemical plant"),
        tr_later(
            "Several predictors: air flow and water temperature matter, and acid adds little."
        ),
        tr_later("K. A. Brownlee (1965). Public domain; from the statsmodels package."),
        "Air",
        "Loss",
        ("b0 + b1*Air", "b0 + b1*Air + b2*Water", "b0 + b1*Air + b2*Water + b3*Acid"),
        predictors=("Water", "Acid"),
    ),
    Example(
        "cooling",
        tr_later("Cooling tea (simulated)"),
        tr_later("Decay towards room temperature needs an offset, and the fit finds the room's."),
        tr_later("Simulated: 21 + 64 exp(-t/18), with normal noise of 0.5 °C."),
        "Time (min)",
        "Temperature (°C)",
        ("line", "exponential", "exponential with offset"),
    ),
    Example(
        "pendulum",
        tr_later("Pendulum lab (simulated)"),
        tr_later("Three trials at each length, with error bars, give g and its uncertainty."),
        tr_later("Simulated: g = 9.81 m/s², with normal noise of 0.02 s."),
        "L (m)",
        "T (s)",
        ("T = 2*pi*sqrt(L/g)", "power", "line"),
        sigma="Uncertainty (s)",
    ),
    Example(
        "enzyme",
        tr_later("Enzyme, control and treated (simulated)"),
        tr_later(
            "Two groups share a top rate, but the treated one needs more substrate to reach it."
        ),
        tr_later("Simulated: Vmax = 100, Km = 2 (control) or 6 (treated), with normal noise of 3."),
        "Substrate (mM)",
        "Rate (µM/min)",
        ("michaelis-menten", "saturating exponential"),
        group="Group",
    ),
    Example(
        "resistor",
        tr_later("Resistor, with errors in both (simulated)"),
        tr_later(
            "Both meters are uncertain. Ignoring the error in x would make the slope look too sure."
        ),
        tr_later("Simulated: V = 0.47 I, with normal noise in both of the sizes that are stated."),
        "Current (mA)",
        "Voltage (V)",
        ("line", "proportional"),
        sigma="Voltage uncertainty (V)",
        sigma_x="Current uncertainty (mA)",
    ),
    Example(
        "dose-response",
        tr_later("Three compounds, dose and response (simulated)"),
        tr_later(
            "Compound C stops short of its plateau, so its EC50 needs the plateaus of the others."
        ),
        tr_later(
            "Simulated in triplicate: plateaus of 5 and 100, a Hill slope of 1, and an EC50 of 20, "
            "150 or 4,000 nM, with normal noise of 4."
        ),
        "Dose (nM)",
        "Response (%)",
        ("dose-response",),
        group="Compound",
        shared=("start", "end"),
        log_x=True,
    ),
)
EXAMPLES = {example.name: example for example in _EXAMPLES}


def translated_words() -> dict[str, str]:
    """The headings and labels in the files that are words, each with its translation."""
    with language(ENGLISH):
        english = _words()
    return dict(zip(english, _words(), strict=True))


def _words() -> tuple[str, ...]:
    return (
        tr_in("in an example's table", "Time (min)"),
        tr_in("in an example's table", "Temperature (°C)"),
        tr_in("in an example's table", "Compound"),
        tr_in("in an example's table", "Dose (nM)"),
        tr_in("in an example's table", "Response (%)"),
        tr_in("in an example's table", "Substrate (mM)"),
        tr_in("in an example's table", "Rate (µM/min)"),
        tr_in("in an example's table", "Group"),
        tr_in("in an example's table", "Income (francs)"),
        tr_in("in an example's table", "Food (francs)"),
        tr_in("in an example's table", "Weight (kg)"),
        tr_in("in an example's table", "Height (cm)"),
        tr_in("in an example's table", "Month"),
        tr_in("in an example's table", "Trial"),
        tr_in("in an example's table", "Uncertainty (s)"),
        tr_in("in an example's table", "State"),
        tr_in("in an example's table", "Poverty (%)"),
        tr_in("in an example's table", "Murders (per 100,000)"),
        tr_in("in an example's table", "Current (mA)"),
        tr_in("in an example's table", "Current uncertainty (mA)"),
        tr_in("in an example's table", "Voltage (V)"),
        tr_in("in an example's table", "Voltage uncertainty (V)"),
        tr_in("in an example's table", "Air"),
        tr_in("in an example's table", "Water"),
        tr_in("in an example's table", "Acid"),
        tr_in("in an example's table", "Loss"),
        tr_in("in an example's table", "Year"),
        tr_in("in an example's table", "GDP (billion 2005 US$)"),
        tr_in("in an example's table", "control"),
        tr_in("in an example's table", "treated"),
    )


def load_example(name: str) -> Table:
    """Read one of the example data sets.

    Parameters
    ----------
    name
        A key of `EXAMPLES`, such as `"pendulum"`.

    Returns
    -------
    Table
        A fresh copy, with English headings. An unknown name raises `ReadError`.

    Examples
    --------
    >>> load_example("four-points").frame["y"].tolist()
    [6.0, 5.0, 7.0, 10.0]
    """
    if name not in EXAMPLES:
        said = tr_later("There is no example '{name}'. Choose from: {names}.")
        raise ReadError(tr(said, name=name, names=joined(EXAMPLES)))
    return parse_table(files(__name__).joinpath(f"{name}.csv").read_text("utf-8"))
