// The user's total, as a number and as a bar, and the controls that reveal the best fit.

import { tr, tr_later } from "../../text/gettext.js";
import { rounded, steady } from "../model/numbers.js";
import { equationOf, sentences, totalName, words } from "../model/words.js";
import { button, html, put, seconds, show, write } from "./dom.js";
import { tick } from "./inputs.js";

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
  if (Number.isNaN(total) && !lesson.late) return words(lesson).undefinedAt;
  return view.best ? sentences(scene.answer.remark, lesson.method) : "";
}

export function total(lesson) {
  const name = html("h2");
  const number = html("span", { class: "number", "data-testid": "sse" });
  const [least, extra] = ["least", "extra"].map((kind) => html("div", { class: kind }));
  const [floor, excess] = ["least", "extra"].map((kind) => html("b", { "data-testid": kind }));
  const split = html(
    "p",
    { class: "split" },
    html("span", { class: "best" }, tr("Minimum"), " ", floor),
    html("span", { class: "yours" }, tr("Above it by"), " ", excess),
  );
  const element = html(
    "section",
    { class: "total" },
    html("div", { class: "headline" }, name, number),
    html("div", { class: "bar", "aria-hidden": "true" }, least, extra),
    split,
  );

  function draw() {
    const { scene, best, total: sum } = lesson;
    write(name, totalName(scene));
    put(name, { title: sentences(tr(HELP[scene.measure]), scene.points.weights && tr(WEIGHTED)) });
    write(number, steady(sum));
    put(number, { "aria-busy": lesson.late });
    // The bar holds its scale until the total outgrows it.
    const full = Math.max(1.25 * scene.answer.baseline, sum) || 1;
    const base = Math.min(best?.cost ?? 0, sum);
    least.style.width = `${(100 * base) / full || 0}%`;
    extra.style.width = `${sum === Infinity ? 100 : (100 * (sum - base)) / full || 0}%`;
    // The row keeps its room, so that the buttons below stay put.
    split.style.visibility = best ? "" : "hidden";
    if (!best) return;
    const over = sum - best.cost;
    write(floor, steady(best.cost));
    const noise = 1e-7 * best.cost + 1e-22 * scene.answer.baseline;
    write(excess, rounded(over <= noise ? 0 : over));
  }
  return { element, draw };
}

/** `controls` names those to offer, of "best" and "reset". */
export function reveal(lesson, controls) {
  const shown = tick(lesson, "best", tr("Best fit"), [
    tr("hide the best fit"),
    tr("show the best fit"),
  ]);
  const snap = button(tr("Snap to best"), () => lesson.snap(seconds(0.7)), { class: "main" });
  const offered = {
    best: [shown.element, snap],
    reset: [button(tr("Reset"), () => lesson.reset())],
  };
  const answer = html("span", { "data-testid": "best-equation" });
  const answerRow = html("p", { class: "answer best" }, html("b", {}, tr("Best fit"), " "), answer);
  const note = html("p", { class: "note", "data-testid": "remark" });
  const buttons = html("div", { class: "buttons" }, ...controls.flatMap((name) => offered[name]));
  show(buttons, controls.length);

  function draw() {
    const { best, scene } = lesson;
    shown.draw();
    answerRow.style.visibility = best ? "" : "hidden";
    write(answer, best ? equationOf({ ...scene.form, ...best }, best.written) : "");
    write(note, remark(lesson));
  }
  return { element: html("section", { class: "reveal" }, buttons, answerRow, note), draw };
}
