"""The checklist."""

import numpy as np
import streamlit as st

from fitcore.diagnostics import checklist
from pages.ui.components.text import markdown
from pages.ui.diagnose import selection
from pages.ui.session.subject import Subject

FEW_POINTS = 20
BADGES = {
    "ok": ":green-badge[:material/check: Not seen]",
    "flagged": ":orange-badge[:material/warning: Yes]",
    "unknown": ":gray-badge[:material/help: Cannot tell]",
}


def show_checklist(subject: Subject) -> None:
    series = subject.series
    st.subheader(
        "Checks",
        anchor=False,
        help="Four tests of the residuals. Together they raise a false alarm on about one sound "
        "sample in twenty.",
    )
    checks = subject.derive(checklist)
    reasons = {check.text for check in checks}
    shared = reasons.pop() if len(reasons) == 1 else ""
    with st.container(gap="xsmall", key="diagnose-checks"):
        for check in checks:
            text = "" if shared else markdown(check.text)
            st.markdown(f"**{check.title}?** {BADGES[check.status]} {text}")
            if check.rows:
                rows = check.rows[: selection.MOST]
                st.button(
                    "See the fit without "
                    + ("it" if len(rows) == 1 else "them" if rows == check.rows else "the worst"),
                    key=selection.BUTTON,
                    on_click=selection.examine,
                    args=(series, series.ids[np.searchsorted(series.rows, rows)].tolist()),
                )
    statuses = [check.status for check in checks]
    if shared:
        st.markdown(markdown(shared))
    elif statuses.count("flagged") > 1:
        st.caption("One fault can set off several checks. Mend the plainest, then look again.")
    elif "ok" in statuses and len(series) < FEW_POINTS:
        st.caption(f"With {len(series)} points, only a gross fault would show.")
