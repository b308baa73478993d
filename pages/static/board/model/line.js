// A straight guess, `[slope, intercept]`: how it turns and shifts, and how far its sliders reach.
//
// Every move lands on round numbers, so the line in the boxes is exactly the line that is scored.

import { clamp, lerp, roundWithin } from "./numbers.js";

const STEEPEST = (85 * Math.PI) / 180;

export class Line {
  /** The plot's height over its width, which makes an angle here the angle on screen. */
  aspect = 1;
  #turned = null;

  constructor(lesson) {
    this.lesson = lesson;
  }

  /** Where the intercept is read: x = 0, unless a float could not hold the line from there. */
  get origin() {
    return this.lesson.scene.formula.origin;
  }

  get originInSight() {
    const [low, high] = this.lesson.limits.x;
    return this.origin === 0 && low <= 0 && high >= 0;
  }

  get centred() {
    const { pivot } = this.lesson.view;
    if (pivot !== "auto") return pivot === "centre";
    return !this.originInSight || this.lesson.has("descent");
  }

  get pivot() {
    return this.centred ? this.lesson.sums.x : this.origin;
  }

  /** The range of y on show. */
  get rise() {
    return this.lesson.limits.y[1] - this.lesson.limits.y[0];
  }

  /** The slope that is drawn at 45 degrees. */
  get #diagonal() {
    return this.rise / (this.lesson.limits.x[1] - this.lesson.limits.x[0]) / this.aspect;
  }

  angleOf(slope) {
    return Math.atan(slope / this.#diagonal);
  }

  heightAt(x, [slope, intercept] = this.lesson.values) {
    return slope * (x - this.origin) + intercept;
  }

  /** The line of about this slope through about this point. */
  through(x, height, slope) {
    const round = roundWithin(slope, this.#diagonal / 600);
    return [round, roundWithin(height - round * (x - this.origin), this.rise / 1200)];
  }

  between(from, to, part) {
    const { x } = this.lesson.sums;
    const angle = lerp(this.angleOf(from[0]), this.angleOf(to[0]), part);
    const height = lerp(this.heightAt(x, from), this.heightAt(x, to), part);
    return this.through(x, height, Math.tan(angle) * this.#diagonal);
  }

  /** The steepest angle on the slider: short of upright, and past the best line. */
  get steepest() {
    const best = Math.abs(this.angleOf(this.lesson.scene.answer.best?.values[0] ?? 0));
    return Math.max(STEEPEST, (best + Math.PI / 2) / 2);
  }

  /** The heights at the pivot that the intercept slider covers. */
  get heights() {
    const [low, high] = this.lesson.limits.y;
    const { best } = this.lesson.scene.answer;
    const swing = this.originInSight ? 0 : Math.abs(this.pivot - this.lesson.sums.x);
    const room = swing * this.#diagonal + (this.centred ? 0 : this.rise / 4);
    const wanted = best ? this.heightAt(this.pivot, best.values) : lerp(low, high, 0.5);
    const spare = this.rise / 4 + room / 4;
    return [Math.min(low - room, wanted - spare), Math.max(high + room, wanted + spare)];
  }

  turn(angle, x = this.pivot) {
    const { values } = this.lesson;
    // A run of turns keeps its first height, or rounding would walk the line off its pivot.
    const same = this.#turned?.x === x && this.#turned.values === String(values);
    const height = same ? this.#turned.height : this.heightAt(x);
    const slope = Math.tan(clamp(angle, -this.steepest, this.steepest)) * this.#diagonal;
    const next = this.through(x, height, slope);
    if (x === this.origin) next[1] = values[1];
    this.#turned = { x, height, values: String(next) };
    this.lesson.guess(next);
  }

  shift(height, x = this.pivot) {
    const [slope] = this.lesson.values;
    const intercept = roundWithin(height - slope * (x - this.origin), this.rise / 1200);
    this.lesson.guess([slope, intercept]);
  }
}
