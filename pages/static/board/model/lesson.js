// The state of the board. It knows nothing of the page: views read it, change it and redraw.
//
// `scene` is what the server sent (points, form of the model, best fit), and `view` is what the
// user chose, which goes back to the workspace.

import { span } from "./axes.js";
import { Editor } from "./editor.js";
import { curveOf } from "./formula.js";
import { Line } from "./line.js";
import { Link } from "./link.js";
import { DAY, mix } from "./numbers.js";
import { addUp, sumOfSquares } from "./score.js";

const LINE_TOOLS = ["landscape", "descent", "why"];
const VERTICAL_TOOLS = ["landscape", "descent", "areas"];

export class Lesson {
  scene = null;
  view = null;
  /** The ranges of x and y on show. */
  window = null;
  /** Whether a pointer is down on the board. */
  held = false;
  /** A sentence on what just went wrong, if anything did. */
  trouble = "";
  /** The guesses that gradient descent has passed through. */
  trail = [];
  #motion = null;
  #totals = new Map();
  #asked = "";
  #lastTotal = Number.NaN;

  constructor(send, changed) {
    this.changed = changed;
    this.link = new Link(send, () => ({ view: this.view, have: this.scene.key }));
    this.line = new Line(this);
    this.editor = new Editor(this);
  }

  /** Take what the server sent. Its view wins only when ours has nothing newer in it. */
  receive({ scene, view, reply, token, undoable }) {
    this.link.hear(reply);
    this.editor.undoable = undoable;
    this.editor.refits.token = token;
    const ours = this.view;
    if (view.subject !== ours?.subject || view.form !== ours.form) {
      this.stop();
      this.trouble = "";
      this.view = view;
      if (view.subject !== ours?.subject) this.editor.forget();
    } else if (this.link.settled && !this.held && !this.#motion) {
      this.view = view;
    }
    if (scene) this.#stage(scene, view.subject === ours?.subject);
    this.link.resume(this.held || this.#motion);
    this.changed();
  }

  #stage(scene, sameSubject) {
    for (const axis of sameSubject ? ["x", "y"] : []) {
      // Days count from the earliest date, which an edit may have moved.
      const shift = (this.scene[axis].epoch - scene[axis].epoch) / DAY;
      this.window[axis] = this.window[axis].map((end) => end + shift);
    }
    const inside = (axis) =>
      scene[axis].extent[0] >= this.window[axis][0] &&
      scene[axis].extent[1] <= this.window[axis][1];
    const still = sameSubject && (this.held || (this.has("edit") && inside("x") && inside("y")));
    if (!still) this.window = { x: span(scene.x.extent, 0.1), y: span(scene.y.extent, 0.16) };
    if (scene.key !== this.scene?.key) this.#totals.clear();
    this.scene = scene;
    this.#asked = "";
    this.editor.restage();
  }

  set(changes) {
    this.view = { ...this.view, ...changes };
    this.link.save(this.held || this.#motion);
    this.changed();
  }

  hold(held) {
    this.held = held;
    if (!held) this.link.resume(this.#motion);
    this.changed();
  }

  /** Send whatever is waiting, with any animation taken as finished. */
  leave() {
    if (this.#motion) this.guess(this.#motion.to);
    this.editor.commit();
    this.link.hurry();
  }

  // The tools

  /** Why a tool cannot be used just now, or nothing if it can. */
  barred(tool) {
    if (LINE_TOOLS.includes(tool) && !this.isLine) return "This is for a straight line.";
    const vertical = this.scene.measure === "vertical";
    return VERTICAL_TOOLS.includes(tool) && !vertical ? "This is for vertical squares." : "";
  }

  has(tool) {
    return this.view.tools.includes(tool) && !this.barred(tool);
  }

  // The guess

  get isLine() {
    return this.scene.form.line;
  }

  get values() {
    const { start } = this.scene.form;
    return this.view.guess.length === start.length ? this.view.guess : start;
  }

  /** Values as they are written: those of an exact best fit lose the digits that do not show. */
  written(values = this.values) {
    const { best } = this.scene.answer;
    return values.map((value, i) => (value === best?.values[i] ? best.written[i] : value));
  }

  get pins() {
    const fits = (pin) => pin.form === this.view.form && pin.values.length === this.values.length;
    return this.has("pins") ? this.view.pins.filter(fits) : [];
  }

  get sums() {
    return this.scene.answer.sums;
  }

  /** The best fit (`tree`, `names`, `values`, `cost`), once it is revealed and if there is one. */
  get best() {
    return this.view.best ? this.scene.answer.best : null;
  }

  curve(values = this.values) {
    return curveOf(this.scene.form, values);
  }

  /** The user's own move, which ends any animation. */
  guess(values) {
    this.stop();
    if (values.every(Number.isFinite)) this.set({ guess: values });
  }

  reset() {
    this.stop();
    this.set({ guess: [], best: false });
  }

  snap(seconds) {
    const { best } = this.scene.answer;
    this.stop();
    this.set({ best: true });
    if (best) this.glide(best.values, seconds);
  }

  // Animation

  get moving() {
    return this.#motion !== null;
  }

  glide(to, seconds, then) {
    const from = this.values;
    const between = this.isLine
      ? (part) => this.line.between(from, to, part)
      : (part) => from.map((value, i) => mix(value, to[i], part));
    this.#motion = { to, between, then, length: seconds * 1000, start: performance.now() };
    this.changed();
  }

  /** Move any animation on to this moment. */
  advance(now) {
    if (!this.#motion) return;
    const { to, between, then, length, start } = this.#motion;
    const part = length ? Math.max(now - start, 0) / length : 1;
    if (part >= 1) this.#motion = null;
    this.set({ guess: part >= 1 ? to : between(part * part * (3 - 2 * part)) });
    if (part >= 1) then?.();
  }

  stop() {
    this.#motion = null;
    this.trail = [];
  }

  // The totals, which always cover every point

  /** The total for these values, or undefined while fitcore is still adding it up. */
  totalOf(values) {
    const { best, baseline } = this.scene.answer;
    const sum = this.#sumOf(values);
    // All that is left of an exact fit's total is the rounding of the arithmetic.
    const exact = best?.cost === 0 && String(values) === String(best.values);
    return exact && sum < 1e-9 * baseline ? 0 : sum;
  }

  #sumOf(values) {
    const { points, measure, count } = this.scene;
    if (points.x.length === count) return addUp(points, this.curve(values), measure, values[0]);
    if (!this.isLine || measure === "absolute") return this.#totals.get(String(values));
    const sum = sumOfSquares(this.sums, values[0], this.line.heightAt(this.sums.x, values));
    return measure === "horizontal" && sum ? sum / values[0] ** 2 : sum;
  }

  /** Score the guess for this frame. A `late` total is that of a moment ago. */
  score() {
    const total = this.totalOf(this.values);
    this.late = total === undefined;
    this.total = total ?? this.#lastTotal;
    this.#lastTotal = this.total;
    const pinned = this.pins.map((pin) => pin.values);
    const unknown = pinned.filter((values) => this.totalOf(values) === undefined);
    if (this.late || unknown.length) this.#request([this.values, ...unknown]);
  }

  #request(guesses) {
    if (String(guesses) === this.#asked) return;
    this.#asked = String(guesses);
    const { key } = this.scene;
    this.link.ask("totals", guesses, (totals) => {
      if (!totals || key !== this.scene.key) return;
      if (this.#totals.size > 1000) this.#totals.clear();
      for (const [i, values] of guesses.entries()) {
        this.#totals.set(String(values), totals[i] ?? Number.NaN);
      }
      this.#lastTotal = totals[0] ?? Number.NaN;
    });
  }
}
