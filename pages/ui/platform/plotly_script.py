"""The script that draws the charts: the plotly package's own."""

import functools
import gzip
from importlib import metadata, resources

PLOTLY = "library/plotly.js"


@functools.cache
def packed_plotly() -> bytes:
    """Compressed once, rather than for each visitor while the others wait."""
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(script, compresslevel=5)


@functools.cache
def plotly_path() -> str:
    return f"{PLOTLY}?{metadata.version('plotly')}"
