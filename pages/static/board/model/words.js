// The board's words for the guess, its equation and its total.

import { exact, rounded } from "./numbers.js";

export const noun = (lesson) => (lesson.isLine ? "line" : "curve");

export function totalName({ measure, points }) {
  const summed = { vertical: "squares", horizontal: "horizontal squares", absolute: "lengths" };
  return `${points.weights ? "Weighted sum" : "Sum"} of ${summed[measure]}`;
}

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

/** What a screen reader hears after a move. */
export function spoken(lesson) {
  const names = lesson.isLine ? ["Slope", "intercept"] : lesson.scene.form.names;
  const parts = names.map((name, i) => `${name} ${exact(lesson.written()[i])}`);
  return `${parts.join(", ")}. ${totalName(lesson.scene)} ${rounded(lesson.total)}.`;
}
