// The row of lesson tools, folded away until the teacher opens it.

import { tr, tr_later } from "../../text/gettext.js";
import { button, html, put, show } from "./dom.js";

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
const TRAVEL = {
  undo: [tr_later("Undo"), (change) => tr("Undo: {change}", { change })],
  redo: [tr_later("Redo"), (change) => tr("Redo: {change}", { change })],
};

/** `offered` names the tools. Undo and Redo show if the board is `alone`, or is presenting. */
export function toolbar(lesson, presenter, offered, alone) {
  function toggle(tool) {
    // The model is chosen on the page around the board.
    if (tool === "model" && !lesson.has(tool)) presenter.leave();
    lesson.toggle(tool);
  }

  const chip = (label, action) => button(tr(label), action, { class: "chip" });
  const chips = offered.map((tool) => [tool, chip(TOOLS[tool][0], () => toggle(tool))]);
  const travel = Object.keys(TRAVEL).map((way) => [
    way,
    chip(TRAVEL[way][0], () => lesson.travel(way)),
  ]);
  const tray = html("div", { class: "tray" }, ...chips.map(([, each]) => each));
  const opener = button(tr("Lesson tools"), () => lesson.set({ toolbar: !lesson.view.toolbar }), {
    class: "chip opener",
  });
  const settings = { class: "toolbar", role: "group", "aria-label": tr("Lesson"), hidden: "" };
  const element = html("div", settings, opener, tray);
  const actions = html(
    "div",
    { class: "actions" },
    ...travel.map(([, each]) => each),
    presenter.element,
  );

  function draw() {
    show(element, offered.length);
    show(actions, offered.length);
    show(presenter.element, lesson.view.toolbar || lesson.showsClass || presenter.presenting);
    put(opener, { "aria-expanded": show(tray, lesson.view.toolbar) });
    for (const [tool, each] of chips) {
      put(each, {
        "aria-pressed": lesson.has(tool),
        title: lesson.barred(tool) || tr(TOOLS[tool][1]),
      });
      each.disabled = Boolean(lesson.barred(tool));
    }
    for (const [way, each] of travel) {
      const label = lesson.history[way];
      show(each, alone || presenter.presenting);
      put(each, { title: label ? TRAVEL[way][1](label) : "" });
      each.disabled = !label;
    }
  }
  return { element, actions, draw };
}
