// What an axis spans, and where its ticks fall.

import { DAY, exact, isoDate } from "./numbers.js";

/** The data's extent with room around it, reaching to zero when zero is near. */
export function span([low, high], room) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const width = high - low > 2e-15 * size ? high - low : 0;
  const pad = width ? width * room : size / 2 || 1;
  const [from, to] = [low - pad, high + pad];
  if (width && low >= 0 && low < width / 2) return [Math.min(from, -to / 30), to];
  if (width && high <= 0 && -high < width / 2) return [from, Math.max(to, -from / 30)];
  return [from, to];
}

function numberTicks([low, high], most) {
  const least = (high - low) / most;
  const power = Math.floor(Math.log10(least));
  const factor = [1, 2, 5, 10].find((each) => each * 10 ** power >= least);
  const first = Math.ceil(low / (factor * 10 ** power));
  const places = Array.from({ length: most + 1 }, (_, i) => (first + i) * factor)
    .map((count) => (Math.abs(count) < 1e21 ? Number(`${count}e${power}`) : count * 10 ** power))
    .filter((at) => at >= low && at <= high);
  // Among timestamps, one round tick is written out like its neighbours.
  const plain = places.some((at) => Math.abs(at) >= 1e7 && !exact(at).includes("e"));
  return [...new Set(places)].map((at) => ({ at, text: plain ? String(at) : exact(at) }));
}

const MINUTES = [1 / 60, 1 / 12, 1 / 4, 1, 5, 15, 30, 60, 180, 360, 720];
const STEPS = [...MINUTES.map((n) => n * 60_000), ...[1, 2, 7, 14].map((n) => n * DAY)];
const MONTHS = [1, 2, 3, 6, ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 2000].map((n) => n * 12)];

function dateTicks([low, high], most, epoch) {
  const start = epoch + low * DAY;
  const least = ((high - low) * DAY) / most;
  const step = STEPS.find((each) => each >= least);
  const months = MONTHS.find((each) => each * 30.44 * DAY >= least);
  const month = new Date(start).getUTCFullYear() * 12 + new Date(start).getUTCMonth();
  const moment = step
    ? (i) => (Math.ceil(start / step) + i) * step
    : (i) => new Date(0).setUTCFullYear(0, (Math.ceil(month / months) + i) * months);
  const length = step ? (step < 60_000 ? 19 : step < DAY ? 16 : 10) : months < 12 ? 7 : 4;
  return Array.from({ length: most + 2 }, (_, i) => (moment(i) - epoch) / DAY)
    .filter((at) => at >= low && at <= high)
    .map((at) => ({ at, text: isoDate(epoch, at).slice(0, length).replace("T", " ") }));
}

/** At most about `most` round places in the range, as dates if there is an `epoch`. */
export function ticks(range, most, epoch = null) {
  if (!Number.isFinite(range[1] - range[0]) || range[1] <= range[0]) return [];
  return epoch === null ? numberTicks(range, most) : dateTicks(range, most, epoch);
}
