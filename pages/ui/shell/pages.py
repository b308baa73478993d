"""The pages, in the order of the work. A page's id is its script's name and its address."""

from typing import NamedTuple

from fitcore.text import tr_later

FIRST_PAGE = "squares"
# A callback leaves a page's id under this key of the session, and the next run goes there.
WANTED_PAGE = "wanted page"


class Page(NamedTuple):
    """`sidebar` is whether it opens beside the sidebar. With `one_group` it shows one at a time."""

    title: str
    help: str
    sidebar: bool = False
    one_group: bool = True


PAGES = {
    "data": Page(
        tr_later("Data"),
        tr_later(
            "Check how your table was read, and edit it. You can leave points out, compute "
            "new columns such as T², average trials, and split the rows into groups."
        ),
        sidebar=True,
    ),
    "squares": Page(
        tr_later("Squares"),
        tr_later(
            "Drag the line, or move its sliders. Each point's miss is drawn as a square. The "
            "least-squares line is the one that makes the total area of the squares smallest."
        ),
        sidebar=True,
    ),
    "compare": Page(
        tr_later("Compare"),
        tr_later(
            "Every model in the list is fitted to your points, and the best comes first. "
            "Point at a model to see its squares and residuals. Click it to make it the "
            "current model, which every page shows. **Suggest** tries the whole catalogue."
        ),
    ),
    "diagnose": Page(
        tr_later("Diagnose"),
        tr_later(
            "See whether the current model can be trusted. Its residuals should look like "
            "noise, with no curve, funnel or lone point. You can also predict y from x, and "
            "x from y."
        ),
    ),
    "report": Page(
        tr_later("Report"),
        tr_later(
            "Get the results with their uncertainties and units, and a figure to hand in. "
            "You can work out further results from the parameters, such as g from a slope."
        ),
        one_group=False,
    ),
    "steps": Page(
        tr_later("Steps"), tr_later("Follow the working behind the fit, with your own numbers.")
    ),
    "simulate": Page(
        tr_later("Simulate"),
        tr_later(
            "Make data from a curve that you choose, and see how close a fit comes to the truth."
        ),
        one_group=False,
    ),
}
