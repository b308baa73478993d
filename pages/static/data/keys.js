// Moving about the table by keyboard, as in a spreadsheet.

import { FIRST_CELL, isTyped } from "./grid.js";

const IME_KEY = 229;
const controlIn = (cell) => cell?.querySelector("input, button");
const editable = (line) => [...(line?.querySelectorAll("[data-column]:read-write") ?? [])];

export function focusOn(control) {
  if (!control || control.closest(".blank .tick, .blank .end")) return false;
  control.focus();
  if (control.type === "text") control.select();
  return true;
}

/** `actions` has `commit(box)`, `revert(box)`, `turn(step, cell index)`, `undo()` and `leave()`. */
export function listenToKeys(table, actions) {
  // Enter goes back to the column where a run of Tabs began.
  let home = null;
  table.addEventListener("pointerdown", () => {
    home = null;
  });

  function vertical(control, step, index = control.closest("td, th").cellIndex) {
    actions.commit(control);
    const line = table.rows[control.closest("tr").rowIndex + step];
    const leaving = !line || line.rowIndex === 0;
    if (leaving && actions.turn(step, index)) return;
    if (!focusOn(controlIn(line?.cells[index]))) focusOn(control);
  }

  function sideways(control, step) {
    const { selectionStart: from, selectionEnd: to, value } = control;
    const whole = from === 0 && to === value.length;
    const atEdge = from === to && from === (step < 0 ? 0 : value.length);
    if (control.type === "text" && !whole && !atEdge) return false;
    const cell = control.closest("td, th");
    return focusOn(controlIn(cell.parentElement.cells[cell.cellIndex + step]));
  }

  function tab(control, step) {
    actions.commit(control);
    const { rowIndex } = control.closest("tr");
    const index = control.closest("td, th").cellIndex;
    const ahead = editable(table.rows[rowIndex]).filter(
      (box) => step * (box.closest("td, th").cellIndex - index) > 0,
    );
    home = ahead.length ? (home ?? index) : null;
    const boxes = ahead.length ? ahead : editable(table.rows[rowIndex + step]);
    if (boxes.length) return focusOn(boxes.at(step > 0 ? 0 : -1));
    return step > 0 && actions.turn(step, FIRST_CELL);
  }

  function handle({ key, target, shiftKey, ctrlKey, metaKey }) {
    const step = shiftKey ? -1 : 1;
    if (key === "Tab") return tab(target, step);
    const began = home ?? undefined;
    if (key === "Enter" || key.startsWith("Arrow")) home = null;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      return !shiftKey && sideways(target, key === "ArrowLeft" ? -1 : 1);
    }
    if (key === "Enter" && target.type === "text") vertical(target, step, began);
    else if (key === "ArrowUp" || key === "ArrowDown") vertical(target, key === "ArrowUp" ? -1 : 1);
    else if (key === "Escape") actions.revert(target) || actions.leave();
    else if (key === "F2" && target.type === "text") target.selectionStart = target.value.length;
    else if (key === "z" && (ctrlKey || metaKey) && !shiftKey && !isTyped(target)) actions.undo();
    else return false;
    return true;
  }

  table.addEventListener("keydown", (event) => {
    // Safari ends the composition before it sends the Enter that confirms it.
    const composing = event.isComposing || event.keyCode === IME_KEY;
    if (!composing && handle(event)) event.preventDefault();
  });
}

/** Keys pressed while the next page is on its way belong to the cell that is about to appear. */
export function holdKeys(root) {
  let held = null;
  const hold = (event) => {
    if (!held || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    held = event.key === "Escape" ? null : [...held, event];
  };
  root.addEventListener("keydown", hold, { capture: true });

  function press(event) {
    const box = root.getRootNode().activeElement;
    if (!box?.dispatchEvent(new KeyboardEvent("keydown", event))) return;
    if (!box.matches("[data-column]:read-write")) return;
    const { selectionStart: from, selectionEnd: to } = box;
    if (event.key.length === 1) box.setRangeText(event.key, from, to, "end");
    if (event.key === "Backspace") box.setRangeText("", from < to ? from : Math.max(to - 1, 0), to);
  }

  return {
    start() {
      held ??= [];
    },
    release() {
      const events = held ?? [];
      held = null;
      events.forEach(press);
    },
  };
}
