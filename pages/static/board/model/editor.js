// Moving, adding and removing points. A move shows at once, and the workspace hears on release.

import { roundWithin } from "./numbers.js";

const PARTS_OF_A_DAY = [1, 24, 1440, 86_400];

export class Editor {
  /** The row id of the point that the user has chosen, or null. */
  chosen = null;
  /** Counts the changes to the points, for views that draw them only when they change. */
  version = 0;

  constructor(lesson) {
    this.lesson = lesson;
  }

  /** The chosen point's position among those drawn, or -1. */
  get index() {
    return this.lesson.scene.points.rows.indexOf(this.chosen);
  }

  get place() {
    const { x, y } = this.lesson.scene.points;
    return this.index < 0 ? null : { x: x[this.index], y: y[this.index] };
  }

  choose(index) {
    this.chosen = this.lesson.scene.points.rows[index] ?? null;
    this.lesson.changed();
  }

  /** Choose the next point to the right (1) or to the left (-1). */
  chooseNext(direction) {
    const { x } = this.lesson.scene.points;
    const order = [...x.keys()].sort((a, b) => x[a] - x[b]);
    const at = order.indexOf(this.index);
    this.choose(order.at(at < 0 ? Math.min(direction, 0) : (at + direction) % order.length));
  }

  /** How many parts of a day a date on this axis is rounded to, or undefined if it is not. */
  #parts(axis) {
    const [low, high] = this.lesson.limits[axis];
    const dates = this.lesson.scene[axis].epoch !== null;
    return dates ? PARTS_OF_A_DAY.find((parts) => (high - low) * parts > 10) : undefined;
  }

  /** A value of x or y as round as a pixel allows; a date in whole days, hours or minutes. */
  tidy(axis, value) {
    const [low, high] = this.lesson.limits[axis];
    const parts = this.#parts(axis);
    return parts ? Math.round(value * parts) / parts : roundWithin(value, (high - low) / 600);
  }

  /** The value after some presses of an arrow key, which always move it. */
  nudged(axis, value, steps) {
    if (!steps) return value;
    const [low, high] = this.lesson.limits[axis];
    const least = 1 / (this.#parts(axis) ?? Infinity);
    const move = Math.max(((high - low) * Math.abs(steps)) / 50, least);
    return this.tidy(axis, value + Math.sign(steps) * move);
  }

  /** Move the chosen point, and have the best fit follow. A drag or a run of keys is one edit. */
  move(place) {
    const { lesson, chosen: row } = this;
    if (lesson.moving) lesson.stop();
    lesson.changes.draft(this.#change({ kind: "move", row, ...place }));
    this.showMoves();
    // A lost answer costs nothing: the edit on release brings the best fit with it.
    lesson.questions.ask("refit", { row, ...place }, (answer) => {
      if (answer) lesson.scene.answer = answer;
    });
  }

  add(place) {
    this.lesson.changes.submit(this.#change({ kind: "add", ...place }));
  }

  remove() {
    if (this.index < 0) return;
    this.lesson.changes.submit(this.#change({ kind: "remove", row: this.chosen }));
    this.chosen = null;
  }

  #change(edit) {
    const { lesson } = this;
    const onDone = ({ refusal = "", row = null }) => {
      lesson.error = refusal;
      if (edit.kind === "add" && !lesson.held) this.chosen = row;
    };
    // The guess is fixed too: the flat start would follow the mean of the changed points.
    return { edit, view: { guess: lesson.values }, onDone };
  }

  /** Lay the unconfirmed moves over the server's points. */
  showMoves() {
    const { points } = this.lesson.scene;
    for (const { edit } of this.lesson.changes.unconfirmed) {
      const index = edit?.kind === "move" ? points.rows.indexOf(edit.row) : -1;
      if (index >= 0) [points.x[index], points.y[index]] = [edit.x, edit.y];
    }
    this.version++;
  }
}
