// The names, colours and ranks of pinned guesses.

import { tr } from "../../text/gettext.js";

/** How many colours plot.css has for them. */
const COLOURS = 6;
/** Totals that differ by less than this share differ only by the rounding of the arithmetic. */
const TIE = 1e-9;

export const colourOf = (pin, index) => (pin.colour ?? index) % COLOURS;

/** The colour that the fewest pins have. */
export function nextColour(pins) {
  const uses = Array(COLOURS).fill(0);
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
