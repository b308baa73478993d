"""One HTML file that needs nothing else: no script, no font and no picture from elsewhere."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape

import pandas as pd

from fitcore.comparison import SCORES, Comparison
from fitcore.diagnostics import HEADINGS, format_score, readable_parameters, score_table
from fitcore.export import tables
from fitcore.export.equations import equation_html
from fitcore.fitting.result import Fit
from fitcore.lab import Analysis, GroupTest
from fitcore.text.rounding import format_number, format_p

MAX_LISTED = 200
_SCORES = ("n", "dof", "sse", "chi2", "reduced_chi2", "residual_stderr", "r2", "aicc")
_STYLE = """
@page { margin: 18mm; }
body { font: 11pt/1.45 Arial, Helvetica, sans-serif; color: #111; background: #fff;
  max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { font-size: 19pt; line-height: 1.2; margin: 0; }
h2 { font-size: 13pt; margin: 1.5em 0 0.4em; }
h3 { font-size: 11pt; margin: 1.2em 0 0.3em; }
h1, h2, h3 { break-after: avoid; }
p, ul { margin: 0.5em 0; }
img { display: block; max-width: 100%; max-height: 230mm; margin: 1em auto; }
table { border-collapse: collapse; margin: 0.7em 0; font-size: 10pt;
  font-variant-numeric: tabular-nums; border-block: 1.5px solid #111; }
thead { border-bottom: 1px solid #111; }
th, td { padding: 0.2em 0.7em; text-align: right; }
th:first-child { text-align: left; }
tbody th { font-weight: normal; }
tr, img, .short { break-inside: avoid; }
.table { overflow-x: auto; }
.aside { color: #444; font-size: 9.5pt; }
.doubt { border-left: 3px solid #b45309; padding-left: 0.7em; }
@media print { body { margin: 0; padding: 0; max-width: none; } .table { overflow: visible; }
  table { font-size: 9pt; } th, td { padding-inline: 0.5em; } }
"""


def html_report(
    analysis: Analysis,
    title: str,
    *,
    figure: str = "",
    about: Sequence[str] = (),
    comparisons: Mapping[str, Comparison] | None = None,
) -> str:
    """`figure` is a picture's `data:` address, `about` has sentences on where the data come from,
    and `comparisons` go by group."""
    fit, results = analysis.first, analysis.side_by_side()
    errors = "the given uncertainties" if fit.points.known_sigma else "the scatter of the points"
    parts = [
        f"<h1>{escape(title)}</h1>",
        f'<img src="{escape(figure)}" alt="The points and the fitted curve">' if figure else "",
        "<h2>Results</h2>",
        f"<p>Model: {equation_html(fit.model.response, fit.model.tree)}</p>",
        _table(results.T if len(results.columns) > 4 else results),
        f'<p class="aside">Each ± is one standard error, from {errors}.</p>',
        *(f'<p class="doubt">{escape(text)}</p>' for text in analysis.doubts()),
        _groups(analysis, analysis.test) if analysis.test else "",
        _section("Data and method", _list([*about, *analysis.remarks(), *analysis.problems])),
        _section("The fit in detail", "".join(_detail(*pair) for pair in analysis.fits.items())),
        *(_compared(*pair) for pair in (comparisons or {}).items()),
        _section("Points and residuals", _points(analysis)),
    ]
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<main>\n"
        + "\n".join(filter(None, parts))
        + "\n</main>\n</body>\n</html>\n"
    )


def _section(heading: str, body: str) -> str:
    return f"<h2>{heading}</h2>\n{body}" if body else ""


def _list(sentences: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in sentences)
    return f"<ul>{items}</ul>" if items else ""


def _table(table: pd.DataFrame) -> str:
    def cells(values: Iterable[object], tag: str) -> str:
        return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)

    head = cells([table.index.name or "", *table.columns], "th")
    rows = "\n".join(
        f"<tr>{cells(row[:1], 'th')}{cells(row[1:], 'td')}</tr>" for row in table.itertuples()
    )
    return (
        f'<div class="table{" short" * (len(table) < 16)}"><table><thead><tr>{head}</tr></thead>\n'
        f"<tbody>{rows}</tbody></table></div>"
    )


def _groups(analysis: Analysis, test: GroupTest) -> str:
    table = tables.group_test(analysis).set_index("curves").rename_axis("")
    shown = table.map(format_number).assign(p=table["p"].map(format_p))
    shown.loc[shown.index[0], ["f", "p"]] = ""
    shared = equation_html(test.shared.model.response, test.shared.rounded)
    return _section(
        "Do the groups differ?",
        f"<p>{escape(str(test))}</p>{_table(shown.rename(columns=HEADINGS))}"
        f'<p class="aside">The shared curve is {shared}. {escape(test.assumption)}</p>',
    )


def _detail(group: str, fit: Fit) -> str:
    scores = score_table(fit).filter(_SCORES, axis="index")
    listed = "; ".join(
        f"{label} {format_score(str(key), value)}{f' ({note})' if note else ''}"
        for key, label, value, note in scores[["label", "value", "note"]].itertuples()
    )
    return (
        f'<div class="short">{f"<h3>{escape(group)}</h3>" if group else ""}'
        f"<p>{equation_html(fit.model.response, fit.rounded)}</p>"
        f'{_table(readable_parameters(fit))}<p class="aside">{escape(listed)}.</p></div>'
    )


def _compared(group: str, comparison: Comparison) -> str:
    table = comparison.table.drop(index=list(comparison.errors)).rename_axis("Model")
    shown = {
        SCORES[key].label: [format_score(key, value) for value in table[key]]
        for key in ("parameters", "sse", "r2", "aicc", "cv_rmse")
    }
    failed = (f"{name} cannot be fitted. {error}" for name, error in comparison.errors.items())
    return _section(
        f"Models compared for {escape(group)}" if group else "Models compared",
        f"<p>{escape(str(comparison.verdict))}</p>"
        f"{_table(pd.DataFrame(shown, table.index))}{_list(failed)}",
    )


def _points(analysis: Analysis) -> str:
    count = sum(fit.n for fit in analysis.fits.values())
    if count > MAX_LISTED:
        return f"<p>The {count:,} points are too many to list. They can be exported as CSV.</p>"
    # The last five columns are the squares and the measures of influence.
    table = tables.points(analysis).iloc[:, :-5]
    first = 1 + any(analysis.fits)
    given = {*range(first, first + len(analysis.first.points.x)), len(table.columns) - 3}
    heads, cells = [], []
    for place, (name, values) in enumerate(table.items()):
        digits = _digits(values) if place in given or name == "fitted" else 4
        heads.append(name if place in given else str(name).capitalize())
        cells.append([format_number(v, digits) if isinstance(v, float) else v for v in values])
    return _table(pd.DataFrame(cells[1:], heads[1:], pd.Index(cells[0], name=heads[0])).T)


def _digits(values: "pd.Series[float]") -> int:
    """Six digits, and more where large values lie close together."""
    spread = values.max() - values.min()
    return min(6 + int(math.log10(max(values.abs().max() / spread, 1))), 16) if spread else 6
