"""A small picture of a fit, as SVG: a gallery of them needs no Plotly."""

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.figures.layers import Display, Layer
from fitcore.figures.sampling import thin
from fitcore.figures.scales import scale_of

MAX_DOTS, STEPS = 150, 160
WIDTH, HEIGHT = 220, 130


@quiet
def thumbnail(layer: Layer, display: Display | None = None) -> str:
    """The points and the curve, with no axes or text, in colours that suit light and dark."""
    display, data = display or Display(), layer.data
    x, y = scale_of([data], "x", display.log_x), scale_of([data], "y", display.log_y)

    def spots(across: Array, values: Array) -> list[str]:
        """Each as `x y` in pixels, or as an empty text if it cannot be drawn."""
        left = (across - x.ends[0]) / x.span * WIDTH
        down = np.clip(1 - y.share(values), -20, 20) * HEIGHT
        pairs = zip(left, down, strict=True)
        return [f"{a:.1f} {b:.1f}" if np.isfinite(a + b) else "" for a, b in pairs]

    def path(steps: str, colour: str, size: float) -> str:
        return f'<path d="{steps}" stroke="{colour}" stroke-width="{size}"/>'

    def dots(values: Array, colour: str, size: float) -> str:
        found = spots(x.place(data.x[shown]), values[shown])
        return path("".join(f"M{spot}h0" for spot in found if spot), colour, size)

    shown, colour = thin(data.x, data.y, MAX_DOTS), display.colour(layer.slot)
    size = 6 if len(shown) <= 40 else 3.5
    if layer.is_curve:
        across, values = layer.sample(x, x.grid(STEPS))
        found = spots(across, layer.predict(values))
        pairs = zip(["", *found], found, strict=False)
        fit = path("".join("ML"[bool(last)] + spot for last, spot in pairs if spot), colour, 2.5)
    else:
        fit = dots(layer.fit.fitted, colour, size * 0.7)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round">{dots(data.y, display.ink, size)}{fit}</svg>'
    )
