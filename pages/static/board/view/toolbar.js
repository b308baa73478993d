// The row of lesson tools, folded away until the teacher opens it.

import { button, html } from "../../shared/dom.js";
import { tr, tr_later } from "../../text/gettext.js";

export const TOOLS = {
  edit: [tr_later("Edit points"), tr_later("Drag, add and remove points")],
  pins: [tr_later("Guesses"), tr_later("Pin attempts by name, and rank them")],
  landscape: [tr_later("Landscape"), tr_later("The sum of squares for every slope and intercept")],
  descent: [tr_later("Descent"), tr_later("Let gradient descent find the best line")],
  areas: [tr_later("R²"), tr_later("R² as areas")],
  marker: [tr_later("Predict"), tr_later("Read a prediction off the line")],
  why: [tr_later("Why squares?"), tr_later("Add up horizontal squares or absolute residuals")],
  model: [tr_later("Any model"), tr_later("Put a curve on the board")],
  options: [tr_later("Options"), tr_later("The mean line, the squares and the pivot")],
};
const HISTORY = {
  undo: [tr_later("Undo"), (change) => tr("Undo: {change}", { change })],
  redo: [tr_later("Redo"), (change) => tr("Redo: {change}", { change })],
};

/** `offered` names the tools. */
export function toolbar(lesson, presenter, offered) {
  function chip(tool) {
    const [label, help] = TOOLS[tool];
    const toggle = () => {
      // The model is chosen on the page around the board.
      if (tool === "model" && !lesson.has(tool)) presenter.leave();
      lesson.toggle(tool);
    };
    return button(tr(label), toggle, {
      class: "chip",
      "aria-pressed": () => lesson.has(tool),
      title: () => lesson.whyUnavailable(tool) || tr(help),
      disabled: () => Boolean(lesson.whyUnavailable(tool)),
    });
  }
  const open = () => lesson.view.toolbar;
  const settings = { class: "chip opener", "aria-expanded": open };
  return html(
    "div.toolbar",
    { role: "group", "aria-label": tr("Lesson"), shown: () => offered.length },
    button(tr("Lesson tools"), () => lesson.set({ toolbar: !open() }), settings),
    html("div.tray", { shown: open }, ...offered.map(chip)),
  );
}

/** Undo and Redo, for when the app's own are out of sight. */
export const historyButtons = (lesson, shown) =>
  Object.entries(HISTORY).map(([way, [label, title]]) =>
    button(tr(label), () => lesson.stepHistory(way), {
      class: "chip",
      shown,
      title: () => (lesson.history[way] ? title(lesson.history[way]) : ""),
      disabled: () => !lesson.history[way],
    }),
  );
