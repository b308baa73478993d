"""The tables with their numbers rounded for reading, and all of them as one plain text."""

import math

import pandas as pd

from fitcore.diagnostics.labels import format_score
from fitcore.diagnostics.results import lab_results
from fitcore.diagnostics.scores import scores
from fitcore.diagnostics.tables import HEADINGS, anova_table, parameter_table
from fitcore.fitting.result import Fit
from fitcore.text.rounding import format_number, format_p


def format_near(value: float, error: float) -> str:
    """Four digits, or as many more as it takes to show a tenth of the error."""
    ratio = abs(value / error) if error else math.nan
    return format_number(value, min(int(math.log10(ratio)) + 3, 15) if 100 < ratio < 1e99 else 4)


def readable_parameters(fit: Fit, level: float = 0.95) -> pd.DataFrame:
    """`parameter_table` as text, under headings for people."""
    table = parameter_table(fit, level)
    table.loc[table["t"].isna(), ["stderr", "lower", "upper"]] = math.nan
    errors = table["stderr"]

    def near(column: str) -> list[str]:
        return list(map(format_near, table[column], errors))

    shown = {
        HEADINGS["estimate"]: near("estimate"),
        HEADINGS["stderr"]: errors.map(format_number),
        "z" if fit.as_fitted.known_scale else "t": table["t"].map(format_number),
        HEADINGS["p"]: table["p"].map(format_p),
        f"Lower {level * 100:g}%": near("lower"),
        f"Upper {level * 100:g}%": near("upper"),
    }
    if any(table["note"]):
        shown[HEADINGS["note"]] = table["note"]
    return pd.DataFrame(shown, table.index).rename_axis(HEADINGS["parameter"])


def readable_anova(fit: Fit) -> pd.DataFrame:
    """`anova_table` as text, under headings for people."""
    table = anova_table(fit)
    shown = table.map(format_number).assign(p=table["p"].map(format_p))
    shown.loc[["Residual", "Total"], ["f", "p"]] = ""
    return shown.rename(columns=HEADINGS).rename_axis(HEADINGS["source"])


def summary(fit: Fit) -> str:
    """All that R's `summary(lm)` and statsmodels' summary report, with the notes and findings."""
    statistics = [
        f"{score.label:<24}{format_score(score.key, score.value):>12}  {score.note}".rstrip()
        for score in scores(fit)
    ]
    sections = [
        [f"Model: {fit.formula}", fit.equation, *filter(None, [fit.method])],
        [str(result) for result in lab_results(fit)],
        [_plain(readable_parameters(fit))],
        statistics,
        ["Analysis of variance (ANOVA)", _plain(readable_anova(fit))],
        [f"Note: {note}" for note in fit.notes] + [f"Warning: {each}" for each in fit.findings],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _plain(table: pd.DataFrame) -> str:
    widths = {name: max(len(str(name)), *map(len, column)) + 1 for name, column in table.items()}
    text = table.reset_index().to_string(index=False, col_space=widths)
    return "\n".join(line.rstrip() for line in text.splitlines())
