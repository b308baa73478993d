// The board with no server behind it. Its changes are kept, and undone, in the page.

import { createBoard } from "../board.js";

class LocalLink {
  pending = [];
  settled = true;
  #steps = { undo: [], redo: [] };

  constructor(lesson) {
    this.lesson = lesson;
  }

  /** Show a scene and a view, as the server would. */
  show(view, scene = null) {
    this.view = view;
    const [undo, redo] = Object.values(this.#steps).map((steps) => steps.at(-1)?.label ?? null);
    this.lesson.receive({ scene, view, history: { undo, redo }, method: "" });
  }

  submit({ label, view: changed, travel }) {
    const { view } = this;
    if (travel) {
      const step = this.#steps[travel].pop();
      if (!step) return;
      this.#steps[travel === "undo" ? "redo" : "undo"].push({ label: step.label, view });
      this.show({ ...step.view, tools: view.tools, toolbar: view.toolbar });
      return;
    }
    const next = { ...view, ...changed };
    if (label && JSON.stringify(next) !== JSON.stringify(view)) {
      this.#steps = { undo: [...this.#steps.undo, { label, view }], redo: [] };
    }
    this.show(next);
  }

  hear() {
    return [];
  }

  close() {}
}

/** What the server wrote into the page. */
export const pageData = () => JSON.parse(document.getElementById("data").textContent);

/** Put a board in the page, on a handout's scene. `offer` is passed to `createBoard`. */
export function openAlone({ scene, view, look }, offer) {
  const connect = (lesson) => new LocalLink(lesson);
  const board = createBoard({ connect, page: document.body, alone: true, ...offer });
  board.paint(look);
  board.lesson.link.show(view, scene);
  document.querySelector("main").replaceChildren(board.root);
  return board;
}
