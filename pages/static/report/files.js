// A Plotly figure as files, made by the Plotly that the page has already loaded.

import { dateConfig } from "../chart/dates.js";

const DOTS_PER_INCH = 300;
const CSS_PIXELS_PER_INCH = 96;
const PNG_HEADER_LENGTH = 33;
// PNG's pHYs chunk for 300 dots an inch, by which a word processor sizes the picture.
const RESOLUTION = Uint8Array.from(
  "000000097048597300002e2300002e230178a53f76".match(/../g),
  (pair) => Number.parseInt(pair, 16),
);

function draw(figure, format, scale = 1) {
  const { data, layout } = JSON.parse(figure);
  const { width, height } = layout;
  const options = { format, width, height, scale, imageDataOnly: true };
  return window.Plotly.toImage({ data, layout, config: dateConfig() }, options);
}

export async function svg(figure) {
  return new Blob([await draw(figure, "svg")], { type: "image/svg+xml" });
}

export async function png(figure) {
  const encoded = await draw(figure, "png", DOTS_PER_INCH / CSS_PIXELS_PER_INCH);
  const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
  const [header, rest] = [bytes.subarray(0, PNG_HEADER_LENGTH), bytes.subarray(PNG_HEADER_LENGTH)];
  return new Blob([header, RESOLUTION, rest], { type: "image/png" });
}

export async function report(figure, { html, mark }) {
  const address = `data:image/svg+xml,${encodeURIComponent(await draw(figure, "svg"))}`;
  const page = html.replace(`<img src="${mark}"`, () => `<img src="${address}"`);
  return new Blob([page], { type: "text/html" });
}

export function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
