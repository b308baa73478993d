"""The tables with their numbers rounded for reading, and all of them as one plain text."""

import math

import pandas as pd

from fitcore.diagnostics.labels import format_score
from fitcore.diagnostics.results import lab_results
from fitcore.diagnostics.scores import scores
from fitcore.diagnostics.tables import anova_table, headings, parameter_table
from fitcore.fitting.result import Fit
from fitcore.text.rounding import format_number, format_p
from fitcore.text.translation import tr


def format_near(value: float, error: float) -> str:
    """Four digits, or as many more as it takes to show a tenth of the error."""
    ratio = abs(value / error) if error else math.nan
    return format_number(value, min(int(math.log10(ratio)) + 3, 15) if 100 < ratio < 1e99 else 4)


def readable_parameters(fit: Fit, level: float = 0.95) -> pd.DataFrame:
    """`parameter_table` as text, under headings for people."""
    table = parameter_table(fit, level)
    table.loc[table["t"].isna(), ["stderr", "lower", "upper"]] = math.nan
    errors, words = table["stderr"], headings()

    def near(column: str) -> list[str]:
        return list(map(format_near, table[column], errors))

    shown = {
        words["estimate"]: near("estimate"),
        words["stderr"]: errors.map(format_number),
        "z" if fit.as_fitted.known_scale else "t": table["t"].map(format_number),
        words["p"]: table["p"].map(format_p),
        tr("Lower {level:g}%", level=level * 100): near("lower"),
        tr("Upper {level:g}%", level=level * 100): near("upper"),
    }
    if any(table["note"]):
        shown[words["note"]] = table["note"]
    return pd.DataFrame(shown, table.index).rename_axis(words["parameter"])


def readable_anova(fit: Fit) -> pd.DataFrame:
    """`anova_table` as text, under headings for people."""
    table = anova_table(fit)
    shown = table.map(format_number).assign(p=table["p"].map(format_p))
    shown.loc[["Residual", "Total"], ["f", "p"]] = ""
    sources = {"Model": tr("Model"), "Residual": tr("Residual"), "Total": tr("Total")}
    return shown.rename(index=sources, columns=headings()).rename_axis(headings()["source"])


def summary(fit: Fit) -> str:
    """All that R's `summary(lm)` and statsmodels' summary report, with the notes and findings."""
    statistics = [
        f"{score.label:<24}{format_score(score.key, score.value):>12}  {score.note}".rstrip()
        for score in scores(fit)
    ]
    sections = [
        [tr("Model: {formula}", formula=fit.formula), fit.equation, *filter(None, [fit.method])],
        [str(result) for result in lab_results(fit)],
        [_plain(readable_parameters(fit))],
        statistics,
        [tr("Analysis of variance (ANOVA)"), _plain(readable_anova(fit))],
        [
            *(tr("Note: {text}", text=note) for note in fit.notes),
            *(tr("Warning: {text}", text=each) for each in fit.findings),
        ],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _plain(table: pd.DataFrame) -> str:
    widths = {name: max(len(str(name)), *map(len, column)) + 1 for name, column in table.items()}
    text = table.reset_index().to_string(index=False, col_space=widths)
    return "\n".join(line.rstrip() for line in text.splitlines())
