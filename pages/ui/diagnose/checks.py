"""The reasons for doubt, each with its next step, and the checks that found nothing."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from fitcore import lab
from fitcore.diagnostics import Check
from fitcore.text import tr
from pages.ui.components.remedy import offer_remedy
from pages.ui.components.text import markdown
from pages.ui.diagnose import selection
from pages.ui.diagnose.layout import titled
from pages.ui.session.series import Series

FEW_POINTS = 20
MARKS = {"ok": ":green[:material/check_circle:]", "unknown": ":gray[:material/help:]"}


def show_doubts(analysis: lab.Analysis, series: Series) -> None:
    by_text = {check.text: check for check in analysis.checks[""]}
    for number, doubt in enumerate(analysis.doubts()):
        check = by_text.get(doubt)
        with st.container(key=f"diagnose-doubt-{number}", gap="xsmall"):
            text = titled(check.title, markdown(doubt)) if check else markdown(doubt)
            st.markdown(f":orange[:material/warning:] {text}")
            if check:
                offer_remedy([check])
            if check and check.rows:
                _offer_leaving(check.rows, series)


def _offer_leaving(rows: tuple[int, ...], series: Series) -> None:
    label = tr("See the fit without it") if len(rows) == 1 else tr("See the fit without them")
    ids = series.ids[np.searchsorted(series.rows, rows[: selection.MAX_SELECTED])].tolist()
    st.button(
        label if len(ids) == len(rows) else tr("See the fit without the worst"),
        on_click=selection.select,
        args=(series, ids),
    )


def show_passed(checks: Sequence[Check], count: int) -> None:
    # The result's caption has what the error bars say.
    calm = [c for c in checks if c.status != "flagged" and c.kind != "error bars"]
    if not calm:
        return
    st.subheader(tr("Other checks") if len(calm) < 4 else tr("Checks"), anchor=False)
    # One reason for them all is said once. Otherwise a check that could not be made is named.
    alike = len({(check.status, check.text) for check in calm}) == 1
    lines = [
        f"{MARKS[check.status]} {markdown(check.text if alike or check.status == 'ok' else check)}"
        for check in calm
    ]
    with st.container(key="diagnose-checks", gap="xsmall"):
        st.markdown("  \n".join(dict.fromkeys(lines)))
        if count < FEW_POINTS and any(check.status == "ok" for check in calm):
            st.caption(tr("With {count} points, only a gross fault would show.", count=count))
