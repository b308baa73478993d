// A marker that slides along the guess, to read off a prediction.

import { arrow, follow, html, place, put, show, svg } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { curveOf } from "../model/formula.js";
import { formatValue, rounded } from "../model/numbers.js";
import { words } from "../model/words.js";
import { card, valueBox } from "../view/inputs.js";

/** A prediction, with digits enough to tell it from its neighbours on the plot. */
function formatPrediction({ scene, limits }, y) {
  if (scene.y.epoch !== null) return formatValue(y, scene.y);
  const extra = Math.log10(Math.abs(y) / (limits.y[1] - limits.y[0]));
  return rounded(y, Math.ceil(Math.min(15, 3 + Math.max(2, extra))) || 5);
}

export function marker(lesson, chart) {
  const { editor } = lesson;
  const shown = () => lesson.has("marker");
  const mark = (marker, pause) =>
    lesson.changes.draft({ view: { marker }, label: tr("move the marker") }, pause);
  const x = () => {
    const [low, high] = lesson.limits.x;
    return lesson.view.marker ?? editor.tidy("x", low + 0.7 * (high - low));
  };
  const y = () => lesson.curve()(x());
  const bestY = () => (lesson.best ? curveOf(lesson.best, lesson.best.values)(x()) : Number.NaN);
  const xText = () => formatValue(x(), lesson.scene.x);
  const yText = () => formatPrediction(lesson, y());

  const [guides, onBest] = [svg("path.guides"), svg("circle.lowest")];
  const flagText = () => `${xText()} → ${yText()}`;
  const flag = html("div.flag", { "aria-hidden": "true", shown }, flagText);
  const position = () => chart.inside(chart.x(x()), Number.isNaN(y()) ? Infinity : chart.y(y()));

  function flagCorner(width) {
    const [across, down] = position();
    const left = Math.min(across + 14, chart.width - width - 2);
    return [left, down > chart.height - 50 ? down - 44 : down + 16];
  }

  /** The marker's column and its flag's box, in whole ems so that names seldom need new places. */
  function boxes() {
    const [{ em }, [across]] = [chart, position()];
    const width = em * (2 + Math.ceil(flagText().length / 2));
    const [left, top] = flagCorner(width).map((edge) => em * Math.floor(edge / em));
    return [
      [across - em / 2, -Infinity, across + em / 2, Infinity],
      [left, top, left + width, top + 3 * em],
    ];
  }

  function draw(knob) {
    const [across, down] = position();
    put(guides, { d: `M0 ${down}H${across}V${chart.height}` });
    const best = bestY();
    if (show(onBest, Number.isFinite(best))) put(onBest, { cx: chart.x(x()), cy: chart.y(best) });
    place(knob, across, down);
    place(flag, ...flagCorner(flag.offsetWidth));
  }
  const knob = html("div.handle.marker", {
    role: "slider",
    tabindex: 0,
    shown,
    draw,
    "aria-label": tr("Prediction marker"),
    "aria-valuemin": () => lesson.limits.x[0],
    "aria-valuemax": () => lesson.limits.x[1],
    "aria-valuenow": x,
    "aria-valuetext": () => tr("{x} predicts {y}", { x: xText(), y: yText() }),
    onpointerdown: (down) => follow(down, (event) => mark(editor.tidy("x", chart.under(event).x))),
    onkeydown: (event) => {
      const steps = arrow(event);
      if (steps) mark(editor.nudged("x", x(), steps[0] + steps[1]));
    },
  });
  chart.layer({ shown }, guides, onBest);
  chart.area.append(flag, knob);
  chart.reserved.push(() => (shown() ? boxes() : []));

  const axis = () => lesson.scene.x;
  const box = valueBox(lesson, tr("Predict at x"), { value: x, axis, onType: mark });
  const name = html("span.column", () => axis().name);
  const whose = html("span", () => `${words(lesson).yours} `);
  const bestText = () => formatPrediction(lesson, bestY());
  const best = html("b", { "data-testid": "best-prediction" }, bestText);
  const predictions = html(
    "p.split",
    html("span.yours", whose, html("b", { "data-testid": "prediction" }, yText)),
    html("span.best", { shown: () => lesson.best }, tr("Best fit"), " ", best),
  );
  const note = html("p.note", () => {
    const outside = x() < axis().extent[0] || x() > axis().extent[1];
    return outside ? tr("This is past the data, where the pattern may not hold.") : "";
  });
  return card(lesson, "marker", tr("Predict"), html("div.row", name, "=", box), predictions, note);
}
