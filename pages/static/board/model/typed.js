// The rule for a typed number. A board may have no server, so this is a copy of fitcore's
// `read_number`, which a test holds to the original.

import { tr } from "../../text/gettext.js";

const RAISED = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+"];
const SIGNS = ["‐‑‒–—―−。⁄÷’", "-------.//'"];
const POWER = String.raw`10(?:\^|\*\*)[({]?([-+]?[0-9]+)[)}]?`;
const NUMBER = /^([-+]?) ?([0-9.,][0-9.,' ]*?)(?:[eE]([-+]?[0-9]+))?$/;
const PLAIN = /^(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)$/;
const GROUPED = /^([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?$/;
const EITHER = /^[1-9][0-9]{0,2},[0-9]{3}$/;
const MAX_LENGTH = 200;

const translate = (text, [from, to]) =>
  Array.from(text, (letter) => to[from.indexOf(letter)] ?? letter).join("");

/** The text in ASCII where it can be, with a power of ten as an exponent. */
function plain(text) {
  const spaced = text
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/g, (power) => `^${translate(power, RAISED)}`)
    .replace(/(?<=[0-9])(?=[¼-¾⅐-⅞])/g, " ");
  return translate(spaced.normalize("NFKC"), SIGNS)
    .replace(/\s+/g, " ")
    .replace(new RegExp(`(?<=[0-9]) ?[x×*·] ?${POWER}`, "g"), "e$1")
    .replace(new RegExp(`(?<![0-9.,])${POWER}`, "g"), "1e$1");
}

function single(text) {
  const [, sign, digits, exponent = "0"] = NUMBER.exec(text.trim()) ?? [];
  if (!digits) return Number.NaN;
  if (exponent === "0" && EITHER.test(digits)) {
    const [point, whole] = [".", ""].map((mark) => digits.replace(",", mark));
    throw new RangeError(
      tr("'{digits}' could be {point} or {whole}. Type the one that you mean.", {
        digits,
        point,
        whole,
      }),
    );
  }
  if (PLAIN.test(digits)) return Number(`${sign}${digits.replace(",", ".")}e${exponent}`);
  const [, whole, mark, decimals] = GROUPED.exec(digits) ?? [];
  if (!whole) return Number.NaN;
  return Number(`${sign}${whole.replaceAll(mark, "")}.${decimals || 0}e${exponent}`);
}

/** `7/5`, or a mixed number such as `1 1/2`. */
function fraction(top, bottom) {
  const divisor = single(bottom) || Number.NaN;
  const [, sign, whole, part] = /^([-+]?)([0-9]+) ([0-9]{1,2})$/.exec(top.trim()) ?? [];
  return whole ? Number(`${sign}1`) * (Number(whole) + part / divisor) : single(top) / divisor;
}

/** A finite number. Any other text throws a RangeError, whose message says what to type. */
export function readNumber(text) {
  const [top, ...rest] = plain(text.slice(0, MAX_LENGTH)).split("/");
  const value = rest.length ? fraction(top, rest.join("/")) : single(top);
  if (text.length <= MAX_LENGTH && Number.isFinite(value)) return value;
  throw new RangeError(
    tr("'{text}' is not a number. Type one like 12.5, 1/3 or 2e-4.", {
      text: text.trim().slice(0, 40),
    }),
  );
}
