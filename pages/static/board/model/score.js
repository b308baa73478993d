// What a guess scores. Its total always covers every point, even when the browser holds a sample.

const RETRY_MS = 2000;
const MAX_REMEMBERED = 1000;
/** Below this share of the baseline, an exact fit's total is only the rounding of the arithmetic. */
const ROUNDING = 1e-9;

/** How far point `i` is from the curve: up and down, or sideways for horizontal squares. */
export function residual({ x, y }, i, curve, measure, slope) {
  const up = y[i] - curve(x[i]);
  return measure === "horizontal" && up !== 0 ? -up / slope : up;
}

/** What a residual adds to the total, before any weight. */
export const cost = (gap, measure) => (measure === "absolute" ? Math.abs(gap) : gap * gap);

/** Point `i`'s weight in the total: 1/variance for a square, and its root for a length. */
export function weight({ weights }, i, measure) {
  if (!weights) return 1;
  return measure === "absolute" ? Math.sqrt(weights[i]) : weights[i];
}

function addUp(points, curve, measure, slope) {
  let sum = 0;
  for (let i = 0; i < points.x.length; i++) {
    sum += weight(points, i, measure) * cost(residual(points, i, curve, measure, slope), measure);
  }
  return sum;
}

/** The sum of squares of any line over every point, from fitcore's centred sums. */
export function sumOfSquares(sums, slope, height) {
  const { sse, sxx, weight: total } = sums;
  return sse + sxx * (slope - sums.slope) ** 2 + total * (height - sums.y) ** 2;
}

export class Totals {
  /** The total of the user's guess. While it is `late`, it is that of a moment ago. */
  current = Number.NaN;
  late = false;
  /** The totals that the server has added up, by scene and guess. */
  #answers = new Map();
  #asked = "";

  constructor(lesson) {
    this.lesson = lesson;
  }

  /** The total for these values, or undefined while the server is still adding it up. */
  of(values) {
    const { best, baseline } = this.lesson.scene.answer;
    const sum = this.#sum(values);
    const exact = best?.cost === 0 && String(values) === String(best.values);
    return exact && sum < ROUNDING * baseline ? 0 : sum;
  }

  #sum(values) {
    const { lesson } = this;
    const { points, measure, count } = lesson.scene;
    if (points.x.length === count) return addUp(points, lesson.curve(values), measure, values[0]);
    if (!lesson.isLine || measure === "absolute") return this.#answers.get(this.#key(values));
    const sum = sumOfSquares(lesson.sums, values[0], lesson.line.heightAt(lesson.sums.x, values));
    return measure === "horizontal" && sum ? sum / values[0] ** 2 : sum;
  }

  #key(values) {
    return `${this.lesson.scene.key} ${values}`;
  }

  /** Score the guess for this frame, and ask for any totals that are missing. */
  update() {
    const { values, pins } = this.lesson;
    const total = this.of(values);
    this.late = total === undefined;
    this.current = total ?? this.current;
    const unknown = pins.map((pin) => pin.values).filter((each) => this.of(each) === undefined);
    if (this.late || unknown.length) this.#ask([values, ...unknown]);
  }

  #ask(guesses) {
    if (this.#key(guesses) === this.#asked) return;
    this.#asked = this.#key(guesses);
    const retry = () => {
      this.#asked = "";
      this.lesson.changed();
    };
    this.lesson.questions.ask("totals", { guesses }, (totals) => {
      if (!totals) return setTimeout(retry, RETRY_MS);
      if (this.#answers.size > MAX_REMEMBERED) this.#answers.clear();
      // JSON has null for a total that is undefined.
      const numbers = totals.map((total) => total ?? Number.NaN);
      for (const [i, each] of guesses.entries()) this.#answers.set(this.#key(each), numbers[i]);
      this.current = numbers[0];
    });
  }
}
