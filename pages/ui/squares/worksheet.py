"""Download worksheet: the board on the visitor's points, as one file that needs no server."""

import streamlit as st

from fitcore import FitError
from fitcore.text import tr
from pages.ui.components.text import markdown
from pages.ui.platform.mount import to_json
from pages.ui.platform.standalone import standalone_page
from pages.ui.session.series import current_series
from pages.ui.squares.board_state import line_board
from pages.ui.squares.handout import handout

MAX_QUESTION = 300


def worksheet(*, with_answer: bool, question: str) -> str:
    """The worksheet's HTML. Raises `FitError` if there are no points, or too many."""
    board = handout(line_board(current_series()), with_answer=with_answer, question=question)
    return standalone_page("worksheet", to_json(board))


def worksheet_form() -> None:
    """The question, the choice about the best fit, and the button."""
    st.space("xsmall")
    question = st.text_input(
        tr("Question for the worksheet"),
        max_chars=MAX_QUESTION,
        placeholder=tr("Which line makes the squares smallest?"),
        key="worksheet.question",
        live=True,  # Or a press on the button would download the question as it was.
    )
    with_answer = st.checkbox(tr("Students can reveal the best fit"), key="worksheet.answer")
    try:
        page = worksheet(with_answer=with_answer, question=question.strip())
    except FitError as error:
        st.caption(markdown(error))
        return
    st.download_button(
        tr("Download worksheet"),
        page,
        "least-squares-worksheet.html",
        "text/html",
        help=tr("The Squares board on your points, as one file that works with no network."),
        icon=":material/assignment:",
        on_click="ignore",
        width="stretch",
    )
