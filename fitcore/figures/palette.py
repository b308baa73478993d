"""Colours that stay apart under colour blindness, and show on light and dark backgrounds."""

COLOURS = ("#2a7fd4", "#d95f02", "#009e73", "#c4609f", "#b58900", "#8a6fe0", "#2f9fb5", "#a1735a")
DASHES = ("solid", "dash", "dot")
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "pentagon", "star")
INK = "#6b7a90"
FAINT = "rgba(128, 138, 155, 0.5)"


def tint(code: str, opacity: float) -> str:
    """A colour given as `#rrggbb`, made translucent."""
    red, green, blue = bytes.fromhex(code[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


def colour(slot: int, opacity: float = 1.0) -> str:
    code = COLOURS[slot % len(COLOURS)]
    return code if opacity == 1 else tint(code, opacity)


def dash(slot: int) -> str:
    """Curves are solid until the colours come round again."""
    return DASHES[slot // len(COLOURS) % len(DASHES)]
