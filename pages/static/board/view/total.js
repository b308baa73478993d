// The user's total, as a number and as a bar, and the controls that reveal the best fit.

import { button, html, seconds } from "../../shared/dom.js";
import { tr, tr_later } from "../../text/gettext.js";
import { formatTotal, rounded } from "../model/numbers.js";
import { bestEquation, sentences, totalName, words } from "../model/words.js";
import { checkbox } from "./inputs.js";

const HELP = {
  vertical: tr_later(
    "Each point’s residual, its distance above or below, is squared. These are added up.",
  ),
  horizontal: tr_later(
    "Each point’s distance sideways from the line is squared. These are added up.",
  ),
  absolute: tr_later("Each point’s distance above or below the line is added up."),
};
const WEIGHTED = tr_later("A point with a smaller uncertainty counts for more.");

function remark(lesson) {
  const { scene, total, view } = lesson;
  if (scene.measure === "horizontal" && lesson.values[0] === 0 && total !== 0) {
    return tr("Going sideways, a point never meets a flat line. Turn the line.");
  }
  if (Number.isNaN(total) && !lesson.totals.late) return words(lesson).undefinedAt;
  return view.best ? sentences(scene.answer.remark, lesson.method) : "";
}

/** How far the total is above the minimum, leaving out the rounding of the arithmetic. */
function excess({ total, best, scene }) {
  const noise = 1e-7 * best.cost + 1e-22 * scene.answer.baseline;
  return total - best.cost <= noise ? 0 : total - best.cost;
}

/** A row about the best fit keeps its room while that is hidden, so the buttons below stay put. */
const withBest = (lesson) => ({ style: () => (lesson.best ? "" : "visibility: hidden") });

function bar(lesson) {
  const [least, extra] = [html("div.least"), html("div.extra")];
  function draw() {
    const { scene, best, total: sum } = lesson;
    // The bar holds its scale until the total outgrows it.
    const full = Math.max(1.25 * scene.answer.baseline, sum) || 1;
    const base = Math.min(best?.cost ?? 0, sum);
    least.style.width = `${(100 * base) / full || 0}%`;
    extra.style.width = `${sum === Infinity ? 100 : (100 * (sum - base)) / full || 0}%`;
  }
  return html("div.bar", { "aria-hidden": "true", draw }, least, extra);
}

export function total(lesson) {
  const title = () =>
    sentences(tr(HELP[lesson.scene.measure]), lesson.scene.points.weights && tr(WEIGHTED));
  const name = html("h2", { title }, () => totalName(lesson.scene));
  const busy = () => lesson.totals.late;
  const number = html("span.number", { "data-testid": "sse", "aria-busy": busy }, () =>
    formatTotal(lesson.total),
  );
  const figure = (id, text) => html("b", { "data-testid": id, shown: () => lesson.best }, text);
  const least = figure("least", () => formatTotal(lesson.best.cost));
  const extra = figure("extra", () => rounded(excess(lesson)));
  const split = html(
    "p.split",
    withBest(lesson),
    html("span.best", tr("Minimum"), " ", least),
    html("span.yours", tr("Above it by"), " ", extra),
  );
  return html("section.total", html("div.headline", name, number), bar(lesson), split);
}

/** `controls` names those to offer, of "best" and "reset". */
export function reveal(lesson, controls) {
  const offered = {
    best: [
      checkbox(lesson, "best", tr("Best fit"), [tr("hide the best fit"), tr("show the best fit")]),
      button(tr("Snap to best"), () => lesson.snap(seconds(0.7)), { class: "main" }),
    ],
    reset: [button(tr("Reset"), () => lesson.reset())],
  };
  const equation = html("span", { "data-testid": "best-equation" }, () => bestEquation(lesson));
  return html(
    "section.reveal",
    html("div.buttons", { shown: () => controls.length }, ...controls.flatMap((c) => offered[c])),
    html("p.answer.best", withBest(lesson), html("b", tr("Best fit"), " "), equation),
    html("p.note", { "data-testid": "remark" }, () => remark(lesson)),
  );
}
