// The guess's equation, and a slider with a number box for each of its parameters.

import { tr } from "../../text/gettext.js";
import { clamp, exact, rounded, roundWithin } from "../model/numbers.js";
import { equationOf, totalName, words } from "../model/words.js";
import { arrow, html, put, watcher, write } from "./dom.js";
import { valueBox } from "./inputs.js";

const DEGREE = Math.PI / 180;

// A dial says what a slider covers (`range`), where it stands (`at`), and how it moves the guess.
const lineDials = ({ line }) => [
  {
    name: tr("Slope"),
    range: () => [-line.steepest / DEGREE, line.steepest / DEGREE],
    at: ([slope]) => line.angleOf(slope) / DEGREE,
    move: (angle) => line.turn(angle * DEGREE),
    nudge: (steps) => line.nudge(0, steps),
  },
  {
    name: tr("Intercept"),
    range: () => line.heights,
    at: () => line.heightAt(line.pivot),
    move: (height) => line.shift(height),
    nudge: (steps) => line.nudge(1, steps),
  },
];

function curveDial(lesson, name, index) {
  const range = () => lesson.scene.form.ranges[index];
  const width = () => range()[1] - range()[0];
  const move = (value) =>
    lesson.guess(lesson.values.with(index, roundWithin(value, width() / 1000)));
  const nudge = (steps) => move(lesson.values[index] + (steps * width()) / 100);
  return { name, range, move, nudge, at: (values) => values[index] };
}

function slider(lesson, dial, index) {
  // The input counts thousandths of the range, because browsers keep few digits of its value.
  const input = html("input", {
    type: "range",
    id: `dial-${index}`,
    min: 0,
    max: 1000,
    step: "any",
  });
  const onType = (value, pause) => lesson.guess(lesson.values.with(index, value), undefined, pause);
  const box = valueBox(lesson, tr("{name} value", { name: dial.name }), { onType });
  input.addEventListener("input", () => {
    const [low, high] = dial.range();
    dial.move(low + (input.valueAsNumber / 1000) * (high - low));
  });
  const nudge = (event) => {
    const steps = arrow(event);
    if (steps) dial.nudge(steps[0] + steps[1]);
  };
  input.addEventListener("keydown", nudge);
  box.element.addEventListener("keydown", (event) => /Up|Down/.test(event.key) && nudge(event));
  const label = html("label", { for: input.id }, dial.name);

  function draw() {
    const [low, high] = dial.range();
    const value = lesson.written()[index];
    input.value = clamp(((dial.at(lesson.values) - low) / (high - low)) * 1000, 0, 1000);
    const total = `${totalName(lesson.scene)} ${rounded(lesson.total)}`;
    put(input, { "aria-valuetext": `${exact(value)}, ${total}` });
    box.set(value);
  }
  return { element: html("div", { class: "dial" }, label, box.element, input), draw };
}

export function sliders(lesson) {
  const title = html("h2");
  const formula = html("span", { "data-testid": "equation" });
  const heading = html("p", { class: "equation" }, formula);
  const list = html("div", { class: "dials" });
  const element = html("section", { class: "yours" }, title, heading, list);
  const formChanged = watcher();
  let rows = [];

  function draw() {
    const { form } = lesson.scene;
    if (formChanged(form.line, String(form.names))) {
      const dials = form.line
        ? lineDials(lesson)
        : form.names.map((name, index) => curveDial(lesson, name, index));
      rows = dials.map((dial, index) => slider(lesson, dial, index));
      list.replaceChildren(...rows.map((row) => row.element));
      element.classList.toggle("curved", !form.line);
    }
    write(title, words(lesson).yours);
    const text = equationOf(form, lesson.written());
    write(formula, text);
    // A long equation shrinks: a second line would push the slider from under the hand.
    const size = form.line ? 38 / text.length : Math.sqrt(70 / text.length);
    formula.style.fontSize = `${clamp(size, 0.72, form.line ? 1.4 : 1.2)}em`;
    for (const row of rows) row.draw();
  }
  /** Nudge the first parameter by the steps right, or the second by the steps up. */
  const nudge = ([right, up]) => {
    const index = up && lesson.values.length > 1 ? 1 : 0;
    const dial = lesson.isLine ? lineDials(lesson)[index] : curveDial(lesson, "", index);
    dial.nudge(right + up);
  };
  return { element, draw, nudge };
}
