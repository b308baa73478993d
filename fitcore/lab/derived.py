"""Results with their units: the parameters, and quantities worked out from them."""

import math
from dataclasses import replace

import pandas as pd

from fitcore.diagnostics.results import Quantity, lab_results, line_parts, worked_out
from fitcore.fitting.result import Fit
from fitcore.formula import names, parse, substitute, symbol, symbol_for
from fitcore.lab.breaks import break_formulas
from fitcore.lab.dimensions import Dimensions
from fitcore.lab.peaks import measure_peaks
from fitcore.lab.units import Powers, header_unit, product
from fitcore.text import FormulaError, joined, sentences, tr, tr_in, tr_later

_PERIOD = {tr_later("period"): "2*pi/abs(w)", tr_later("frequency"): "abs(w)/(2*pi)"}
_VERTEX = {tr_later("turning point x"): "-b/(2*a)", tr_later("turning point y"): "c - b^2/(4*a)"}
_USUAL = {
    "line": {tr_later("x-intercept"): "-b/a"},
    "quadratic": _VERTEX,
    "michaelis-menten": {tr_later("initial slope"): "Vmax/Km"},
    "logistic": {tr_later("steepest slope"): "L*k/4"},
    "gompertz": {tr_later("steepest slope"): "L*k/exp(1)"},
    "sine": _PERIOD,
    "damped sine": _PERIOD,
}
# Each model's rates, with the sign that makes them a rate of growth.
_RATES = {
    "exponential": {"b": 1},
    "exponential with offset": {"b": 1},
    "double exponential": {"b": 1, "d": 1},
    "saturating exponential": {"b": -1},
    "damped sine": {"k": -1},
    "plateau then decay": {"k": -1},
}
# A header with no unit stands for its own, after this mark, so that a slope can be "per" it.
_NO_UNIT = "\1"


def _usual_formulas(fit: Fit) -> dict[str, str]:
    """What people work out from this model: a formula for each name."""
    model = fit.model.entry.name if fit.model.entry else ""
    found = {tr(name): formula for name, formula in _USUAL.get(model, {}).items()}
    found |= break_formulas(fit)
    rates = _RATES.get(model, {})
    for name, sign in rates.items():
        minus = "-" if fit.params[name] < 0 else ""
        kind = tr("doubling time") if sign * fit.params[name] > 0 else tr("half-life")
        for label, top in (kind, "ln(2)"), (tr("time constant"), "1"):
            which = tr("{result} of {rate}", result=label, rate=name) if len(rates) > 1 else label
            found[which] = f"{minus}{top}/{name}"
    return found


def parameter_results(fit: Fit, x: str | None = None, y: str = "y") -> list[Quantity]:
    """Each parameter with its standard error and its unit.

    Parameters
    ----------
    fit
        Any fit.
    x, y
        The headers of the columns, from which the units are taken. By default, `x` is the name
        of the fit's first predictor.

    Returns
    -------
    list of Quantity
        A straight line's slope and intercept come first, under those names.

    Examples
    --------
    >>> fit = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])
    >>> print(*parameter_results(fit, "t (s)", "d (m)"), sep="; ")
    slope = 1.40 ± 0.65 m/s; intercept = 3.5 ± 1.8 m
    """
    dimensions = _dimensions(fit, x, y)
    return [_with_unit(result, dimensions) for result in lab_results(fit)]


def derive(fit: Fit, formula: str, x: str | None = None, y: str = "y") -> Quantity:
    """A formula of the parameters, with its error to first order through their covariance.

    Parameters
    ----------
    fit, x, y
        As for `parameter_results`.
    formula
        Such as `"g = 4*pi^2/a"`. For a line it may also use `slope` and `intercept`.

    Returns
    -------
    Quantity
        It has `value`, `error` and `unit`, and prints rounded.

    Examples
    --------
    >>> fit = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])
    >>> print(derive(fit, "pace = 1/slope", "t (s)", "d (m)"))
    pace = 0.71 ± 0.33 s/m
    """
    known = line_parts(fit.model) | {name: symbol(name) for name in fit.params}
    parsed = parse(formula, known, closed=True)
    if unknown := [name for name in names(parsed.tree) if name not in known]:
        raise FormulaError(
            tr(
                "{name} is not a parameter of {formula}. Use {known} and numbers.",
                name=unknown[0],
                formula=fit.formula,
                known=joined(known),
            )
        )
    if not parsed.tree.names:
        raise FormulaError(
            tr("The formula uses no parameter. Use {known} in it.", known=joined(known))
        )
    tree = substitute(parsed.tree, known)
    result = worked_out(fit, parsed.left or parsed.right, tree)
    if not math.isfinite(result.value):
        note = tr("The formula has no value at the fitted parameters.")
        result = replace(result, value=math.nan, error=math.nan, note=note)
    note = sentences(*map(str, parsed.notes), result.note)
    return _with_unit(replace(result, formula=parsed.right, note=note), _dimensions(fit, x, y))


def derive_usual(fit: Fit, x: str | None = None, y: str = "y") -> list[Quantity]:
    """What people work out from this model, such as a half-life, a break or a peak's area."""
    usual = _usual_formulas(fit)
    found = [replace(derive(fit, formula, x, y), name=name) for name, formula in usual.items()]
    measured = _peak_results(fit, x, y)
    for number, measures in enumerate(measured, 1):
        for own in measures:
            name = (
                tr("peak {number} {measure}", number=number, measure=own.name)
                if len(measured) > 1
                else tr("peak {measure}", measure=own.name)
            )
            found.append(replace(own, name=name))
    return found


def peak_table(fit: Fit, x: str | None = None, y: str = "y") -> pd.DataFrame:
    """Each peak's centre, height, FWHM and area, as text with their errors and units.

    Parameters
    ----------
    fit
        A fit of a catalogue model, or of a typed formula.
    x, y
        The headers of the columns, from which the units are taken.

    Returns
    -------
    DataFrame
        A row for each peak, in order of place; empty if no term of the formula is a peak.

    Examples
    --------
    >>> peak_table(fc.fit("3 gaussians", x, y), "Wavelength (nm)", "Counts")  # doctest: +SKIP
    """
    rows = [[own.text for own in measures] for measures in _peak_results(fit, x, y)]
    index = [tr("Peak {number}", number=number) for number in range(1, len(rows) + 1)]
    return pd.DataFrame(rows, index, [tr("Centre"), tr("Height"), tr("FWHM"), tr("Area")])


def _peak_results(fit: Fit, x: str | None, y: str) -> list[list[Quantity]]:
    if not (measured := measure_peaks(fit)):
        return []
    dimensions = _dimensions(fit, x, y)
    return [[replace(_with_unit(own, dimensions), tree=None) for own in peak] for peak in measured]


def _with_unit(result: Quantity, dimensions: Dimensions) -> Quantity:
    powers = (result.tree and dimensions.powers(result.tree)) or {}
    bare = {name: power for name, power in powers.items() if name.startswith(_NO_UNIT)}
    units = {name: power for name, power in powers.items() if name not in bare}
    unit = _per(units, bare) if bare else product(units)
    return replace(result, unit=unit)


def _per(units: Powers, bare: Powers) -> str:
    """Where a header has no unit, only a slope's can be put into words."""
    if len(units) != 1 or len(bare) != 1:
        return ""
    ((unit, power),), ((header, own),) = units.items(), bare.items()
    if abs(own) != 1 or power != -own:
        return ""
    return (
        tr("per {unit}", unit=unit)
        if own > 0
        else tr("{unit} per unit of {header}", unit=unit, header=symbol_for(header[1:]))
    )


def _dimensions(fit: Fit, x: str | None, y: str) -> Dimensions:
    def unit(header: str) -> str:
        return header_unit(header) or _NO_UNIT + header

    first = next(iter(fit.points.x))
    dimensions = Dimensions(
        {
            name: tr_in("unit", "day")
            if own in fit.points.date_origins
            else unit((own == first and x) or own)
            for name, own in fit.model.predictors.items()
        }
    )
    dimensions.require(fit.model.tree, unit(y))
    return dimensions
