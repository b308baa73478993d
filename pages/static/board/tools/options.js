// What else the plot shows, and what stays still as the line turns.

import { html } from "../../shared/dom.js";
import { tr, tr_in } from "../../text/gettext.js";
import { card, checkbox, radios } from "../view/inputs.js";

export function options(lesson) {
  const checkboxes = html(
    "div.checkboxes",
    checkbox(lesson, "squares", tr_in("the shapes on the plot", "Squares"), [
      tr("hide the squares"),
      tr("show the squares"),
    ]),
    checkbox(lesson, "mean", tr("Mean line"), [tr("hide the mean line"), tr("show the mean line")]),
  );
  const pivots = {
    origin: { label: tr("Intercept"), step: tr("turn about the intercept") },
    centre: { label: tr("Centre of data"), step: tr("turn about the centre") },
  };
  const current = () => (lesson.line.centred ? "centre" : "origin");
  const pivot = radios(lesson, "pivot", tr("Turn about"), pivots, current);
  const turning = html("div.turning", { shown: () => lesson.isLine }, tr("Turn about"), pivot);
  return card(lesson, "options", tr("Options"), checkboxes, turning);
}
