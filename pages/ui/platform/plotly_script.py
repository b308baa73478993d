"""The script that draws the charts: the plotly package's own, made quicker to start."""

import functools
import gzip
import re
from importlib import metadata, resources

PLOTLY = "library/plotly.js"
# The bundle ends by registering every kind of trace beyond scatter, with bars first.
_AFTER_BARS = re.compile(rb"(\.register\(\[[\w$]+\(\))(,[\w$]+\(\))+")
# Has Chromium compile the script on another thread while it arrives.
_COMPILE_AHEAD = b"//# allFunctionsCalledOnLoad\n"


@functools.cache
def packed_plotly() -> bytes:
    """Set up for scatter and bar traces alone: the other kinds would stall a page for 0.5 s."""
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(_COMPILE_AHEAD + _AFTER_BARS.sub(rb"\1", script), compresslevel=5)


@functools.cache
def plotly_path() -> str:
    return f"{PLOTLY}?{metadata.version('plotly')}"
