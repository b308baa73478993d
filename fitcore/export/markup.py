"""The templates, whose HTML escapes all that is put into it, and the tables that they show."""

import itertools
from collections.abc import Sequence

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fitcore.comparison import SCORES, Comparison, titles
from fitcore.diagnostics import format_score, readable_parameters
from fitcore.diagnostics.scores import scores
from fitcore.fitting.result import Fit
from fitcore.formula import Node, equation_html
from fitcore.text import joined, sentences, tr, tr_in
from fitcore.text.tables import html_table

_MAIN_SCORES = (
    "n",
    "dof",
    "sse",
    "deviance",
    "chi2",
    "reduced_chi2",
    "residual_stderr",
    "r2",
    "aicc",
)


def _table(table: pd.DataFrame, alt: str) -> Markup:
    return Markup(html_table(table, alt, "short" if len(table) < 16 else ""))


def _equation(tree: Node, fit: Fit) -> Markup:
    return Markup(equation_html(fit.model.response, tree))


def _main_scores(fit: Fit) -> str:
    found = scores(fit, _MAIN_SCORES)
    said = (f"{score.label} {format_score(score.key, score.value)}" for score in found)
    listing = tr("{scores}.", scores=tr_in("between the scores of a fit", "; ").join(said))
    notes = (tr("{name}: {text}", name=own.label, text=own.note) for own in found if own.note)
    return sentences(listing, *notes)


def _ranked_scores(comparison: Comparison) -> list[str]:
    error = "cv_mae" if "cv_mae" in comparison.scores else "cv_rmse"
    return ["parameters", "sse", "r2", "aicc", error]


def _ranking(comparison: Comparison) -> pd.DataFrame:
    table, named = (
        comparison.table.drop(index=list(comparison.errors)),
        titles(comparison.candidates),
    )
    shown = {
        SCORES[key].label: [format_score(key, value) for value in table[key]]
        for key in _ranked_scores(comparison)
    }
    shown[tr("Support")] = [
        format_score("weight", comparison.support[name]) for name in table.index
    ]
    return pd.DataFrame(shown, table.index.map(named).rename(tr("Model")))


def explain_dashes(comparison: Comparison, keys: Sequence[str]) -> list[str]:
    """A sentence for each reason that some model lacks one of these scores."""
    labels: dict[str, dict[str, None]] = {}
    for key, name in itertools.product(keys, comparison.fits):
        if pd.isna(comparison.table[key][name]):
            labels.setdefault(comparison.why_undefined(name, key), {})[SCORES[key].label] = None
    return [
        tr("A dash under {labels}: {why}", labels=joined(own), why=why)
        for why, own in labels.items()
    ]


def _ranking_notes(comparison: Comparison) -> list[str]:
    """Why each dash is one, and why a model is missing."""
    failed = (
        tr("{name} cannot be fitted. {error}", name=name, error=error)
        for name, error in comparison.errors.items()
    )
    return [*explain_dashes(comparison, _ranked_scores(comparison)), *failed]


TEMPLATES = Environment(
    loader=PackageLoader("fitcore.export"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.globals.update(tr=tr, sentences=sentences)
TEMPLATES.filters.update(
    literal=repr,
    table=_table,
    equation=_equation,
    parameters=readable_parameters,
    main_scores=_main_scores,
    ranking=_ranking,
    ranking_notes=_ranking_notes,
)
