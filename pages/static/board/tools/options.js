// What else the plot shows, and what stays still as the line turns.

import { tr, tr_in } from "../../text/gettext.js";
import { html, show } from "../view/dom.js";
import { card, choice, tick } from "../view/inputs.js";

export function options(lesson) {
  const ticks = [
    tick(lesson, "squares", tr_in("the shapes on the plot", "Squares"), [
      tr("hide the squares"),
      tr("show the squares"),
    ]),
    tick(lesson, "mean", tr("Mean line"), [tr("hide the mean line"), tr("show the mean line")]),
  ];
  const pivots = { origin: tr("Intercept"), centre: tr("Centre of data") };
  const steps = { origin: tr("turn about the intercept"), centre: tr("turn about the centre") };
  const pivot = choice(tr("Turn about"), pivots, (value) =>
    lesson.set({ pivot: value }, steps[value]),
  );
  const turning = html("div", { class: "turning" }, tr("Turn about"), pivot.element);
  const children = [html("div", { class: "ticks" }, ...ticks.map((each) => each.element)), turning];
  return card(lesson, "options", tr("Options"), children, () => {
    for (const each of ticks) each.draw();
    if (show(turning, lesson.isLine)) pivot.set(lesson.line.centred ? "centre" : "origin");
  });
}
