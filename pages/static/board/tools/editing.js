// Edit points: drag one, click to add one, double-click to remove one; or do the same by keys.

import { arrow, bind, button, follow, html } from "../../shared/dom.js";
import { tr, tr_later } from "../../text/gettext.js";
import { card, valueBox } from "../view/inputs.js";
import { pointUnder } from "../view/pointing.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;
const BOXES = { x: tr_later("The point’s x"), y: tr_later("The point’s y") };

export function editing(lesson, chart) {
  const { editor } = lesson;
  const active = () => lesson.has("edit") && !lesson.scene.locked;
  const placeAt = (across, down) => {
    const { x, y } = chart.at(across, down);
    return { x: editor.tidy("x", x), y: editor.tidy("y", y) };
  };
  let added = Number.NEGATIVE_INFINITY;
  let pressesSinceAdding = 2;

  function press(down) {
    const index = pointUnder(lesson, chart, down);
    if (!active() || down.button || (index < 0 && down.target.closest(".handle, button"))) return;
    const start = chart.pointer(down);
    let dragged = false;
    editor.choose(index);
    const moved = (event) => {
      const at = chart.pointer(event);
      dragged ||= Math.hypot(at[0] - start[0], at[1] - start[1]) > SLACK;
      if (dragged && editor.index >= 0) editor.move(placeAt(...at));
    };
    follow(down, moved, () => {
      // The second click of a double click neither adds another point nor removes the new one.
      if (index >= 0 || dragged || down.timeStamp - added < 400) return;
      added = down.timeStamp;
      pressesSinceAdding = 0;
      editor.add(placeAt(...start));
    });
  }

  const addInMiddle = () => editor.add(placeAt(chart.width / 2, chart.height / 2));

  function key(event) {
    if (!active()) return;
    const from = editor.place;
    const steps = from && arrow(event);
    if (steps) {
      const [x, y] = ["x", "y"].map((axis, i) => editor.nudged(axis, from[axis], steps[i]));
      editor.move({ x, y });
    } else if (event.key === "Delete" || event.key === "Backspace") editor.remove();
    else if (event.key === "Enter" || event.key === "Insert") addInMiddle();
  }

  chart.area.addEventListener("pointerdown", () => pressesSinceAdding++, { capture: true });
  chart.area.addEventListener("pointerdown", press, { capture: true });
  chart.area.addEventListener("keydown", key, { capture: true });
  bind(chart.area, {
    ondblclick: () => active() && pressesSinceAdding >= 2 && editor.remove(),
    draw: (area) => area.classList.toggle("editing", active()),
  });

  const chosen = () => (active() ? editor.place : null);
  const box = (axis) =>
    valueBox(lesson, tr(BOXES[axis]), {
      value: () => chosen()?.[axis] ?? null,
      axis: () => lesson.scene[axis],
      onEnter: (value) => editor.place && editor.move({ ...editor.place, [axis]: value }),
    });
  const hint = tr("Drag a point. Click to add one; double-click to remove one.");
  const buttons = html(
    "div.buttons",
    button(tr("Next point"), () => editor.chooseNext(1)),
    button(tr("Add"), addInMiddle, { "aria-label": tr("Add a point"), disabled: () => !active() }),
    button(tr("Remove"), () => editor.remove(), {
      "aria-label": tr("Remove the point"),
      disabled: () => !chosen(),
    }),
  );
  const note = html("p.note", () => lesson.scene.locked || hint);
  const row = html("div.row", "x", box("x"), "y", box("y"));
  return card(lesson, "edit", tr("Edit points"), note, row, buttons);
}
