// Why squares, and why vertical? Other ways to score a line, each with its own best line.

import { tr, tr_later } from "../../text/gettext.js";
import { html, write } from "../view/dom.js";
import { card, choice } from "../view/inputs.js";

const STEPS = {
  vertical: tr_later("add up vertical squares"),
  horizontal: tr_later("add up horizontal squares"),
  absolute: tr_later("add up absolute residuals"),
};
const LESSONS = {
  vertical: tr_later("Errors are measured in y, because y is what the line predicts."),
  horizontal: tr_later(
    "This line predicts x from y. Unless the points are in line, it is a steeper one.",
  ),
  absolute: tr_later(
    "A far point pulls no harder than a near one, but no formula gives the best line.",
  ),
};

export function why(lesson) {
  const labels = {
    vertical: tr("Vertical squares"),
    horizontal: tr("Horizontal squares"),
    absolute: tr("Absolute residuals"),
  };
  const measure = choice(tr("What to add up"), labels, (value) =>
    lesson.set({ measure: value }, tr(STEPS[value])),
  );
  const note = html("p", { class: "note" });
  return card(lesson, "why", tr("Why squares, and why vertical?"), [measure.element, note], () => {
    measure.set(lesson.view.measure);
    write(note, tr(LESSONS[lesson.view.measure]));
  });
}
