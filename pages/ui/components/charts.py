"""Puts a figure from `fitcore.figures` on the page."""

from collections.abc import Callable
from typing import Any

from fitcore.figures import Display, Figure
from pages.ui.platform.assets import plotly_path
from pages.ui.platform.mount import mount, root_path, to_json
from pages.ui.session import state
from pages.ui.session.series import series_names

# Under "point", the `customdata` of a clicked marker; or under "box", ranges of x and y.
Selection = dict[str, Any]
# In pixels: the row for groups above a page's plot, with the widest gap that a page puts under it.
GROUP_ROW = 52


def group_row() -> int:
    """What that row adds to a chart's `reserve`."""
    return GROUP_ROW * (len(series_names()) > 1)


def display(**more: Any) -> Display:
    """How the visitor wants the data drawn on every page, with `more` for this figure."""
    axes = state.get().axes
    return Display(**{"log_x": axes.log_x, "log_y": axes.log_y, "means": axes.means, **more})


def library_address() -> str:
    return root_path() + plotly_path()


def as_json(chart: Figure) -> str:
    return to_json(chart.to_dict()).decode()


def show(
    chart: Figure,
    key: str,
    alt: str,
    *,
    on_select: Callable[[Selection], object] | None = None,
    plain: bool = False,
    reserve: int | None = None,
) -> None:
    """Draw it. `alt` says in a sentence what it shows; a `plain` chart has no theme or toolbar.

    With `reserve`, it grows to the height of the window less that many pixels.
    `st.plotly_chart` throws a changed chart away and then draws it twice, so this mounts its own.
    """
    data = {
        "library": library_address(),
        "figure": as_json(chart),
        "alt": alt,
        "plain": plain,
        "reserve": reserve,
        "selectable": on_select is not None,
    }
    on = {"select": on_select} if on_select else None
    mount("chart/main.js", data, key=key, on=on, isolated=False)
