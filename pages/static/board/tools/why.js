// Why squares, and why vertical? Other ways to score a line, each with its own best line.

import { html } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { card, radios } from "../view/inputs.js";

export function why(lesson) {
  const measures = {
    vertical: {
      label: tr("Vertical squares"),
      step: tr("add up vertical squares"),
      note: tr("Errors are measured in y, because y is what the line predicts."),
    },
    horizontal: {
      label: tr("Horizontal squares"),
      step: tr("add up horizontal squares"),
      note: tr("This line predicts x from y. Unless the points are in line, it is a steeper one."),
    },
    absolute: {
      label: tr("Absolute residuals"),
      step: tr("add up absolute residuals"),
      note: tr("A far point pulls no harder than a near one, but no formula gives the best line."),
    },
  };
  const choice = radios(lesson, "measure", tr("What to add up"), measures);
  const note = html("p.note", () => measures[lesson.view.measure].note);
  return card(lesson, "why", tr("Why squares, and why vertical?"), choice, note);
}
