// The guess's equation, and a slider with a number box for each of its parameters.

import { arrow, html, whenChanged } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { clamp, exact, lerp, rounded, roundWithin } from "../model/numbers.js";
import { equationOf, totalName, words } from "../model/words.js";
import { valueBox } from "./inputs.js";

const DEGREE = Math.PI / 180;

/**
 * For each parameter: its `name`, the `range()` of its slider, where the slider is `at()`, the
 * `step()` of an arrow key, and how to `move` it there. A slope's slider sets the line's angle.
 */
function parameters(lesson) {
  const { line } = lesson;
  const slope = {
    name: tr("Slope"),
    range: () => [-line.steepest, line.steepest],
    at: () => line.angleOf(lesson.values[0]),
    step: () => DEGREE,
    move: (angle) => line.turn(angle),
  };
  const intercept = {
    name: tr("Intercept"),
    range: () => line.heights,
    at: () => line.heightAt(line.pivot),
    step: () => line.rise / 100,
    move: (height) => line.shift(height),
  };
  const ofCurve = (name, index) => {
    const range = () => lesson.scene.formula.ranges[index];
    const step = () => (range()[1] - range()[0]) / 100;
    const move = (to) => lesson.guess(lesson.values.with(index, roundWithin(to, step() / 10)));
    return { name, range, step, move, at: () => lesson.values[index] };
  };
  return lesson.isLine ? [slope, intercept] : lesson.scene.formula.names.map(ofCurve);
}

const nudge = ({ at, step, move }, [right, up]) => move(at() + (right + up) * step());

/** Nudge the first parameter by an arrow key's steps right, or the second by its steps up. */
export function nudgeGuess(lesson, steps) {
  const [first, second = first] = parameters(lesson);
  nudge(steps[1] ? second : first, steps);
}

function slider(lesson, parameter, index) {
  const { name, range, at, move } = parameter;
  const value = () => lesson.written()[index];
  const onkeydown = (event) => {
    const steps = arrow(event);
    if (steps) nudge(parameter, steps);
  };
  // The input counts thousandths of the range, because browsers keep few digits of its value.
  const input = html("input", {
    type: "range",
    id: `slider-${index}`,
    min: 0,
    max: 1000,
    step: "any",
    value: () => {
      const [low, high] = range();
      return clamp(((at() - low) / (high - low)) * 1000, 0, 1000);
    },
    "aria-valuetext": () =>
      `${exact(value())}, ${totalName(lesson.scene)} ${rounded(lesson.total)}`,
    oninput: () => move(lerp(...range(), input.valueAsNumber / 1000)),
    onkeydown,
  });
  const onType = (to, pause) => lesson.guess(lesson.values.with(index, to), undefined, pause);
  const box = valueBox(lesson, tr("{name} value", { name }), { value, onType });
  box.addEventListener("keydown", (event) => /Up|Down/.test(event.key) && onkeydown(event));
  return html("div.slider", html("label", { for: input.id }, name), box, input);
}

export function sliders(lesson) {
  const equation = () => equationOf(lesson.scene.formula, lesson.written());
  // A long equation shrinks: a second line would push the slider from under the hand.
  const style = () => {
    const size = lesson.isLine ? 38 / equation().length : Math.sqrt(70 / equation().length);
    return `font-size: ${clamp(size, 0.72, lesson.isLine ? 1.4 : 1.2)}em`;
  };
  const draw = whenChanged(
    () => [lesson.isLine, String(lesson.scene.formula.names)],
    (list) => list.replaceChildren(...parameters(lesson).map((each, i) => slider(lesson, each, i))),
  );
  return html(
    "section",
    { class: () => (lesson.isLine ? "yours" : "yours curved") },
    html("h2", () => words(lesson).yours),
    html("p.equation", html("span", { "data-testid": "equation", style }, equation)),
    html("div.sliders", { draw }),
  );
}
