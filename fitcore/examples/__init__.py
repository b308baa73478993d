"""Data sets to start from, each with what it teaches and where it comes from."""

from dataclasses import dataclass
from importlib.resources import files

from fitcore.data.reading import Table, parse_table
from fitcore.text.errors import ReadError


@dataclass(frozen=True)
class Example:
    """A data set, with its suggested columns and models.

    `predictors` are those beyond `x`. `sigma` and `sigma_x` name the columns that hold the
    uncertainties of y and x, and `shared` the first model's parameters that the groups have in
    common. `log_x` suggests a logarithmic x axis.
    """

    name: str
    title: str
    teaches: str
    source: str
    x: str
    y: str
    models: tuple[str, ...]
    predictors: tuple[str, ...] = ()
    sigma: str | None = None
    group: str | None = None
    sigma_x: str | None = None
    shared: tuple[str, ...] = ()
    log_x: bool = False


_EXAMPLES = (
    Example(
        "ten-points",
        "Ten points",
        "More parameters always shrink the squares, but do not always predict better.",
        "Zhang Dan's least-squares tutorial (blog.fens.me/r-lsm-regression).",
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
        "Four points",
        "Small enough to work by hand: the best line is y = 1.4x + 3.5.",
        "Wikipedia's article on linear least squares.",
        "x",
        "y",
        ("line", "proportional", "quadratic"),
    ),
    Example(
        "heights-weights",
        "Heights and weights",
        "Swap x and y and the best line changes, because the squares are measured along y.",
        "A Chinese high-school textbook.",
        "Weight (kg)",
        "Height (cm)",
        ("line", "mean"),
    ),
    Example(
        "anscombe",
        "Anscombe's quartet",
        "Choose y1, y2 or y3 against x, or y4 against x4: one line and one R², four stories.",
        "Constructed by F. J. Anscombe (1973); from the vega_datasets package.",
        "x",
        "y1",
        ("line", "quadratic"),
    ),
    Example(
        "food-spending",
        "Income and food, Belgium 1857",
        "A real line, with scatter that widens as income grows.",
        "Ernst Engel's 235 households. Public domain; from the statsmodels package.",
        "Income (francs)",
        "Food (francs)",
        ("line", "power"),
    ),
    Example(
        "poverty-murder",
        "Poverty and murder, US states 2009",
        "One outlier, the District of Columbia, has the largest square by far: leave it out.",
        "US Statistical Abstract. Public domain; from the statsmodels package.",
        "Poverty (%)",
        "Murders (per 100,000)",
        ("line", "mean"),
    ),
    Example(
        "us-gdp",
        "US economic growth, 1959 to 2008",
        "Growth by a steady percentage bends away from a line, however high the line's R².",
        "Federal Reserve Bank of St. Louis, as yearly means. Public domain; from the "
        "statsmodels package.",
        "Year",
        "GDP (billion 2005 US$)",
        ("line", "exponential", "quadratic"),
    ),
    Example(
        "mauna-loa",
        "CO2 at Mauna Loa, 1990 to 2001",
        "A season on top of a trend: the line's residuals show the wave that it misses.",
        "C. D. Keeling and T. P. Whorf, as monthly means. Public domain; from the "
        "statsmodels package.",
        "Month",
        "CO2 (ppm)",
        ("line", "a*x + b + c*sin(2*pi*x/P + phi)"),
    ),
    Example(
        "stack-loss",
        "Ammonia lost by a chemical plant",
        "Several predictors: air flow and water temperature matter, and acid adds little.",
        "K. A. Brownlee (1965). Public domain; from the statsmodels package.",
        "Air",
        "Loss",
        ("b0 + b1*Air", "b0 + b1*Air + b2*Water", "b0 + b1*Air + b2*Water + b3*Acid"),
        predictors=("Water", "Acid"),
    ),
    Example(
        "cooling",
        "Cooling tea (simulated)",
        "Decay towards room temperature needs an offset, and the fit finds the room's.",
        "Simulated: 21 + 64 exp(-t/18), with normal noise of 0.5 °C.",
        "Time (min)",
        "Temperature (°C)",
        ("line", "exponential", "exponential with offset"),
    ),
    Example(
        "pendulum",
        "Pendulum lab (simulated)",
        "Three trials at each length, with error bars, give g and its uncertainty.",
        "Simulated: g = 9.81 m/s², with normal noise of 0.02 s.",
        "L (m)",
        "T (s)",
        ("T = 2*pi*sqrt(L/g)", "power", "line"),
        sigma="Uncertainty (s)",
    ),
    Example(
        "enzyme",
        "Enzyme, control and treated (simulated)",
        "Two groups share a top rate, but the treated one needs more substrate to reach it.",
        "Simulated: Vmax = 100, Km = 2 (control) or 6 (treated), with normal noise of 3.",
        "Substrate (mM)",
        "Rate (µM/min)",
        ("michaelis-menten", "saturating exponential"),
        group="Group",
    ),
    Example(
        "resistor",
        "Resistor, with errors in both (simulated)",
        "Both meters are uncertain. Ignoring the error in x would make the slope look too sure.",
        "Simulated: V = 0.47 I, with normal noise in both of the sizes that are stated.",
        "Current (mA)",
        "Voltage (V)",
        ("line", "proportional"),
        sigma="Voltage uncertainty (V)",
        sigma_x="Current uncertainty (mA)",
    ),
    Example(
        "dose-response",
        "Three compounds, dose and response (simulated)",
        "Compound C stops short of its plateau, so its EC50 needs the plateaus of the others.",
        "Simulated in triplicate: plateaus of 5 and 100, a Hill slope of 1, and an EC50 of 20, "
        "150 or 4,000 nM, with normal noise of 4.",
        "Dose (nM)",
        "Response (%)",
        ("dose-response",),
        group="Compound",
        shared=("start", "end"),
        log_x=True,
    ),
)
EXAMPLES = {example.name: example for example in _EXAMPLES}


def load_example(name: str) -> Table:
    """The example's table, fresh at each call."""
    if name not in EXAMPLES:
        raise ReadError(f"There is no example '{name}'. Choose from: {', '.join(EXAMPLES)}.")
    return parse_table(files(__name__).joinpath(f"{name}.csv").read_text("utf-8"))
