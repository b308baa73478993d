// The marks that every plot of the data shares: points, error bars, residuals and their squares.

import { fill, put, show, svg, whenChanged } from "../../shared/dom.js";
import { clamp } from "../model/numbers.js";
import { outlineLayer } from "./outlines.js";

export const MAX_SQUARES = 1000;
/** With more squares than this, fills would merge into one blot, and be slow to paint. */
const MAX_FILLED = 150;
const LONGEST = 8000;
/** In pixels: a plot narrower than this is crowded by fewer marks. */
const ROOMY = 600;

/** How many marks would crowd a roomy plot as much as `count` crowd this one. */
const crowding = (chart, count) => count * Math.max(ROOMY / chart.width, 1);

/** Path data for round dots, which are drawn as the caps of strokes of no length. */
function dots(chart, { x, y }) {
  return x
    .map((value, i) => `M${chart.x(value).toFixed(1)} ${chart.y(y[i]).toFixed(1)}h0`)
    .join("");
}

function errorBars(chart, { x, y, sigma }) {
  const cap = crowding(chart, x.length) > MAX_FILLED ? 0 : 4;
  const bar = (size, i) => {
    const [top, foot] = [1, -1].map((side) => chart.y(y[i] + side * size));
    const across = chart.x(x[i]);
    return `M${across - cap} ${top}h${2 * cap}m${-cap} 0V${foot}m${-cap} 0h${2 * cap}`;
  };
  return sigma?.map(bar).join("") ?? "";
}

/** A `draw` binding that waits until the chart, the points or one of the `inputs()` changes. */
export const whenPlotChanges = (lesson, chart, inputs, draw) =>
  whenChanged(() => [chart.version, lesson.editor.version, ...inputs()], draw);

/** Add a layer of the points, which shrink as they multiply. Rows that are left out are hollow. */
export function pointLayer(lesson, chart, kinds = ["bars", "rings", "holes", "rims", "dots"]) {
  const paths = kinds.map((kind) => svg(`path.${kind}`));
  function draw(layer) {
    const { points, excluded } = lesson.scene;
    const [solid, hollow] = [dots(chart, points), dots(chart, excluded)];
    const bars = errorBars(chart, points);
    const data = { bars, rings: hollow, holes: hollow, rims: solid, dots: solid };
    for (const [i, kind] of kinds.entries()) put(paths[i], { d: data[kind] });
    const count = crowding(chart, points.x.length);
    put(layer, { class: `layer ${count > 500 ? "dense" : count > 60 ? "close" : "few"}` });
  }
  chart.layer({ draw: whenPlotChanges(lesson, chart, () => [], draw) }, ...paths);
}

/**
 * Point `i`'s residual, from the point `(x, y)` by `(dx, dy)`, and the square on it (`left`,
 * `top`, `side`), which stands on the side away from the curve. Null where the curve is undefined.
 */
export function residualShape(chart, points, i, curve, sideways) {
  const [x, y] = [chart.x(points.x[i]), chart.y(points.y[i])];
  const { x: across, y: up } = chart.limits;
  const fitted = curve(points.x[i]);
  const drop = ((points.y[i] - fitted) / (up[1] - up[0])) * chart.height;
  if (Number.isNaN(drop)) return null;
  // A straight line's slope is read over the whole plot, and a curve's over a few pixels.
  const reach = (across[1] - across[0]) * (sideways ? 1 : 0.004);
  const rise = curve(points.x[i] + reach) - fitted;
  if (sideways) {
    const run = drop ? ((points.y[i] - fitted) / rise) * chart.width : 0;
    const dx = clamp(run, -LONGEST, LONGEST);
    const side = Math.abs(dx);
    return { x, y, dx, dy: 0, side, left: Math.min(x, x + dx), top: drop > 0 ? y - side : y };
  }
  const dy = clamp(drop, -LONGEST, LONGEST);
  const side = Math.abs(dy);
  const leftwards = rise ? drop * rise > 0 : drop > 0;
  return { x, y, dx: 0, dy, side, left: leftwards ? x - side : x, top: Math.min(y, y + dy) };
}

const stick = ({ x, y, dx, dy }) => `M${x} ${y}l${dx} ${dy}`;

const squareBox = ({ left, top, side }) => [left, top, left + side, top + side];
const stickBox = ({ x, y, dx, dy }) => [
  Math.min(x, x + dx),
  Math.min(y, y + dy),
  Math.max(x, x + dx),
  Math.max(y, y + dy),
];

/** Add layers for the residuals from a curve, and their squares. Returns the way to draw them. */
export function squareLayers(chart, kind, most = MAX_SQUARES) {
  const [boxes, sticks] = [svg("g.squares"), svg("path.residuals")];
  const group = svg("g", boxes, sticks);
  const layer = chart.layer({ class: "own" }, group);
  const canvas = outlineLayer(chart, kind);

  return (points, curve, measure, squared) => {
    const count = Math.min(points.x.length, most);
    const sideways = measure === "horizontal";
    const found = Array.from({ length: count }, (_, i) => i)
      .map((i) => Math.floor((i * points.x.length) / count))
      .map((i) => [i, residualShape(chart, points, i, curve, sideways)])
      .filter(([, each]) => each);
    const [outlined, many] = [MAX_FILLED, 30].map((limit) => crowding(chart, count) > limit);
    const boxed = squared && measure !== "absolute";
    const residuals = found.map(([, each]) => each);
    show(layer, !outlined);
    if (show(canvas.element, outlined)) canvas.draw(residuals.map(boxed ? squareBox : stickBox));
    put(group, { class: `${kind} ${many ? "many" : ""}` });
    put(sticks, { d: outlined ? "" : residuals.map(stick).join("") });
    const heaviest = points.weights && !outlined ? Math.max(...points.weights) : 0;
    const filled = boxed && !outlined ? found.length : 0;
    for (const [k, box] of fill(boxes, filled, () => svg("rect")).entries()) {
      const [i, { left, top, side }] = found[k];
      box.x.baseVal.value = left;
      box.y.baseVal.value = top;
      box.width.baseVal.value = side;
      box.height.baseVal.value = side;
      const darkest = many ? 0.12 : 0.4;
      if (heaviest)
        put(box, { "fill-opacity": darkest * (0.1 + (0.9 * points.weights[i]) / heaviest) });
      else box.removeAttribute("fill-opacity");
    }
  };
}
