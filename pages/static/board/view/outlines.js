// More squares than SVG can redraw in a frame, as outlines one device pixel wide on a canvas.
//
// The pixels are set in an array and handed over at once, which spares thousands of calls a frame.

import { html } from "../../shared/dom.js";

const OPAQUE = 0xffffffff;

/** Add the canvas to the chart. `draw` takes boxes as `[left, top, right, bottom]`. */
export function outlineLayer(chart, kind) {
  const element = html(`canvas.layer.own.outlines.${kind}`, { hidden: "" });
  chart.area.append(element);
  let image = null;

  function draw(boxes) {
    const scale = Math.min(devicePixelRatio, 2);
    const [width, height] = [chart.width, chart.height].map((side) =>
      Math.max(Math.round(side * scale), 1),
    );
    if (image?.width !== width || image.height !== height) {
      Object.assign(element, { width, height });
      image = new ImageData(width, height);
    }
    const pixels = new Uint32Array(image.data.buffer).fill(0);
    const toPixel = (edge) => Math.round(edge * scale);
    for (const box of boxes) outline(pixels, width, height, box.map(toPixel));
    const context = element.getContext("2d");
    context.putImageData(image, 0, 0);
    // This tints the pixels that are set, in whatever colour the style sheet gives.
    context.globalCompositeOperation = "source-in";
    context.fillStyle = getComputedStyle(element).color;
    context.fillRect(0, 0, width, height);
  }
  return { element, draw };
}

/** Set the pixels of those parts of a box's four sides that are on the canvas. */
function outline(pixels, width, height, [left, top, right, bottom]) {
  const [fromX, toX] = [Math.max(left, 0), Math.min(right, width - 1)];
  const [fromY, toY] = [Math.max(top, 0), Math.min(bottom, height - 1)];
  if (fromX > toX || fromY > toY) return;
  if (top === fromY) pixels.fill(OPAQUE, top * width + fromX, top * width + toX + 1);
  if (bottom === toY) pixels.fill(OPAQUE, bottom * width + fromX, bottom * width + toX + 1);
  for (let row = fromY * width; row <= toY * width; row += width) {
    if (left === fromX) pixels[row + left] = OPAQUE;
    if (right === toX) pixels[row + right] = OPAQUE;
  }
}
