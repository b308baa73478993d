"""Readies the browser and the server for the other pages while the visitor looks at the first.

It asks for no run of its own, since one of a fragment can swallow what the visitor has just done.
"""

import importlib
import json
import pkgutil
import threading
from functools import cache
from importlib import resources

from pages import ui
from pages.ui import charts
from pages.ui.mount import mount, root_path, unseen

# Streamlit fetches each of these when a page first uses it. One that it has renamed is passed over.
_PARTS = (
    "ButtonGroup",
    "Checkbox",
    "Multiselect",
    "NumberInput",
    "Radio",
    "Slider",
    "TextInput",
    "rehype-katex",
    "rehype-raw",
)


def prepare() -> None:
    _import_pages_soon()
    with unseen("ahead"):
        mount("ahead/main.js", _wanted(), key="ahead")


@cache
def _wanted() -> dict[str, object]:
    names = (file.name for file in (resources.files("streamlit") / "static/static/js").iterdir())
    parts = [f"{root_path()}static/js/{name}" for name in names if name.partition(".")[0] in _PARTS]
    traces = [{"y": [1, 2], "mode": mode} for mode in ("markers", "lines")]
    axis = {"title": {"text": "x"}, "automargin": True}
    layout = {"xaxis": axis, "yaxis": axis, "height": 300, "margin": dict.fromkeys("lrtb", 60)}
    figure = json.dumps({"data": traces, "layout": layout | {"legend": charts.LEGEND}})
    return {"library": charts.library_address(), "parts": parts, "figure": figure}


@cache
def _import_pages_soon() -> None:
    def load() -> None:
        for module in pkgutil.walk_packages(ui.__path__, "pages.ui."):
            importlib.import_module(module.name)
        importlib.import_module("scipy.special")  # fitcore leaves it until a p-value is wanted.

    timer = threading.Timer(1, load)
    timer.daemon = True
    timer.start()
