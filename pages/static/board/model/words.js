// The board's words for the guess, its equation and its total.

import { tr, tr_later } from "../../text/gettext.js";
import { exact, rounded } from "./numbers.js";

const forALine = () => ({
  yours: tr("Your line"),
  move: tr("move the line"),
  reset: tr("reset the line"),
  task: {
    squares: tr("Move the line to make the squares as small as you can."),
    lengths: tr("Move the line to make the residuals as short as you can."),
  },
  undefinedAt: tr("With these values the line is undefined at some of the points."),
  about: (sum) => tr("About your line: {sum}", { sum }),
  removes: (percent) => tr("Your line removes {percent}% of the area.", { percent }),
  worse: tr("Your line does worse than the mean."),
});
const forACurve = () => ({
  yours: tr("Your curve"),
  move: tr("move the curve"),
  reset: tr("reset the curve"),
  task: { squares: tr("Move the sliders to make the squares as small as you can.") },
  undefinedAt: tr("With these values the curve is undefined at some of the points."),
  about: (sum) => tr("About your curve: {sum}", { sum }),
  removes: (percent) => tr("Your curve removes {percent}% of the area.", { percent }),
  worse: tr("Your curve does worse than the mean."),
});

export const words = (lesson) => (lesson.isLine ? forALine() : forACurve());

/** Whole sentences, one after another. Chinese puts no space after its full stop. */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** By measure, the total's name without weights and with them. */
const TOTALS = {
  vertical: [tr_later("Sum of squares"), tr_later("Chi-squared, χ²")],
  horizontal: [tr_later("Sum of horizontal squares"), tr_later("Weighted horizontal squares")],
  absolute: [tr_later("Sum of absolute residuals"), tr_later("Weighted absolute residuals")],
};

export const totalName = ({ measure, points }) => tr(TOTALS[measure][points.weights ? 1 : 0]);

/** `pieces` alternates the formula's text with the positions of its parameters. */
export function equation({ pieces }, values) {
  let text = "";
  for (const [i, piece] of pieces.entries()) {
    if (typeof piece === "string") {
      text += piece;
      continue;
    }
    const value = values[piece];
    const raised = /^[⁰¹²³⁴-⁹^]/.test(pieces[i + 1] ?? "");
    if (value >= 0) text += exact(value);
    else if (raised || !/[ (]$/.test(text)) text += `(${exact(value)})`;
    else if (/ [+-] $/.test(text)) {
      text = `${text.slice(0, -2)}${text.endsWith("+ ") ? "-" : "+"} ${exact(-value)}`;
    } else text += exact(value);
  }
  return text.replaceAll("*", "·").replaceAll(/(?<!\de)-/g, "−");
}

/** The equation of a guess. A straight line drops a term that is zero, as on paper. */
export function equationOf(formula, values) {
  const [slope, intercept] = values;
  if (!formula.line || (slope && intercept)) return equation(formula, values);
  if (!slope) return equation({ pieces: ["y = ", 1] }, values);
  return equation(formula, values).replace(/ \+ 0$/, "");
}

/** The best fit's equation, or nothing while that is hidden. */
export const bestEquation = ({ scene, best }) =>
  best ? equationOf({ ...scene.formula, ...best }, best.written) : "";

/** What a screen reader hears after a move. */
export function spoken(lesson) {
  const [values, name, total] = [
    lesson.written().map(exact),
    totalName(lesson.scene),
    rounded(lesson.total),
  ];
  const [slope, intercept] = values;
  const guess = lesson.isLine
    ? tr("Slope {slope}, intercept {intercept}", { slope, intercept })
    : lesson.scene.formula.names.map((each, i) => `${each} ${values[i]}`).join(", ");
  return tr("{guess}. {name} {total}.", { guess, name, total });
}
