// Moving, adding and removing points. A move shows at once, and the workspace hears on release.

import { roundWithin } from "./numbers.js";
import { Refits } from "./refits.js";

const PARTS_OF_A_DAY = [1, 24, 1440, 86_400];

export class Editor {
  /** The row id of the point that the user has chosen, or null. */
  chosen = null;
  /** Counts the changes to the points, for views that draw them only when they change. */
  version = 0;
  refits = new Refits();
  /** Places by row id that the server has not yet confirmed. */
  #moved = new Map();
  #unsent = null;
  #timer = 0;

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
    const row = this.lesson.scene.points.rows[index] ?? null;
    if (row !== this.chosen) this.commit();
    this.chosen = row;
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
    const [low, high] = this.lesson.window[axis];
    const dates = this.lesson.scene[axis].epoch !== null;
    return dates ? PARTS_OF_A_DAY.find((parts) => (high - low) * parts > 10) : undefined;
  }

  /** A value of x or y as round as a pixel allows; a date in whole days, hours or minutes. */
  tidy(axis, value) {
    const [low, high] = this.lesson.window[axis];
    const parts = this.#parts(axis);
    return parts ? Math.round(value * parts) / parts : roundWithin(value, (high - low) / 600);
  }

  /** The value after some presses of an arrow key, which always move it. */
  nudged(axis, value, steps) {
    if (!steps) return value;
    const [low, high] = this.lesson.window[axis];
    const least = 1 / (this.#parts(axis) ?? Infinity);
    const move = Math.max(((high - low) * Math.abs(steps)) / 50, least);
    return this.tidy(axis, value + Math.sign(steps) * move);
  }

  /** Move the chosen point, and have the best fit follow. `commit` makes it an edit. */
  move(place) {
    const { lesson, chosen: row } = this;
    const { key } = lesson.scene;
    this.#moved.set(row, place);
    this.#unsent = { row, place };
    this.restage();
    this.refits.ask({ have: key, row, ...place }, (answer) => {
      if (key !== lesson.scene.key) return;
      lesson.scene.answer = answer;
      lesson.changed();
    });
    lesson.changed();
  }

  /** Move by a key: a run of presses is one edit. */
  step(place) {
    this.move(place);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.commit(), 500);
  }

  commit() {
    clearTimeout(this.#timer);
    if (!this.#unsent) return;
    const { row, place } = this.#unsent;
    this.#unsent = null;
    this.#send({ kind: "move", row, ...place }, () => {
      if (this.#moved.get(row) === place) this.#moved.delete(row);
    });
  }

  add(place) {
    this.#send({ kind: "add", ...place }, (row) => {
      if (!this.lesson.held) this.chosen = row;
    });
  }

  remove() {
    if (this.index < 0) return;
    this.#send({ kind: "remove", row: this.chosen });
    this.chosen = null;
  }

  #send(edit, then) {
    const { lesson } = this;
    this.commit();
    // The guess is fixed too: the flat start would follow the mean of the changed points.
    lesson.choices.submit({ edit, view: { guess: lesson.values } }, ({ refusal, row }) => {
      lesson.trouble = refusal ?? "";
      then?.(row ?? null);
    });
  }

  /** Lay the unconfirmed moves over the server's points. */
  restage() {
    const { points } = this.lesson.scene;
    for (const [row, { x, y }] of this.#moved) {
      const index = points.rows.indexOf(row);
      if (index >= 0) [points.x[index], points.y[index]] = [x, y];
    }
    this.version++;
  }

  forget() {
    this.chosen = null;
    this.#unsent = null;
    this.#moved.clear();
  }
}
