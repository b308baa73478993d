// The state of the board. It knows nothing of the page: views read it, change it and redraw.
//
// `scene` is what the server sent (points, formula and best fit), and `view` is what the
// user chose, which goes back to the workspace.

import { tr } from "../../text/gettext.js";
import { span } from "./axes.js";
import { LocalChanges } from "./changes.js";
import { Editor } from "./editor.js";
import { curveOf } from "./formula.js";
import { Line } from "./line.js";
import { DAY, lerp } from "./numbers.js";
import { Questions } from "./questions.js";
import { Totals } from "./score.js";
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
  limits = null;
  /** Whether a pointer is down on the board. */
  held = false;
  /** A sentence on what just went wrong, if anything did. */
  error = "";
  /** The guesses that gradient descent has passed through. */
  trail = [];
  #motion = null;
  #deferred = null;

  changes = new LocalChanges(this);
  questions = new Questions(this);
  totals = new Totals(this);
  line = new Line(this);
  editor = new Editor(this);

  /** The `outbox` takes the changes to where they are kept, and `changed` asks for a redraw. */
  constructor(outbox, changed) {
    this.outbox = outbox;
    this.changed = changed;
  }

  get view() {
    return this.changes.view;
  }

  /** Whether nothing moves, and the server has confirmed and answered everything. */
  get settled() {
    return this.changes.settled && !this.moving && !this.totals.late && !this.questions.busy;
  }

  /** Take what the server sent. The scene is left out if the board has it. */
  receive({ scene, view, reply, history, method }) {
    const sameSubject = view.subject === this.view?.subject;
    const edited = this.outbox.confirm(reply).some((change) => change.edit);
    Object.assign(this, { history, method });
    if (this.changes.receive(view)) {
      this.stop();
      this.error = "";
    }
    if (!sameSubject) this.editor.chosen = null;
    if (scene) this.#setScene(scene, sameSubject, edited);
    if (!this.#sceneIsDue) this.#deferred?.();
  }

  /** Whether a change is on its way that will bring other points or another best fit. */
  get #sceneIsDue() {
    return this.outbox.pending.some(
      ({ edit, history, view }) => edit || history || view?.measure || view?.tools,
    );
  }

  #setScene(scene, sameSubject, edited) {
    for (const axis of sameSubject ? ["x", "y"] : []) {
      // Days count from the earliest date, which an edit may have moved.
      const shift = (this.scene[axis].epoch - scene[axis].epoch) / DAY;
      this.limits[axis] = this.limits[axis].map((end) => end + shift);
    }
    const inside = (axis) =>
      scene[axis].extent[0] >= this.limits[axis][0] &&
      scene[axis].extent[1] <= this.limits[axis][1];
    // The axes hold still under the hand, and after an edit made here. After Undo they fit again.
    const unchanged = scene.key === this.scene?.key;
    const still = sameSubject && (unchanged || this.held || (edited && inside("x") && inside("y")));
    if (!still) this.limits = { x: span(scene.x.extent, 0.1), y: span(scene.y.extent, 0.16) };
    this.scene = scene;
    this.editor.showMoves();
  }

  /** Change fields of the view, as one step of Undo. Opening a tool is no step, and has no label. */
  set(view, label = "") {
    this.changes.submit({ view, label });
  }

  hold(held) {
    this.held = held;
    if (!this.moving) this.changes.commit();
    this.changed();
  }

  /** Send whatever is waiting, with any animation taken as finished. */
  finish() {
    if (this.#motion) this.guess(this.#motion.to, this.#motion.label);
    this.changes.commit();
    this.classroom?.flush();
  }

  /** `direction` is "undo" or "redo". */
  stepHistory(direction) {
    this.finish();
    this.stop();
    this.error = "";
    this.changes.submit({ history: direction });
  }

  // The tools

  /** Why a tool cannot be used just now, or nothing if it can. */
  whyUnavailable(tool) {
    if (LINE_TOOLS.includes(tool) && !this.isLine) return tr("This is for a straight line.");
    const vertical = this.scene.measure === "vertical";
    return VERTICAL_TOOLS.includes(tool) && !vertical ? tr("This is for vertical squares.") : "";
  }

  has(tool) {
    const away = this.showsClass && !CLASS_TOOLS.includes(tool);
    return this.view.tools.includes(tool) && !away && !this.whyUnavailable(tool);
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
    return this.scene.formula.line;
  }

  get values() {
    const { start } = this.scene.formula;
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
    const all = this.view.pins.map((pin, index) => ({ ...pin, index }));
    return this.has("pins") ? all.filter(fits) : [];
  }

  get total() {
    return this.totals.current;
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
    return curveOf(this.scene.formula, values);
  }

  /** The user's own move, which ends any animation. */
  guess(values, label = words(this).move, pause = undefined) {
    this.stop();
    if (values.every(Number.isFinite))
      this.changes.draft({ view: { guess: values }, label }, pause);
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
    this.changes.draft({ view: { best: true }, label });
    if (best) this.animate(best.values, seconds, label);
  }

  // Animation

  get moving() {
    return this.#motion !== null;
  }

  animate(to, seconds, label, then) {
    const from = this.values;
    const between = this.isLine
      ? (part) => this.line.between(from, to, part)
      : (part) => from.map((value, i) => lerp(value, to[i], part));
    this.#motion = { to, between, label, then, length: seconds * 1000, start: performance.now() };
    this.changed();
  }

  /** Move any animation on to this moment. */
  advance(now) {
    if (!this.#motion) return;
    const { to, between, label, then, length, start } = this.#motion;
    const part = length ? Math.max(now - start, 0) / length : 1;
    const guess = part >= 1 ? to : between(part * part * (3 - 2 * part));
    this.changes.draft({ view: { guess }, label });
    if (part < 1) return;
    this.#motion = null;
    then?.();
    if (!this.#motion) this.changes.commit();
  }

  stop() {
    this.#motion = null;
    this.#deferred = null;
    this.trail = [];
  }
}
