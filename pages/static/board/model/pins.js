// The names, colours and ranks of pinned guesses.

import { tr } from "../../text/gettext.js";

const HUES = ["#e040a8", "#00a0b0", "#b08c00", "#8a5cff", "#4c9c1c", "#8c8078"];
/** Totals that differ by less than this share differ only by the rounding of the arithmetic. */
const TIE = 1e-9;

const colourOf = (pin, index) => (pin.colour ?? index) % HUES.length;

/** The style that colours a pinned guess, or a student's line, at this place in its list. */
export const hueOf = (pin, index) => `--hue: ${HUES[colourOf(pin, index)]}`;

/** The colour that the fewest pins have. */
export function nextColour(pins) {
  const uses = HUES.map(() => 0);
  for (const [index, pin] of pins.entries()) uses[colourOf(pin, index)]++;
  return uses.indexOf(Math.min(...uses));
}

/** "Guess 3", numbered past every such name that is on the board. */
export function nextName(pins) {
  const named = (number) => tr("Guess {number}", { number });
  const numbers = pins.map(({ name }) => {
    const number = Number(/\d{1,6}/.exec(name)?.[0] ?? 0);
    return name === named(number) ? number : 0;
  });
  return named(Math.max(pins.length, ...numbers) + 1);
}

/** Each total's rank, from 1. Equal totals share one; `scale` is the size of a typical total. */
export function ranks(totals, scale) {
  const sizes = totals.map((total) => (total < Infinity ? total : Number.MAX_VALUE));
  const beats = (one, other) => other - one > TIE * other + TIE ** 2 * scale;
  return sizes.map((size) => 1 + sizes.filter((rival) => beats(rival, size)).length);
}
