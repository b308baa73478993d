// A pair of axes with a clipped area to draw in. Positions are pixels from the area's top left.

import { html, put, svg, write } from "../../shared/dom.js";
import { ticks } from "../model/axes.js";
import { clamp } from "../model/numbers.js";

/** Past this, a position is far off the chart and only troubles the renderer. */
const FAR = 1e5;

/** Whether a steep step is a pole: halved towards its steeper side, a slope flattens. */
function isPole(curve, from, to) {
  const rise = (a, b) => Math.abs(curve(b) - curve(a));
  let [left, right] = [from, to];
  for (let i = 0; i < 16; i++) {
    const middle = (left + right) / 2;
    if (rise(left, middle) > rise(middle, right)) right = middle;
    else left = middle;
  }
  return !(rise(left, right) < rise(from, to) / 2);
}

/** Path data that joins up positions. */
export const polyline = (corners) => corners.map((at, i) => `${i ? "L" : "M"}${at}`).join("");

export class Chart {
  width = 0;
  height = 0;
  /** The size of its type, in pixels. */
  em = 14;
  /** Counts the changes of size or range, for views that draw only when these change. */
  version = 0;
  /** Functions that list the boxes that names must keep off, as `[left, top, right, bottom]`. */
  reserved = [];
  #size = [0, 0];
  #laidOutFor = "";

  constructor(kind, onResize) {
    this.axes = svg("svg.axes", { "aria-hidden": "true" });
    this.area = html("div.area", { shown: () => this.width });
    this.names = [html("div.name.x"), html("div.name.y")];
    this.element = html(`div.chart.${kind}`, this.axes, ...this.names, this.area);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.em = Number.parseFloat(getComputedStyle(this.element).fontSize) || this.em;
      onResize();
    }).observe(this.element);
  }

  /** Add a layer. Each is painted apart, so one that holds still costs nothing in a drag. */
  layer(...contents) {
    const layer = svg("svg.layer", ...contents);
    put(layer, { "aria-hidden": "true" });
    return this.area.appendChild(layer);
  }

  /** Set the limits, and each axis's `name` and `epoch`. False until the chart has a size. */
  frame(limits, x, y) {
    const [width, height] = this.#size;
    if (width < 80 || height < 60) return false;
    const facts = JSON.stringify([width, height, this.em, limits, x, y]);
    if (facts !== this.#laidOutFor) this.#layOut(limits, x, y);
    this.#laidOutFor = facts;
    return true;
  }

  #layOut(limits, x, y) {
    const { em } = this;
    const widest = (marks) => Math.max(1, ...marks.map(({ text }) => text.length)) * em * 0.52;
    this.limits = limits;
    this.height = this.#size[1] - (x ? 3 * em : 0) - 2;
    const up = ticks(limits.y, Math.max(4, Math.floor(this.height / (2.4 * em))), y?.epoch);
    const left = y ? Math.round(widest(up) + 2.1 * em) : 1;
    this.width = this.#size[0] - left - 1;
    let most = Math.max(6, Math.floor(this.width / (4 * em)));
    let along = ticks(limits.x, most, x?.epoch);
    const gap = () => (along.length > 1 ? this.x(along[1].at) - this.x(along[0].at) : Infinity);
    while (most > 1 && gap() < widest(along) + em) along = ticks(limits.x, --most, x?.epoch);

    const { width, height } = this;
    const rule = (at, d) => svg("path", { d, class: at === 0 ? "zero" : "grid" });
    const label = (text, settings) => svg("text", settings, text);
    const fits = ({ at }) => this.x(at) + widest(along) / 2 < width + em / 2;
    const bottom = ({ at, text }) => label(text, { x: this.x(at), y: height + 1.2 * em });
    const side = ({ at, text }) => label(text, { x: -6, y: this.y(at) + em / 3, class: "side" });
    this.axes.replaceChildren(
      svg(
        "g",
        { transform: `translate(${left} 1)` },
        svg("rect.paper", { width, height, rx: 4 }),
        ...along.map(({ at }) => rule(at, `M${this.x(at)} 0V${height}`)),
        ...up.map(({ at }) => rule(at, `M0 ${this.y(at)}H${width}`)),
        ...(x ? along.filter(fits).map(bottom) : []),
        ...(y ? up.filter(({ at }) => this.y(at) > em / 3).map(side) : []),
      ),
    );
    for (const [name, value] of Object.entries({ left, width, height })) {
      this.element.style.setProperty(`--${name}`, `${value}px`);
    }
    write(this.names[0], x?.name ?? "");
    write(this.names[1], y?.name ?? "");
    this.version++;
  }

  x(value) {
    const [low, high] = this.limits.x;
    return clamp(((value - low) / (high - low)) * this.width, -FAR, FAR);
  }

  y(value) {
    const [low, high] = this.limits.y;
    return clamp(((high - value) / (high - low)) * this.height, -FAR, FAR);
  }

  /** The values at a position. */
  at(across, down) {
    const { x, y } = this.limits;
    return {
      x: x[0] + (across / this.width) * (x[1] - x[0]),
      y: y[1] - (down / this.height) * (y[1] - y[0]),
    };
  }

  /** A pointer event's position, kept inside the area. */
  pointer(event) {
    const { left, top } = this.area.getBoundingClientRect();
    return this.inside(event.clientX - left, event.clientY - top);
  }

  /** The values under a pointer event. */
  under(event) {
    return this.at(...this.pointer(event));
  }

  inside(across, down) {
    return [clamp(across, 0, this.width), clamp(down, 0, this.height)];
  }

  /** The two ends of the part of a straight line that is on the chart, or null if none is. */
  ends(line) {
    const [low, high] = this.limits.y;
    const [from, to] = this.limits.x.map((x) => ((high - line(x)) / (high - low)) * this.height);
    const crossings = [from / (from - to), (from - this.height) / (from - to)];
    const parts = [Math.max(0, Math.min(...crossings)), Math.min(1, Math.max(...crossings))];
    if (!(parts[0] < parts[1])) return null;
    return parts.map((part) => [part * this.width, from + part * (to - from)]);
  }

  /** Path data for a curve, broken where it is undefined or leaps across a pole. */
  path(curve, straight = false) {
    if (straight) return polyline(this.ends(curve) ?? []);
    const downAt = (across) => this.y(curve(this.at(across, 0).x));
    let data = "";
    let last = Number.NaN;
    for (let across = 0; across <= this.width + 1; across++) {
      const down = downAt(across);
      const steep = Math.abs(down - last) > this.height / 2;
      const pole = steep && isPole(curve, this.at(across - 1, 0).x, this.at(across, 0).x);
      const shown = clamp(down, -this.height, 2 * this.height).toFixed(1);
      if (!Number.isNaN(down))
        data += `${pole || Number.isNaN(last) ? "M" : "L"}${across} ${shown}`;
      last = down;
    }
    return data;
  }
}
