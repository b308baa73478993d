// The state of the board. It knows nothing of the page: views read it, change it and redraw.
//
// `scene` is what the server sent (points, form of the model, best fit), and `view` is what the
// user chose, which goes back to the workspace.

import { tr } from "../../text/gettext.js";
import { span } from "./axes.js";
import { Choices } from "./choices.js";
import { Editor } from "./editor.js";
import { curveOf } from "./formula.js";
import { Line } from "./line.js";
import { DAY, mix } from "./numbers.js";
import { colourOf } from "./pins.js";
import { addUp, sumOfSquares } from "./score.js";
import { words } from "./words.js";

const LINE_TOOLS = ["landscape", "descent", "why"];
const VERTICAL_TOOLS = ["landscape", "descent", "areas"];
/** The tools that want the same place under the plot. */
const RIVALS = { areas: ["landscape", "descent"], landscape: ["areas"], descent: ["areas"] };
/** The only tools that stay out while the class's panel is open. */
const CLASS_TOOLS = ["class", "landscape"];

export class Lesson {
  /** The teacher's class, on a board that can have one. */
  classroom = null;
  scene = null;
  /** The labels of what Undo and Redo would do, or null. */
  history = { undo: null, redo: null };
  /** A sentence, if the other pages fit by another method. */
  method = "";
  /** The ranges of x and y on show. */
  window = null;
  /** Whether a pointer is down on the board. */
  held = false;
  /** A sentence on what just went wrong, if anything did. */
  trouble = "";
  /** The guesses that gradient descent has passed through. */
  trail = [];
  #motion = null;
  #deferred = null;
  #totals = new Map();
  #asked = "";
  #lastTotal = Number.NaN;

  /** `connect` makes the link that keeps the changes, and `changed` asks for a redraw. */
  constructor(connect, changed) {
    this.changed = changed;
    this.link = connect(this);
    this.choices = new Choices(this.link, changed, () => this.held || this.moving);
    this.line = new Line(this);
    this.editor = new Editor(this);
  }

  get view() {
    return this.choices.view;
  }

  /** Take what the server sent. The scene is left out if the board has it. */
  receive({ scene, view, reply, history, method }) {
    const sameSubject = view.subject === this.view?.subject;
    const confirmed = this.link.hear(reply);
    Object.assign(this, { history, method });
    if (this.choices.receive(view)) {
      this.stop();
      this.trouble = "";
    }
    if (!sameSubject) this.editor.forget();
    const edited = confirmed.some((change) => change.edit);
    if (scene) this.#stage(scene, sameSubject, edited);
    if (!this.#sceneIsDue) this.#deferred?.();
  }

  /** Whether a change is on its way that will bring other points or another best fit. */
  get #sceneIsDue() {
    return this.link.pending.some(
      ({ change: { edit, travel, view } }) => edit || travel || view?.measure || view?.tools,
    );
  }

  #stage(scene, sameSubject, edited) {
    for (const axis of sameSubject ? ["x", "y"] : []) {
      // Days count from the earliest date, which an edit may have moved.
      const shift = (this.scene[axis].epoch - scene[axis].epoch) / DAY;
      this.window[axis] = this.window[axis].map((end) => end + shift);
    }
    const inside = (axis) =>
      scene[axis].extent[0] >= this.window[axis][0] &&
      scene[axis].extent[1] <= this.window[axis][1];
    // The axes hold still under the hand, and after an edit made here. After Undo they fit again.
    const unchanged = scene.key === this.scene?.key;
    const still = sameSubject && (unchanged || this.held || (edited && inside("x") && inside("y")));
    if (!still) this.window = { x: span(scene.x.extent, 0.1), y: span(scene.y.extent, 0.16) };
    if (!unchanged) this.#totals.clear();
    this.scene = scene;
    this.#asked = "";
    this.editor.restage();
  }

  /** Change fields of the view, as one step of Undo. Opening a tool is no step, and has no label. */
  set(view, label = "") {
    this.choices.submit({ view, label });
  }

  hold(held) {
    this.held = held;
    if (!this.moving) this.choices.commit();
    this.changed();
  }

  /** Send whatever is waiting, with any animation taken as finished. */
  finish() {
    if (this.#motion) this.guess(this.#motion.to, this.#motion.label);
    this.editor.commit();
    this.choices.commit();
    this.classroom?.hurry();
  }

  /** `direction` is "undo" or "redo". */
  travel(direction) {
    this.finish();
    this.stop();
    this.trouble = "";
    this.choices.submit({ travel: direction });
  }

  // The tools

  /** Why a tool cannot be used just now, or nothing if it can. */
  barred(tool) {
    if (LINE_TOOLS.includes(tool) && !this.isLine) return tr("This is for a straight line.");
    const vertical = this.scene.measure === "vertical";
    return VERTICAL_TOOLS.includes(tool) && !vertical ? tr("This is for vertical squares.") : "";
  }

  has(tool) {
    const away = this.showsClass && !CLASS_TOOLS.includes(tool);
    return this.view.tools.includes(tool) && !away && !this.barred(tool);
  }

  get showsClass() {
    return this.view.tools.includes("class");
  }

  toggle(tool) {
    const closed = [tool, ...(RIVALS[tool] ?? []), CLASS_TOOLS.includes(tool) || "class"];
    const rest = this.view.tools.filter((each) => !closed.includes(each));
    this.set({ tools: this.has(tool) ? rest : [...rest, tool] });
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

  /** The pinned guesses on show, each with its `index` among all the pins. */
  get pins() {
    const fits = (pin) => pin.form === this.view.form && pin.values.length === this.values.length;
    const all = this.view.pins.map((pin, index) => ({
      ...pin,
      index,
      colour: colourOf(pin, index),
    }));
    return this.has("pins") ? all.filter(fits) : [];
  }

  get sums() {
    return this.scene.answer.sums;
  }

  /** The best fit (`tree`, `names`, `values`, `cost`), once it is revealed and if there is one. */
  get best() {
    const revealed = this.showsClass ? this.classroom.revealed : this.view.best;
    return revealed ? this.scene.answer.best : null;
  }

  curve(values = this.values) {
    return curveOf(this.scene.form, values);
  }

  /** The user's own move, which ends any animation. */
  guess(values, label = words(this).move, pause = undefined) {
    this.stop();
    if (values.every(Number.isFinite)) this.choices.draft({ guess: values }, label, pause);
  }

  reset() {
    this.stop();
    this.set({ guess: [], best: false }, words(this).reset);
  }

  snap(seconds) {
    this.stop();
    if (this.#sceneIsDue) {
      this.#deferred = () => this.snap(seconds);
      return;
    }
    const [{ best }, label] = [this.scene.answer, tr("snap to the best fit")];
    this.choices.draft({ best: true }, label);
    if (best) this.glide(best.values, seconds, label);
  }

  // Animation

  get moving() {
    return this.#motion !== null;
  }

  glide(to, seconds, label, then) {
    const from = this.values;
    const between = this.isLine
      ? (part) => this.line.between(from, to, part)
      : (part) => from.map((value, i) => mix(value, to[i], part));
    this.#motion = { to, between, label, then, length: seconds * 1000, start: performance.now() };
    this.changed();
  }

  /** Move any animation on to this moment. */
  advance(now) {
    if (!this.#motion) return;
    const { to, between, label, then, length, start } = this.#motion;
    const part = length ? Math.max(now - start, 0) / length : 1;
    this.choices.draft({ guess: part >= 1 ? to : between(part * part * (3 - 2 * part)) }, label);
    if (part < 1) return;
    this.#motion = null;
    then?.();
    if (!this.#motion) this.choices.commit();
  }

  stop() {
    this.#motion = null;
    this.#deferred = null;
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
