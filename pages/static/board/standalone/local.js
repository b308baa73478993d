// The board with no server behind it. Its changes are kept, and undone, in the page.

import { createBoard } from "../board.js";

class LocalOutbox {
  pending = [];
  /** The lesson that it serves. */
  lesson = null;
  #steps = { undo: [], redo: [] };

  /** Show a scene and a view, as the server would. */
  show(view, scene = null) {
    this.view = view;
    const [undo, redo] = Object.values(this.#steps).map((steps) => steps.at(-1)?.label ?? null);
    this.lesson.receive({ scene, view, history: { undo, redo }, method: "" });
  }

  submit({ label, view: changed, history }) {
    const { view } = this;
    if (history) {
      const step = this.#steps[history].pop();
      if (!step) return;
      this.#steps[history === "undo" ? "redo" : "undo"].push({ label: step.label, view });
      this.show({ ...step.view, tools: view.tools, toolbar: view.toolbar });
      return;
    }
    const next = { ...view, ...changed };
    if (label && JSON.stringify(next) !== JSON.stringify(view)) {
      this.#steps = { undo: [...this.#steps.undo, { label, view }], redo: [] };
    }
    this.show(next);
  }

  confirm() {
    return [];
  }

  close() {}
}

/** What the server wrote into the page. */
export const pageData = () => JSON.parse(document.getElementById("data").textContent);

/** Put a board in the page, on a handout's scene. `offer` is passed to `createBoard`. */
export function openStandalone({ scene, view, colours }, offer) {
  const outbox = new LocalOutbox();
  const board = createBoard({ outbox, page: document.body, standalone: true, ...offer });
  board.setColours(colours);
  outbox.lesson = board.lesson;
  outbox.show(view, scene);
  document.querySelector("main").replaceChildren(board.root);
  return board;
}
