// The main plot: the points, the guess with its squares, and the lines to compare it with.

import { curveOf } from "../model/formula.js";
import { mix } from "../model/numbers.js";
import { Chart } from "./chart.js";
import { put, show, svg, watcher } from "./dom.js";
import { TURN_REACH } from "./handles.js";
import { cloudClass, dots, errorBars, squares } from "./marks.js";
import { namedCurves } from "./named.js";

export function plot(lesson) {
  const chart = new Chart("plot", lesson.changed);
  const residuals = squares(chart, "yours");
  residuals.element.dataset.testid = "residuals";
  const [bars, rings, holes, rims, points] = ["bars", "rings", "holes", "rims", "dots"].map(
    (kind) => svg("path", { class: kind }),
  );
  const others = namedCurves(chart);
  const yours = svg("path", { class: "guess" });
  const pivot = svg("path", { class: "pivot" });
  const cloud = chart.layer(bars, rings, holes, rims, points);
  chart.layer(others.paths);
  chart.layer(yours, pivot);
  chart.layer(others.labels);
  const [pointsChanged, guessChanged, othersChanged] = [watcher(), watcher(), watcher()];

  function drawPoints({ points: shown, excluded }) {
    put(cloud, { class: cloudClass(chart, shown) });
    put(bars, { d: shown.sigma ? errorBars(chart, shown) : "" });
    for (const path of [rims, points]) put(path, { d: dots(chart, shown) });
    for (const path of [rings, holes]) put(path, { d: dots(chart, excluded) });
  }

  function drawOthers({ isLine: straight, view, sums, best, pins, scene }) {
    const curves = pins.map(({ name, values, colour }) => ({
      kind: `pin colour-${colour}`,
      curve: lesson.curve(values),
      name,
      straight,
    }));
    if (view.mean) curves.push({ kind: "mean", curve: () => sums.y, name: "Mean", straight: true });
    if (best) {
      curves.push({ kind: "best", curve: curveOf(best, best.values), name: "Best fit", straight });
    }
    const middle = chart.x(sums.x);
    const columns = [0, middle, chart.width].map((end) => mix(middle, end, TURN_REACH));
    others.draw(curves, scene.points, straight ? columns : []);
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
    if (guessChanged(...stage, String(values), view.squares, view.form)) {
      residuals.draw(scene.points, curve, scene.measure, view.squares);
      put(yours, { d: chart.path(curve, lesson.isLine) });
    }
    // About the centre, the middle handle marks the pivot.
    if (show(pivot, lesson.isLine && line.pivot !== sums.x)) {
      put(pivot, { d: `M${chart.x(line.pivot)} ${chart.y(curve(line.pivot))}m-6 0l6 6 6-6-6-6z` });
    }
  }
  return { element: chart.element, chart, draw };
}
