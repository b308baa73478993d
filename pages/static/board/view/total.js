// The user's total, as a number and as a bar, and the controls that reveal the best fit.

import { rounded, steady } from "../model/numbers.js";
import { equation, noun, totalName } from "../model/words.js";
import { button, html, put, seconds, show, write } from "./dom.js";
import { tick } from "./inputs.js";

const HELP = {
  vertical: "SSE: each point’s distance above or below, squared, and all added up.",
  horizontal: "Each point’s distance sideways from the line, squared, and all added up.",
  absolute: "Each point’s distance above or below the line, all added up.",
};

function remark(lesson) {
  const { scene, total, view } = lesson;
  if (scene.measure === "horizontal" && lesson.values[0] === 0 && total !== 0) {
    return "Going sideways, a point never meets a flat line. Turn the line.";
  }
  if (Number.isNaN(total) && !lesson.late) {
    return `With these values the ${noun(lesson)} is undefined at some of the points.`;
  }
  if (view.best) return scene.answer.remark;
  return view.toolbar ? "" : `Move the ${noun(lesson)} to make the total as small as you can.`;
}

export function total(lesson) {
  const name = html("h2");
  const number = html("span", { class: "number", "data-testid": "sse" });
  const [least, extra] = ["least", "extra"].map((kind) => html("div", { class: kind }));
  const [floor, excess] = ["least", "extra"].map((kind) => html("b", { "data-testid": kind }));
  const split = html(
    "p",
    { class: "split" },
    html("span", { class: "best" }, "least possible ", floor),
    html("span", { class: "yours" }, "+ your extra ", excess),
  );
  const answer = html("span", { "data-testid": "best-equation" });
  const answerRow = html("p", { class: "answer best" }, html("b", {}, "Best fit "), answer);
  const note = html("p", { class: "note", "data-testid": "remark" });
  const help = html("p", { class: "note", hidden: "" });
  const ask = button("?", () => put(ask, { "aria-expanded": show(help, help.hidden) }), {
    class: "help",
    "aria-label": "What is this total?",
    "aria-expanded": false,
  });
  const ticks = [
    tick(lesson, "squares", "Squares"),
    tick(lesson, "mean", "Mean line"),
    tick(lesson, "best", "Best fit"),
  ];
  const element = html(
    "section",
    { class: "total" },
    html("div", { class: "headline" }, name, ask, number),
    help,
    html("div", { class: "bar", "aria-hidden": "true" }, least, extra),
    split,
    html("div", { class: "ticks" }, ...ticks.map((each) => each.element)),
    html(
      "div",
      { class: "buttons" },
      button("Snap to best", () => lesson.snap(seconds(0.7)), { class: "main" }),
      button("Reset", () => lesson.reset()),
    ),
    answerRow,
    note,
  );

  function draw() {
    const { scene, best, total: sum } = lesson;
    const weighted = scene.points.weights ? " Points with more weight count for more (χ²)." : "";
    write(name, totalName(scene));
    write(help, HELP[scene.measure] + weighted);
    write(number, steady(sum));
    put(number, { "aria-busy": lesson.late });
    // The bar holds its scale until the total outgrows it.
    const full = Math.max(1.25 * scene.answer.baseline, sum) || 1;
    const base = Math.min(best?.cost ?? 0, sum);
    least.style.width = `${(100 * base) / full || 0}%`;
    extra.style.width = `${sum === Infinity ? 100 : (100 * (sum - base)) / full || 0}%`;
    show(answerRow, best);
    if (show(split, best)) {
      const over = sum - best.cost;
      write(floor, steady(best.cost));
      const noise = 1e-7 * best.cost + 1e-22 * scene.answer.baseline;
      write(excess, rounded(over <= noise ? 0 : over));
      write(answer, equation(best, best.written));
    }
    write(note, remark(lesson));
    for (const each of ticks) each.draw();
  }
  return { element, draw };
}
