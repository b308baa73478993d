// The board's words for the guess, its equation and its total.

import { exact, rounded } from "./numbers.js";

const FOR_A_LINE = {
  yours: "Your line",
  move: "move the line",
  reset: "reset the line",
  task: {
    squares: "Move the line to make the squares as small as you can.",
    lengths: "Move the line to make the residuals as short as you can.",
  },
  undefinedAt: "With these values the line is undefined at some of the points.",
  about: (sum) => `About your line: ${sum}`,
  removes: (percent) => `Your line removes ${percent}% of the area.`,
  worse: "Your line does worse than the mean.",
};
const FOR_A_CURVE = {
  yours: "Your curve",
  move: "move the curve",
  reset: "reset the curve",
  task: { squares: "Move the sliders to make the squares as small as you can." },
  undefinedAt: "With these values the curve is undefined at some of the points.",
  about: (sum) => `About your curve: ${sum}`,
  removes: (percent) => `Your curve removes ${percent}% of the area.`,
  worse: "Your curve does worse than the mean.",
};

export const words = (lesson) => (lesson.isLine ? FOR_A_LINE : FOR_A_CURVE);

/** By measure, the total's name without weights and with them. */
const TOTALS = {
  vertical: ["Sum of squares", "Chi-squared, χ²"],
  horizontal: ["Sum of horizontal squares", "Weighted horizontal squares"],
  absolute: ["Sum of absolute residuals", "Weighted absolute residuals"],
};

export const totalName = ({ measure, points }) => TOTALS[measure][points.weights ? 1 : 0];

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
export function equationOf(form, values) {
  const [slope, intercept] = values;
  if (!form.line || (slope && intercept)) return equation(form, values);
  if (!slope) return equation({ pieces: ["y = ", 1] }, values);
  return equation(form, values).replace(/ \+ 0$/, "");
}

/** What a screen reader hears after a move. */
export function spoken(lesson) {
  const names = lesson.isLine ? ["Slope", "intercept"] : lesson.scene.form.names;
  const parts = names.map((name, i) => `${name} ${exact(lesson.written()[i])}`);
  return `${parts.join(", ")}. ${totalName(lesson.scene)} ${rounded(lesson.total)}.`;
}
