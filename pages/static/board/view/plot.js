// The main plot: the points, the guess with its squares, and the lines to compare it with.

import { bind, put, svg } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { curveOf } from "../model/formula.js";
import { hueOf } from "../model/pins.js";
import { Chart } from "./chart.js";
import { drawLabelled } from "./labels.js";
import { pointLayer, squareLayers, whenPlotChanges } from "./marks.js";

/** The curves that have their names written on them, the most important last. */
function namedCurves(lesson) {
  const { isLine: straight, view, sums, best, pins, classroom } = lesson;
  const named = (kind, name, curve) => ({ kind, name, curve, straight });
  const pinned = (pin, index, name = pin.name) => ({
    ...named("pin", name, lesson.curve(pin.values)),
    style: hueOf(pin, index),
  });
  const { closest = [], average } = lesson.showsClass && classroom.onBoard ? classroom : {};
  return [
    ...closest.map((entry, i) => pinned(entry, i, classroom.nameOf(entry))).reverse(),
    ...pins.map((pin) => pinned(pin, pin.index)),
    average && named("average", tr("Class average"), lesson.curve(average)),
    view.mean && named("mean", tr("Mean"), () => sums.y),
    best && named("best", tr("Best fit"), curveOf(best, best.values)),
  ].filter(Boolean);
}

export function plot(lesson) {
  const { line } = lesson;
  const chart = new Chart("plot", lesson.changed);
  const classLines = svg("path.class-lines", { "data-testid": "class-lines" });
  const [guess, pivot] = [svg("path.guess"), svg("path.pivot")];
  // The layers, from the back.
  chart.layer(classLines);
  const drawSquares = squareLayers(chart, "yours");
  pointLayer(lesson, chart);
  const curves = chart.layer();
  chart.layer({ class: "own" }, guess, pivot);
  const labels = chart.layer({ class: "labels" });

  const reserved = () => chart.reserved.flatMap((list) => list());

  function frame() {
    if (chart.frame(lesson.limits, lesson.scene.x, lesson.scene.y)) {
      line.aspect = chart.height / chart.width;
    }
  }

  function drawGuess() {
    const { points, measure } = lesson.scene;
    drawSquares(points, lesson.curve(), measure, lesson.view.squares);
    put(guess, { d: chart.path(lesson.curve(), lesson.isLine) });
  }

  function drawOthers() {
    const sent = lesson.showsClass ? lesson.classroom.lines : [];
    // The more lines there are, the fainter each is. After the reveal they are only background.
    const opacity = Math.max(0.6 - sent.length / 150, 0.2) * (lesson.best ? 0.4 : 1);
    const d = sent.map((values) => chart.path(lesson.curve(values), true)).join("");
    put(classLines, { d, "stroke-opacity": opacity });
    drawLabelled(chart, [curves, labels], namedCurves(lesson), lesson.scene.points, reserved());
  }

  const guessInputs = () => [String(lesson.values), lesson.view.squares, lesson.view.form];
  const otherInputs = () => {
    const { mean, best, pins, tools, hide_names } = lesson.view;
    const sent = lesson.showsClass && lesson.classroom.received;
    return [lesson.scene.answer, mean, best, pins, tools, hide_names, sent, String(reserved())];
  };
  bind(chart.element, { draw: frame });
  bind(chart.area, { draw: whenPlotChanges(lesson, chart, guessInputs, drawGuess) });
  bind(chart.area, { draw: whenPlotChanges(lesson, chart, otherInputs, drawOthers) });
  bind(pivot, {
    // About the centre, the middle handle marks the pivot.
    shown: () => lesson.isLine && line.pivot !== lesson.sums.x,
    d: () => `M${chart.x(line.pivot)} ${chart.y(line.heightAt(line.pivot))}m-6 0l6 6 6-6-6-6z`,
  });
  return chart;
}
