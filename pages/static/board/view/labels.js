// Curves with their names written along them, each where it is clearest of the others.

import { fill, put, show, svg, write } from "../../shared/dom.js";
import { clamp } from "../model/numbers.js";

const MAX_AVOIDED = 100;
const PLACES = 32;

/** Roughly, in em. Chinese, Japanese and Korean characters are twice as wide as letters. */
const widthOf = (name) => name.replace(/[\u2e80-\ud7af]/g, "xx").length / 2;

/** How far a position is outside a box. Inside, it is negative. */
const outside = ([left, top, right, bottom], x, y) =>
  Math.max(left - x, top - y, x - right, y - bottom);

/** Where a name `length` pixels long could lie on a curve, from the right: its angle and spine. */
function placesOn(chart, downAt, length, margin) {
  const places = Array.from({ length: PLACES }, (_, i) => {
    const x = chart.width * (1 - (i + 0.5) / PLACES);
    const [y, angle] = [downAt(x), Math.atan2(downAt(x + 4) - downAt(x - 4), 8)];
    const along = (part) => [
      x + part * length * Math.cos(angle),
      y + part * length * Math.sin(angle),
    ];
    return { x, y, angle, spine: [-0.5, -0.25, 0, 0.25, 0.5].map(along) };
  });
  const inside = ([x, y]) =>
    x === clamp(x, margin, chart.width - margin) && y >= margin && y <= chart.height - margin;
  return places.filter(({ spine }) => spine.every(inside));
}

/**
 * Draw `curves` in the element `paths`, and their names in `labels`. Each has a `kind`, which is
 * its class, a `curve`, a `name`, `straight` and any `style`. The names keep off the `points`, and
 * off the `reserved` boxes.
 */
export function drawLabelled(chart, [paths, labels], curves, points, reserved) {
  const { em } = chart;
  const heights = curves.map((each) => (across) => chart.y(each.curve(chart.at(across, 0).x)));
  const few = points.x.length <= MAX_AVOIDED ? points.x : [];
  const taken = few.map((x, i) => [chart.x(x), chart.y(points.y[i])]);
  const lines = fill(paths, curves.length, () => svg("path"));
  const names = fill(labels, curves.length, () => svg("text"));

  // The last curve is the most important, so it is drawn on top and chooses its place first.
  for (const [i, { kind, curve, name, straight, style = "" }] of [...curves.entries()].reverse()) {
    put(lines[i], { class: `named ${kind}`, style, d: chart.path(curve, straight) });
    const room = ({ spine, angle }) => {
      const gaps = spine.flatMap(([x, y]) => [
        ...taken.map((other) => Math.hypot(other[0] - x, other[1] - y) - em / 2),
        ...reserved.map((box) => outside(box, x, y) - 0.6 * em),
        ...heights.map((at, k) =>
          k === i ? em : 0.2 * em + Math.abs(at(x) - y) * Math.cos(angle),
        ),
      ]);
      return Math.min(em, ...gaps.filter((gap) => !Number.isNaN(gap)));
    };
    const places = placesOn(chart, heights[i], em * widthOf(name), 0.7 * em);
    const rooms = places.map(room);
    const place = places[rooms.indexOf(Math.max(...rooms))];
    if (!show(names[i], place)) continue;
    taken.push(...place.spine);
    const transform = `translate(${place.x} ${place.y}) rotate(${(place.angle * 180) / Math.PI})`;
    put(names[i], { class: kind, style, transform });
    write(names[i], name);
  }
}
