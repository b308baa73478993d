// The main plot: the points, the guess with its squares, and the lines to compare it with.

import { tr } from "../../text/gettext.js";
import { curveOf } from "../model/formula.js";
import { mix } from "../model/numbers.js";
import { Chart } from "./chart.js";
import { put, show, svg, watcher } from "./dom.js";
import { TURN_REACH } from "./handles.js";
import { cloudClass, dots, errorBars, squares } from "./marks.js";
import { namedCurves } from "./named.js";

export function plot(lesson) {
  const chart = new Chart("plot", lesson.changed);
  const classLines = svg("path", { class: "class-lines", "data-testid": "class-lines" });
  chart.layer(classLines);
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
  chart.layer(yours, pivot).classList.add("own");
  chart.layer(others.labels);
  const [pointsChanged, guessChanged, othersChanged] = [watcher(), watcher(), watcher()];

  function drawPoints({ points: shown, excluded }) {
    put(cloud, { class: cloudClass(chart, shown) });
    put(bars, { d: shown.sigma ? errorBars(chart, shown) : "" });
    for (const path of [rims, points]) put(path, { d: dots(chart, shown) });
    for (const path of [rings, holes]) put(path, { d: dots(chart, excluded) });
  }

  function drawOthers({ isLine: straight, view, sums, best, pins, scene }) {
    const line = (kind, name, values) => ({ kind, name, curve: lesson.curve(values), straight });
    const curves = pins.map((pin) => line(`pin colour-${pin.colour}`, pin.name, pin.values));
    const { classroom } = lesson;
    const showsClass = lesson.showsClass && classroom.onBoard;
    for (const [i, entry] of (showsClass ? classroom.closest : []).entries()) {
      curves.unshift(line(`pin colour-${i}`, classroom.nameOf(entry), entry.values));
    }
    if (showsClass && classroom.average)
      curves.push(line("average", tr("Class average"), classroom.average));
    const shown = showsClass ? classroom.lines : [];
    // The more lines there are, the fainter each is. After the reveal they are only background.
    const opacity = Math.max(0.6 - shown.length / 150, 0.2) * (best ? 0.4 : 1);
    const d = shown.map((values) => chart.path(lesson.curve(values), true)).join("");
    put(classLines, { d, "stroke-opacity": opacity });
    if (view.mean)
      curves.push({ kind: "mean", curve: () => sums.y, name: tr("Mean"), straight: true });
    if (best) {
      curves.push({
        kind: "best",
        curve: curveOf(best, best.values),
        name: tr("Best fit"),
        straight,
      });
    }
    const middle = chart.x(sums.x);
    const columns = [0, middle, chart.width].map((end) => mix(middle, end, TURN_REACH));
    others.draw(curves, scene.points, straight && !lesson.showsClass ? columns : []);
  }

  function draw() {
    const { scene, view, values, line, editor, sums } = lesson;
    if (!chart.frame(lesson.window, scene.x, scene.y)) return;
    line.shape = chart.height / chart.width;
    const stage = [chart.version, editor.version];
    if (pointsChanged(...stage)) drawPoints(scene);
    const sent = lesson.showsClass ? [lesson.classroom.received, view.hide_names] : [];
    if (
      othersChanged(...stage, scene.answer, view.mean, view.best, view.pins, view.tools, ...sent)
    ) {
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
