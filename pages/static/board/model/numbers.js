// Numbers as the board writes them. A drag cannot wait for fitcore's rounding, so this is a copy,
// which a test holds to the original.

export const DAY = 86_400_000;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const lerp = (from, to, part) => from + (to - from) * part;

/** The shortest text that reads back as exactly this number. */
export function exact(value) {
  const plain = String(value).replace("e+", "e");
  const power = value.toExponential().replace("e+", "e");
  const extreme = value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e7);
  const allowance = Math.abs(value) >= 1e11 ? 2 : 0;
  return extreme && power.length <= plain.length + allowance ? power : plain;
}

/** The nearest number with that many significant digits. A tie goes to the even one. */
function roundTo(value, digits) {
  const [mantissa, power] = value.toExponential(100).split("e");
  const end = mantissa.indexOf(".") + digits;
  const evenTie =
    /[02468]\.?$/.test(mantissa.slice(0, end)) &&
    /^50*$/.test(mantissa.slice(end).replace(".", ""));
  return Number(evenTie ? `${mantissa.slice(0, end)}e${power}` : value.toPrecision(digits));
}

/** `digits` significant digits, but every whole digit below a million; a dash if undefined. */
export function rounded(value, digits = 4) {
  if (value === null || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  const kept = Math.max(digits, size >= 1 && size < 1e6 ? size.toFixed(0).length : 0);
  const near = roundTo(value, kept);
  const scientific = near.toExponential().replace("e+", "e");
  const power = Number(scientific.split("e")[1]);
  return power < -4 || power >= kept ? scientific : String(near);
}

/** A total, with its trailing zeros, so that its width holds still while it changes. */
export function formatTotal(value) {
  if (!Number.isFinite(value) || value === 0) return rounded(value);
  if (value >= 1e5 && value < 1e9) return value.toFixed(0);
  const near = roundTo(value, 6);
  return (Math.abs(near) < 1e-3 ? near.toExponential(5) : near.toPrecision(6)).replace("e+", "e");
}

/** The value on the coarsest grid of powers of ten that is no coarser than `step`. */
export function roundWithin(value, step) {
  const power = Math.floor(Math.log10(step));
  const count = Math.round(value / 10 ** power);
  return Number.isSafeInteger(count) ? Number(`${count}e${power}`) : value;
}

/** The moment `days` after `origin`, as ISO text to the second. */
export function isoDate(origin, days) {
  const date = new Date(Math.round((origin + days * DAY) / 1000) * 1000);
  return Number.isNaN(date.getTime()) ? "" : date.toISOString().slice(0, -5);
}

/** A value of a column: a date if the column has an `epoch`, else a number. */
export function formatValue(value, { epoch }) {
  if (epoch === null) return rounded(value, Math.abs(value) < 1e6 ? 7 : 15);
  return isoDate(epoch, value).replace("T00:00:00", "").replace("T", " ");
}
