// The main plot: the points, the guess with its squares, and the lines to compare it with.

import { curveOf } from "../model/formula.js";
import { Chart } from "./chart.js";
import { fill, put, show, svg, watcher, write } from "./dom.js";
import { cloudClass, dots, errorBars, squares } from "./marks.js";

const MAX_AVOIDED = 100;
/** In pixels: a name stands this far above its line, clear of a handle on it. */
const LIFT = 18;

/** A line with its name written on it, `part` of the way along what can be seen of it. */
const namedLine = (kind) => svg("g", { class: kind }, svg("path", { class: "named" }), svg("text"));

function drawNamed(chart, points, group, curve, straight, name, part) {
  const [path, label] = group.children;
  put(path, { d: chart.path(curve, straight) });
  const seen = Array.from({ length: 99 }, (_, i) => ((i + 1) / 100) * chart.width)
    .map((across) => [across, chart.y(curve(chart.at(across, 0).x))])
    .filter(([, down]) => down > LIFT + 19 && down < chart.height - 8);
  const wanted = Math.floor(part * (seen.length - 1));
  // The name gives way to a point, moving towards the middle of the line.
  const em = Number.parseFloat(getComputedStyle(label).fontSize) || 14;
  const half = 0.28 * em * name.length;
  const side = part > 0.5 ? -1 : 1;
  const clear = ([across, down]) =>
    points.x.every(
      (x, i) =>
        Math.abs(chart.x(x) - across - side * half) > half + em / 2 ||
        Math.abs(chart.y(points.y[i]) - (down - LIFT - em / 3)) > em,
    );
  const choices = Array.from({ length: 30 }, (_, i) => seen[wanted + side * i]).filter(Boolean);
  const spot = (points.x.length <= MAX_AVOIDED && choices.find(clear)) || seen[wanted];
  if (!show(label, spot)) return;
  put(label, { x: spot[0], y: spot[1] - LIFT, "text-anchor": part > 0.5 ? "end" : "start" });
  write(label, name);
}

export function plot(lesson) {
  const chart = new Chart("plot", lesson.changed);
  const residuals = squares("yours");
  residuals.element.dataset.testid = "residuals";
  const [bars, rings, holes, rims, points] = ["bars", "rings", "holes", "rims", "dots"].map(
    (kind) => svg("path", { class: kind }),
  );
  const pins = svg("g");
  const [mean, best] = ["mean", "best"].map(namedLine);
  const yours = svg("path", { class: "guess" });
  const pivot = svg("path", { class: "pivot" });
  chart.layer(residuals.element);
  const cloud = chart.layer(bars, rings, holes, rims, points);
  chart.layer(pins, mean, best, yours, pivot);
  const [pointsChanged, guessChanged, othersChanged] = [watcher(), watcher(), watcher()];

  function drawPoints({ points: shown, excluded, bars: barred }) {
    put(cloud, { class: cloudClass(chart, shown) });
    put(bars, { d: barred ? errorBars(chart, shown) : "" });
    for (const path of [rims, points]) put(path, { d: dots(chart, shown) });
    for (const path of [rings, holes]) put(path, { d: dots(chart, excluded) });
  }

  function drawOthers({ isLine, view, sums, best: fit }) {
    const named = (...line) => drawNamed(chart, lesson.scene.points, ...line);
    if (show(mean, view.mean)) named(mean, () => sums.y, true, "Mean", 0);
    if (show(best, fit)) named(best, curveOf(fit, fit.values), isLine, "Best fit", 0.97);
    const pinned = lesson.pins;
    for (const [i, group] of fill(pins, pinned.length, () => namedLine("pin")).entries()) {
      const { name, values } = pinned[i];
      named(group, lesson.curve(values), isLine, name, 0.88 - ((i * 0.13) % 0.8));
    }
  }

  function draw() {
    const { scene, view, values, line, editor, sums } = lesson;
    if (!chart.frame(lesson.window, scene.x, scene.y)) return;
    line.shape = chart.height / chart.width;
    const stage = [chart.version, editor.version];
    if (pointsChanged(...stage)) drawPoints(scene);
    if (othersChanged(...stage, scene.answer, view.mean, view.best, view.pins, view.tools)) {
      drawOthers(lesson);
    }
    const curve = lesson.curve();
    if (guessChanged(...stage, String(values), view.squares)) {
      residuals.draw(chart, scene.points, curve, scene.measure, view.squares);
      put(yours, { d: chart.path(curve, lesson.isLine) });
    }
    // About the centre, the middle handle marks the pivot.
    if (show(pivot, lesson.isLine && line.pivot !== sums.x)) {
      put(pivot, { d: `M${chart.x(line.pivot)} ${chart.y(curve(line.pivot))}m-6 0l6 6 6-6-6-6z` });
    }
  }
  return { element: chart.element, chart, draw };
}
