// Draws a crowd of plain dots as a few paths, where Plotly would make an element for each.
// Plotly still holds every point, so hovering, clicking and zooming work as usual.

const SVG = "http://www.w3.org/2000/svg";
const FEWEST = 100;
// A path does not darken where it overlaps itself, so the dots are dealt among several.
const LAYERS = 8;

function isCrowd({ mode, marker, y, error_x }) {
  const round = (marker?.symbol ?? "circle") === "circle" && !marker?.line && !error_x;
  const alike = typeof marker?.color === "string" && typeof marker.size === "number";
  return mode === "markers" && round && alike && y.length > FEWEST;
}

/** The traces, with Plotly told to leave each crowd to `drawClouds`. */
export function withClouds(traces) {
  return traces.map((trace) => {
    if (!isCrowd(trace)) return trace;
    const marker = { ...trace.marker, maxdisplayed: 1 };
    return { ...trace, marker, meta: "cloud" };
  });
}

function path(steps, colour, width, cap) {
  const element = document.createElementNS(SVG, "path");
  element.setAttribute("d", steps.join(""));
  Object.assign(element.style, {
    stroke: colour,
    strokeWidth: width,
    strokeLinecap: cap,
    vectorEffect: "non-scaling-stroke",
  });
  return element;
}

function cloud(points, { marker, error_y }, { xaxis, yaxis }) {
  const layers = Array.from({ length: LAYERS }, () => []);
  const bars = [];
  const up = (y) => yaxis.c2p(y, true).toFixed(1);
  points.forEach((point, index) => {
    const [x, y] = [xaxis.c2p(point.x), yaxis.c2p(point.y)];
    if (!Number.isFinite(x + y)) return;
    layers[index % LAYERS].push(`M${x.toFixed(1)} ${y.toFixed(1)}h0`);
    if (Number.isFinite(point.ys + point.yh))
      bars.push(`M${x.toFixed(1)} ${up(point.ys)}V${up(point.yh)}`);
  });
  const group = document.createElementNS(SVG, "g");
  group.classList.add("cloud");
  if (bars.length) group.append(path(bars, error_y.color, error_y.thickness, "butt"));
  group.append(...layers.map((dots) => path(dots, marker.color, marker.size, "round")));
  return group;
}

/** Call after each of Plotly's own draws. */
export function drawClouds(plot) {
  for (const old of plot.querySelectorAll(".cloud")) old.remove();
  for (const group of plot.querySelectorAll(".scatterlayer .trace")) {
    const points = group.__data__;
    const { trace } = points[0];
    if (trace.meta !== "cloud") continue;
    // Plotly cannot be told to draw fewer than one.
    for (const twin of group.querySelectorAll(".point, .errorbar")) twin.remove();
    group.prepend(cloud(points, trace, plot._fullLayout._plots[trace.xaxis + trace.yaxis]));
  }
}
