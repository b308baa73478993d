// The row of lesson tools, folded away until the teacher opens it.

import { button, html, put, show } from "./dom.js";

const TOOLS = {
  edit: ["Edit points", "Drag, add and remove points"],
  landscape: ["Landscape", "The sum for every slope and intercept"],
  descent: ["Descent", "Let gradient descent find the best line"],
  areas: ["R²", "R² as areas"],
  pins: ["Guesses", "Pin the class’s attempts"],
  marker: ["Predict", "Read a prediction off the line"],
  why: ["Why squares?", "Score horizontal squares or absolute lengths"],
  model: ["Any model", "Put a curve on the board"],
};
/** The tools that want the same place under the plot. */
const RIVALS = { areas: ["landscape", "descent"], landscape: ["areas"], descent: ["areas"] };

export function toolbar(lesson, presenter) {
  function toggle(tool) {
    const { tools } = lesson.view;
    const rest = tools.filter((each) => each !== tool && !RIVALS[tool]?.includes(each));
    const opening = !tools.includes(tool);
    // The model is chosen on the page around the board.
    if (tool === "model" && opening) presenter.leave();
    lesson.set({ tools: opening ? [...rest, tool] : rest });
    lesson.link.flush();
  }

  const chips = Object.entries(TOOLS).map(([tool, [label]]) => [
    tool,
    button(label, () => toggle(tool), { class: "chip" }),
  ]);
  const tray = html("div", { class: "tray" }, ...chips.map(([, chip]) => chip));
  const opener = button("Lesson tools", () => lesson.set({ toolbar: !lesson.view.toolbar }), {
    class: "chip opener",
  });
  const settings = { class: "toolbar", role: "group", "aria-label": "Lesson" };
  const element = html("div", settings, opener, tray, presenter.element);

  function draw() {
    const open = show(tray, lesson.view.toolbar);
    show(presenter.element, open || presenter.presenting);
    put(opener, { "aria-expanded": open });
    for (const [tool, chip] of chips) {
      put(chip, { "aria-pressed": lesson.has(tool), title: lesson.barred(tool) || TOOLS[tool][1] });
      chip.disabled = Boolean(lesson.barred(tool));
    }
  }
  return { element, draw };
}
