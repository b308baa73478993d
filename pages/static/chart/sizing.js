// Fits a figure to the room that it has.

const isRecord = (value) => value?.constructor === Object;

function merged(old, changes) {
  const both = { ...old };
  for (const [name, value] of Object.entries(changes))
    both[name] = isRecord(value) && isRecord(old[name]) ? merged(old[name], value) : value;
  return both;
}

/**
 * The layout for this much room, and how much to magnify it.
 *
 * A layout with a width of its own keeps its shape, like a picture. Any other takes the changes
 * that `meta.widths` lists for this width, and grows to the height that there is.
 */
export function sized(layout, width, height) {
  if (layout.width) {
    const tall = height ? Math.max(height / layout.height, 0.75) : 1;
    return [layout, Math.min(width / layout.width, tall)];
  }
  const [, changes] = layout.meta?.widths?.findLast(([least]) => least <= width) ?? [0, {}];
  const own = merged(layout, changes);
  return [{ ...own, width, height: Math.max(own.height, Math.min(height, width)) }, 1];
}

/** A trace of squares has its sides in pixels, which must follow the scale of its y axis. */
export function squareSides({ marker, meta, yaxis }, layout) {
  const { range, domain = [0, 1] } = layout[yaxis.replace("y", "yaxis")];
  const pixels = (layout.height - layout.margin.t - layout.margin.b) * (domain[1] - domain[0]);
  const size = marker.size.map((side) => (side * pixels) / (range[1] - range[0]) / meta.pixels);
  return { size, standoff: size.map((side) => side / 2) };
}
