// A marker that slides along the guess, to read off a prediction.

import { tr } from "../../text/gettext.js";
import { curveOf } from "../model/formula.js";
import { cell, rounded } from "../model/numbers.js";
import { words } from "../model/words.js";
import { arrow, follow, html, place, put, show, svg, write } from "../view/dom.js";
import { card, valueBox } from "../view/inputs.js";

export function marker(lesson, chart) {
  const mark = (marker, pause) => lesson.choices.draft({ marker }, tr("move the marker"), pause);
  const moveTo = (x) => mark(lesson.editor.tidy("x", x));
  const where = () => {
    const [low, high] = lesson.window.x;
    return lesson.view.marker ?? lesson.editor.tidy("x", low + 0.7 * (high - low));
  };
  const guides = svg("path", { class: "guides" });
  const onBest = svg("circle", { class: "lowest" });
  const layer = chart.layer(guides, onBest);
  const knob = html("div", {
    class: "handle marker",
    role: "slider",
    tabindex: 0,
    "aria-label": tr("Prediction marker"),
    onpointerdown: (down) => follow(down, (event) => moveTo(chart.at(...chart.pointer(event)).x)),
    onkeydown: (event) => {
      const steps = arrow(event);
      if (steps) moveTo(lesson.editor.nudged("x", where(), steps[0] + steps[1]));
    },
  });
  const flag = html("div", { class: "flag", "aria-hidden": "true" });
  chart.area.append(flag, knob);

  const box = valueBox(lesson, tr("Predict at x"), { onType: mark });
  const [who, column] = [html("span"), html("span", { class: "column" })];
  const yours = html("b", { "data-testid": "prediction" });
  const best = html("b", { "data-testid": "best-prediction" });
  const bestPart = html("span", { class: "best" }, tr("Best fit"), " ", best);
  const note = html("p", { class: "note" });
  const children = [
    html("div", { class: "row" }, column, "=", box.element),
    html("p", { class: "split" }, html("span", { class: "yours" }, who, yours), bestPart),
    note,
  ];

  const { element, draw } = card(lesson, "marker", tr("Predict"), children, () => {
    const { scene, best: fit } = lesson;
    const [low, high] = lesson.window.y;
    const digits = (y) => Math.min(15, 3 + Math.max(2, Math.log10(Math.abs(y) / (high - low))));
    const say = (y) =>
      scene.y.epoch === null ? rounded(y, Math.ceil(digits(y)) || 5) : cell(y, scene.y);
    const x = where();
    const y = lesson.curve()(x);
    const bestY = fit ? curveOf(fit, fit.values)(x) : Number.NaN;
    box.set(x, scene.x.epoch);
    write(column, scene.x.name);
    write(who, `${words(lesson).yours} `);
    write(yours, say(y));
    if (show(bestPart, fit)) write(best, say(bestY));
    const outside = x < scene.x.extent[0] || x > scene.x.extent[1];
    write(note, outside ? tr("This is past the data, where the pattern may not hold.") : "");
    if (!chart.width) return;
    const [across, down] = chart.inside(chart.x(x), Number.isNaN(y) ? chart.height : chart.y(y));
    put(guides, { d: `M0 ${down}H${across}V${chart.height}` });
    if (show(onBest, Number.isFinite(bestY))) put(onBest, { cx: chart.x(x), cy: chart.y(bestY) });
    place(knob, across, down);
    write(flag, `${cell(x, scene.x)} → ${say(y)}`);
    const left = Math.min(across + 14, chart.width - flag.offsetWidth - 2);
    place(flag, left, down > chart.height - 50 ? down - 44 : down + 16);
    put(knob, {
      "aria-valuemin": lesson.window.x[0],
      "aria-valuemax": lesson.window.x[1],
      "aria-valuenow": x,
      "aria-valuetext": tr("{x} predicts {y}", { x: cell(x, scene.x), y: say(y) }),
    });
  });
  return {
    element,
    draw() {
      for (const part of [layer, knob, flag]) show(part, lesson.has("marker"));
      draw();
    },
  };
}
