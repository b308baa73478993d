"""One HTML file that needs nothing else: no script, no font and no picture from elsewhere."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from fitcore.comparison import Comparison
from fitcore.diagnostics import headings
from fitcore.export import tables
from fitcore.export.markup import TEMPLATES
from fitcore.lab import Analysis, Contrasts
from fitcore.text import current_language, tr
from fitcore.text.rounding import format_number, format_p

MAX_LISTED = 200
_UNLISTED = ("square", "leverage", "standardised", "studentised", "cooks_distance")


def html_report(
    analysis: Analysis,
    title: str,
    *,
    figure: str = "",
    about: Sequence[str] = (),
    comparisons: Mapping[str, Comparison] | None = None,
    contrasts: Contrasts | None = None,
) -> str:
    """Write a report of the results, every doubt about them, the method and the points.

    Parameters
    ----------
    analysis
        What `fitcore.lab.analyse` gathered.
    title
        The report's heading.
    figure
        A picture's `data:` address.
    about
        Sentences on where the data come from.
    comparisons
        Comparisons of models, by group. The key is empty if there are no groups.
    contrasts
        Differences or ratios between the groups, from `fitcore.lab.contrast_groups`.

    Returns
    -------
    str
        The HTML, to be saved as UTF-8.

    Examples
    --------
    >>> import fitcore as fc
    >>> from fitcore import lab
    >>> fit = fc.fit("line", [1, 2, 3, 4], [6, 5, 7, 10])
    >>> "<h1>Springs</h1>" in html_report(lab.analyse(fit), "Springs")
    True
    """
    results = analysis.side_by_side()
    count = sum(fit.n for fit in analysis.fits.values())
    wide = len(results.columns) > 4
    return TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        title=title,
        language=current_language().replace("_", "-"),
        figure=figure,
        results=results.T.rename_axis(tr("Group")) if wide else results.rename_axis(tr("Quantity")),
        doubts=[*analysis.problems, *analysis.doubts()],
        group_test=_group_test(analysis),
        method=[*about, *analysis.method(), *analysis.remarks()],
        comparisons=comparisons or {},
        contrasts=contrasts,
        count=f"{count:,}",
        points=_points(analysis) if count <= MAX_LISTED else None,
    )


def _group_test(analysis: Analysis) -> pd.DataFrame:
    table = tables.group_test(analysis).set_index("curves").rename_axis(tr("Curves")).astype(float)
    shown = table.map(format_number).assign(p=table["p"].map(format_p))
    shown.loc[shown.index[:1], ["f", "p"]] = ""
    least_squares = analysis.first.options.scatter == "even"
    return shown.rename(
        columns=headings() | ({} if least_squares else {"sum_of_squares": tr("Deviance")})
    )


def _points(analysis: Analysis) -> pd.DataFrame:
    table, headers = tables.point_rows(analysis)
    shown = {}
    for key, values in table.drop(columns=list(_UNLISTED)).items():
        digits = _digits(values) if key in (*headers, "fitted") else 4
        shown[key] = [format_number(v, digits) if isinstance(v, float) else v for v in values]
    return pd.DataFrame(shown).rename(columns=headings() | headers)


def _digits(values: "pd.Series[float]") -> int:
    """Six digits, and more where large values lie close together."""
    spread = values.max() - values.min()
    return min(6 + int(math.log10(max(values.abs().max() / spread, 1))), 16) if spread else 6
