"""Tables as CSV with every digit, in which a spreadsheet finds no formula to run."""

import codecs
import io
import re
from collections.abc import Mapping

import pandas as pd

from fitcore.comparison import Comparison
from fitcore.data.points import date_text
from fitcore.diagnostics import parameter_table, point_table
from fitcore.export.equations import equation_text
from fitcore.fitting.result import Fit
from fitcore.lab import Analysis

# Where a cell may begin, whichever separator the spreadsheet splits at.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-+=@－＋＝＠])|^(?=[\t\r])""")


def as_text(text: str) -> str:
    """Text that a spreadsheet shows and does not run: `=1+1` becomes `'=1+1`."""
    return _FORMULA_START.sub(r"\1'", text)


def to_csv(table: pd.DataFrame) -> bytes:
    """The columns, without the index. The byte-order mark tells Excel that it is UTF-8."""
    import pyarrow as pa  # Its writer is many times faster than pandas'.
    from pyarrow import csv

    columns = []
    for _, column in table.items():
        if column.dtype.kind == "O":
            codes, texts = pd.factorize(column)
            safe = pa.array([as_text(str(text)) for text in texts], pa.string())
            columns.append(safe.take(pa.array(codes, mask=codes < 0)))
        else:
            columns.append(pa.array(column))
    file = io.BytesIO()
    csv.write_csv(pa.table(columns, names=[as_text(str(name)) for name in table.columns]), file)
    return codecs.BOM_UTF8 + file.getvalue()


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    table = pd.concat(tables.values(), ignore_index=True)
    if any(tables):
        groups = pd.Index(tables).repeat([len(part) for part in tables.values()])
        table.insert(0, "group", groups, allow_duplicates=True)
    return table


def parameters(analysis: Analysis) -> pd.DataFrame:
    """Each group's parameters with their 95% limits, then its derived results."""
    tables = {}
    for group, fit in analysis.fits.items():
        own = analysis.parameters[group]
        units = {quantity.formula: quantity.unit for quantity in own}
        table = parameter_table(fit).reset_index()
        table.insert(3, "unit", table["parameter"].map(units))
        more = [
            {"parameter": q.name, "estimate": q.value, "stderr": q.error, "unit": q.unit}
            | {"note": q.note, "formula": q.formula}
            for q in (*(q for q in own if not q.formula), *analysis.derived[group])
        ]
        tables[group] = pd.concat([table.assign(formula=""), pd.DataFrame(more)])
    return _stacked(tables)


def points(analysis: Analysis) -> pd.DataFrame:
    """Each fitted point and its residual. `row` counts from 1, and dates are days."""
    headers = {analysis.y[group] for group in analysis.fits}
    y = headers.pop() if len(headers) == 1 else "y"
    table = _stacked({group: _numbered(fit) for group, fit in analysis.fits.items()})
    names, fit = list(table.columns), analysis.first
    start = 1 + any(analysis.fits)
    for place, name in enumerate(fit.points.x):
        header, origin = name if place else analysis.x, fit.points.date_origins.get(name)
        since = "" if origin is None else f" (days since {date_text(origin)})"
        names[start + place] = header + since
    names[start - 1] = "row"
    names[names.index("y", start + len(fit.points.x))] = y
    return table.set_axis(names, axis="columns")


def _numbered(fit: Fit) -> pd.DataFrame:
    table = point_table(fit)
    table.insert(0, None, table.index + 1)
    return table


def comparisons(by_group: Mapping[str, Comparison]) -> pd.DataFrame:
    """Each model's scores, best first, and its equation with every digit."""
    tables = {}
    for group, comparison in by_group.items():
        table = comparison.table.reset_index()
        equations = {name: equation_text(fit) for name, fit in comparison.fits.items()}
        tables[group] = table.assign(equation=table["model"].map(equations).astype(object))
    return _stacked(tables)


def group_test(analysis: Analysis) -> pd.DataFrame:
    """The sums of squares behind the F test, or no rows if there is none."""
    test, rows = analysis.test, []
    if test is not None:
        apart = sum(fit.chi2 for fit in test.fits.values())
        rows = [
            ("One shared curve", test.shared.dof, test.shared.chi2, None, None),
            ("Separate curves", test.dof[1], apart, test.f, test.p),
        ]
    return pd.DataFrame(rows, columns=["curves", "dof", "sum_of_squares", "f", "p"])
