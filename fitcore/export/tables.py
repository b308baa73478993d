"""Tables as CSV with every digit, in which a spreadsheet finds no formula to run."""

import codecs
import io
import re
from collections.abc import Mapping

import pandas as pd

from fitcore.comparison import Comparison
from fitcore.data.points import date_text
from fitcore.diagnostics import limits, parameter_table
from fitcore.diagnostics.tables import point_columns
from fitcore.export.equations import equation_text
from fitcore.lab import Analysis, Contrasts
from fitcore.text import tr

# Where a cell may begin, whichever separator the spreadsheet splits at.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-+=@－＋＝＠])|^(?=[\t\r])""")


def as_text(text: str) -> str:
    """Text that a spreadsheet shows and does not run: `=1+1` becomes `'=1+1`."""
    return _FORMULA_START.sub(r"\1'", text)


def to_csv(table: pd.DataFrame) -> bytes:
    """Write a table as CSV, with every digit and with no text that a spreadsheet would run.

    Parameters
    ----------
    table
        Its columns are written, and its index is not.

    Returns
    -------
    bytes
        UTF-8, with the byte-order mark by which Excel recognises it.
    """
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
    """List each group's parameters and then its derived results, with their 95% limits.

    Parameters
    ----------
    analysis
        What `fitcore.lab.analyse` gathered.

    Returns
    -------
    pandas.DataFrame
        The columns of `diagnostics.parameter_table`, with `unit`, `formula` and any `group`.
    """
    tables = {}
    for group, fit in analysis.fits.items():
        own = analysis.parameters[group]
        units = {quantity.formula: quantity.unit for quantity in own}
        table = parameter_table(fit).reset_index()
        table.insert(3, "unit", table["parameter"].map(units))
        more = [
            {"parameter": q.name, "estimate": q.value, "stderr": q.error, "unit": q.unit}
            | {"note": q.note, "formula": q.formula}
            | dict(zip(("lower", "upper"), limits(fit, q), strict=True))
            for q in (*(q for q in own if not q.formula), *analysis.derived[group])
        ]
        tables[group] = pd.concat([table.assign(formula=""), pd.DataFrame(more)])
    return _stacked(tables)


def point_rows(analysis: Analysis) -> tuple[pd.DataFrame, dict[str, str]]:
    """Every point under ids that no header can clash with, and the headers by id.

    The predictors are `x1`, `x2` and so on.
    """
    tables = {}
    for group, fit in analysis.fits.items():
        x = {f"x{place}": values for place, values in enumerate(fit.points.x.values(), 1)}
        tables[group] = pd.DataFrame({"row": fit.points.rows + 1, **x, **point_columns(fit)})
    own, y = analysis.first.points, {analysis.y[group] for group in analysis.fits}
    headers = {"y": y.pop() if len(y) == 1 else "y"}
    for place, name in enumerate(own.x, 1):
        header = analysis.x if place == 1 else name
        if (origin := own.date_origins.get(name)) is not None:
            header = tr("{header} (days since {origin})", header=header, origin=date_text(origin))
        headers[f"x{place}"] = header
    return _stacked(tables), headers


def points(analysis: Analysis) -> pd.DataFrame:
    """Each fitted point and its residual. `row` counts from 1, and dates are days."""
    table, headers = point_rows(analysis)
    return table.rename(columns=headers)


def comparisons(by_group: Mapping[str, Comparison]) -> pd.DataFrame:
    """Each model's scores, best first, and its equation with every digit."""
    tables = {}
    for group, comparison in by_group.items():
        table = comparison.table.reset_index()
        equations = {name: equation_text(fit) for name, fit in comparison.fits.items()}
        tables[group] = table.assign(equation=table["model"].map(equations).astype(object))
    return _stacked(tables)


def group_test(analysis: Analysis) -> pd.DataFrame:
    """The sums of squares (or deviances) behind the F test, or no rows if there is none."""
    test, rows = analysis.test, []
    if test is not None:
        simpler = tr("Shared parameters") if test.sharing else tr("One shared curve")
        rows = [
            (simpler, test.shared.dof, test.sums[0], None, None),
            (tr("Separate curves"), test.shared.dof - test.dof[0], test.sums[1], test.f, test.p),
        ]
    return pd.DataFrame(rows, columns=["curves", "dof", "sum_of_squares", "f", "p"])


def group_contrasts(contrasts: Contrasts) -> pd.DataFrame:
    """Each difference or ratio between groups, with its 95% limits."""
    rows = [
        (group, contrasts.reference, q.formula, q.value, q.error, q.unit, lower, upper)
        for group, estimates in contrasts.found.items()
        for q, lower, upper in estimates
    ]
    names = ["group", "reference", "parameter", contrasts.kind, "stderr", "unit", "lower", "upper"]
    return pd.DataFrame(rows, columns=names)
