// The row of lesson tools, folded away until the teacher opens it.

import { button, html, put, show } from "./dom.js";

export const TOOLS = {
  edit: ["Edit points", "Drag, add and remove points"],
  pins: ["Guesses", "Pin attempts by name, and rank them"],
  landscape: ["Landscape", "The sum of squares for every slope and intercept"],
  descent: ["Descent", "Let gradient descent find the best line"],
  areas: ["R²", "R² as areas"],
  marker: ["Predict", "Read a prediction off the line"],
  why: ["Why squares?", "Add up horizontal squares or absolute residuals"],
  model: ["Any model", "Put a curve on the board"],
  options: ["Options", "The mean line, the squares and the pivot"],
};
const TRAVEL = {
  undo: ["Undo", (label) => `Undo: ${label}`],
  redo: ["Redo", (label) => `Redo: ${label}`],
};

/** `offered` names the tools. Undo and Redo show if the board is `alone`, or is presenting. */
export function toolbar(lesson, presenter, offered, alone) {
  function toggle(tool) {
    // The model is chosen on the page around the board.
    if (tool === "model" && !lesson.has(tool)) presenter.leave();
    lesson.toggle(tool);
  }

  const chip = (label, action) => button(label, action, { class: "chip" });
  const chips = offered.map((tool) => [tool, chip(TOOLS[tool][0], () => toggle(tool))]);
  const travel = Object.keys(TRAVEL).map((way) => [
    way,
    chip(TRAVEL[way][0], () => lesson.travel(way)),
  ]);
  const tray = html("div", { class: "tray" }, ...chips.map(([, each]) => each));
  const opener = button("Lesson tools", () => lesson.set({ toolbar: !lesson.view.toolbar }), {
    class: "chip opener",
  });
  const settings = { class: "toolbar", role: "group", "aria-label": "Lesson", hidden: "" };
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
    put(opener, { "aria-expanded": show(tray, lesson.view.toolbar) });
    for (const [tool, each] of chips) {
      put(each, { "aria-pressed": lesson.has(tool), title: lesson.barred(tool) || TOOLS[tool][1] });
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
