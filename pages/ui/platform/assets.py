"""The files that a browser loads: those in static/, and the plotly package's own script."""

import functools
import gzip
from importlib import metadata, resources
from pathlib import Path

STATIC = Path(__file__).parents[2] / "static"
PLOTLY = "library/plotly.js"


@functools.cache
def packed_plotly() -> bytes:
    """Compressed once, rather than for each visitor while the others wait."""
    script = (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()
    return gzip.compress(script, compresslevel=5)


@functools.cache
def plotly_path() -> str:
    return f"{PLOTLY}?{metadata.version('plotly')}"
