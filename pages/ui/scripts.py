"""The large scripts that the browser needs after its first page: Plotly, and parts of Streamlit."""

import functools
import gzip
import re
from importlib import metadata, resources

PLOTLY = "library/plotly.js"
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
# The bundle ends by registering every kind of trace beyond scatter, with bars first.
_AFTER_BARS = re.compile(rb"(\.register\(\[[\w$]+\(\))(,[\w$]+\(\))+")
# Has Chromium compile the script on another thread while it arrives.
_COMPILE_AHEAD = b"//# allFunctionsCalledOnLoad\n"


@functools.cache
def packed_plotly() -> bytes:
    """The plotly package's script, set up for scatter and bar traces alone, which saves 0.5 s."""
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(_COMPILE_AHEAD + _AFTER_BARS.sub(rb"\1", script), compresslevel=5)


@functools.cache
def plotly_path() -> str:
    return f"{PLOTLY}?{metadata.version('plotly')}"


@functools.cache
def streamlit_paths() -> list[str]:
    names = (file.name for file in (resources.files("streamlit") / "static/static/js").iterdir())
    return sorted(f"static/js/{name}" for name in names if name.partition(".")[0] in _PARTS)
