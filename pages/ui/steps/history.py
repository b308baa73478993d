"""Where least squares comes from, and what it promises."""

import streamlit as st

from fitcore.text import tr
from pages.ui.steps.typesetting import heading


def show_history() -> None:
    with st.expander(tr("Where least squares comes from, and what it promises")):
        st.markdown(
            tr(
                "Adrien-Marie Legendre named the method of least squares and first published it in "
                "1805, in a book on the orbits of comets. Carl Friedrich Gauss published it in "
                "1809, tied it to the bell curve, and said that he had used it since 1795. They "
                "quarrelled over the credit for years."
            )
        )
        st.markdown(
            tr(
                "Gauss's fame began with Ceres. Giuseppe Piazzi found it on 1 January 1801 and "
                "followed it for six weeks before it was lost in the glare of the Sun. From that "
                "short, error-ridden arc Gauss, then 24, worked out an orbit, and at the end of "
                "the year astronomers found Ceres close to where he said."
            )
        )
        heading(
            tr("What the Gauss-Markov theorem promises."),
            tr(
                "Suppose that the model is right and is linear in its parameters, and that the "
                "errors average zero, have equal spread and are uncorrelated. Then, of all "
                "estimates that are right on average and are weighted sums of the y values, least "
                "squares varies least. No bell curve is needed. With unequal spreads, the same "
                "holds for weights of 1/variance."
            ),
        )
        heading(
            tr("What it does not promise."),
            tr(
                "It says nothing of a wrong model, of errors in x, or of nonlinear models. An "
                "estimate that is slightly biased, or that resists outliers, can still land closer "
                "to the truth."
            ),
        )
