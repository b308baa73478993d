// What else the plot shows, and what stays still as the line turns.

import { html, show } from "../view/dom.js";
import { card, choice, tick } from "../view/inputs.js";

const PIVOTS = { origin: "Intercept", centre: "Centre of data" };
const STEPS = { origin: "turn about the intercept", centre: "turn about the centre" };

export function options(lesson) {
  const ticks = [
    tick(lesson, "squares", "Squares", ["hide the squares", "show the squares"]),
    tick(lesson, "mean", "Mean line", ["hide the mean line", "show the mean line"]),
  ];
  const pivot = choice("Turn about", PIVOTS, (value) => lesson.set({ pivot: value }, STEPS[value]));
  const turning = html("div", { class: "turning" }, "Turn about", pivot.element);
  const children = [html("div", { class: "ticks" }, ...ticks.map((each) => each.element)), turning];
  return card(lesson, "options", "Options", children, () => {
    for (const each of ticks) each.draw();
    if (show(turning, lesson.isLine)) pivot.set(lesson.line.centred ? "centre" : "origin");
  });
}
