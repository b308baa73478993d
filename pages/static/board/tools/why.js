// Why squares, and why vertical? Other ways to score a line, each with its own best line.

import { html, write } from "../view/dom.js";
import { card, choice } from "../view/inputs.js";

const LABELS = {
  vertical: "Vertical squares",
  horizontal: "Horizontal squares",
  absolute: "Absolute residuals",
};
const STEPS = {
  vertical: "add up vertical squares",
  horizontal: "add up horizontal squares",
  absolute: "add up absolute residuals",
};
const LESSONS = {
  vertical: "Errors are measured in y, because y is what the line predicts.",
  horizontal: "This line predicts x from y. Unless the points are in line, it is a steeper one.",
  absolute: "A far point pulls no harder than a near one, but no formula gives the best line.",
};

export function why(lesson) {
  const measure = choice("What to add up", LABELS, (value) =>
    lesson.set({ measure: value }, STEPS[value]),
  );
  const note = html("p", { class: "note" });
  return card(lesson, "why", "Why squares, and why vertical?", [measure.element, note], () => {
    measure.set(lesson.view.measure);
    write(note, LESSONS[lesson.view.measure]);
  });
}
