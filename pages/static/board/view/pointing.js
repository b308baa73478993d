// Pointing at a point, by mouse, touch or Page Up and Page Down, shows its residual and its square.

import { tr } from "../../text/gettext.js";
import { cell, clamp, rounded } from "../model/numbers.js";
import { cost, miss, weight } from "../model/score.js";
import { fill, html, put, show, svg, write } from "./dom.js";
import { residual } from "./marks.js";

/** The position among the points of the one under a pointer event, or -1. */
export function pointUnder(lesson, chart, event) {
  const [across, down] = chart.pointer(event);
  const { x, y } = lesson.scene.points;
  let [nearest, distance] = [-1, event.pointerType === "touch" ? 26 : 14];
  for (let i = 0; i < x.length; i++) {
    const gap = Math.hypot(chart.x(x[i]) - across, chart.y(y[i]) - down);
    if (gap < distance) [nearest, distance] = [i, gap];
  }
  return nearest;
}

function facts(lesson, i) {
  const { points, measure, x, y } = lesson.scene;
  const gap = miss(points, i, lesson.curve(), measure, lesson.values[0]);
  const [size, share] = [cost(gap, measure), weight(points, i, measure)];
  const value = rounded(size);
  const weighted = { weight: rounded(share), product: rounded(size * share) };
  return [
    `(${cell(points.x[i], x)}, ${cell(points.y[i], y)})`,
    tr("Residual {value}", { value: rounded(gap) }),
    measure === "absolute"
      ? tr("Length {value}", { value })
      : tr("Square’s area {value}", { value }),
    ...(points.weights ? [tr("× weight {weight} = {product}", weighted)] : []),
  ];
}

export function pointing(lesson, chart) {
  const { editor } = lesson;
  const [box, ring] = [svg("rect", { class: "pointed" }), svg("circle", { class: "ring" })];
  const layer = chart.layer(box, ring);
  const tip = html("div", { class: "tip", role: "status", "data-testid": "point-facts" });
  chart.area.append(tip);
  let hovered = -1;

  const hover = (index) => {
    if (index !== hovered) lesson.changed();
    hovered = index;
  };
  const on = (type, listener) => chart.area.addEventListener(type, listener);
  on("pointermove", (event) => hover(lesson.held ? -1 : pointUnder(lesson, chart, event)));
  on("pointerleave", () => hover(-1));
  on("pointerdown", (event) => editor.choose(pointUnder(lesson, chart, event)));
  on("keydown", (event) => {
    const direction = { PageDown: 1, PageUp: -1 }[event.key];
    if (event.key === "Escape") editor.choose(-1);
    if (!direction) return;
    event.preventDefault();
    hover(-1);
    editor.chooseNext(direction);
  });

  function draw() {
    const { points, measure } = lesson.scene;
    const pointed = hovered >= 0 && hovered < points.x.length ? hovered : editor.index;
    const i = lesson.showsClass ? -1 : pointed;
    chart.area.classList.toggle("over-point", hovered >= 0);
    show(tip, i >= 0 && chart.width);
    if (!show(layer, i >= 0 && chart.width)) return;
    const [x, y] = [chart.x(points.x[i]), chart.y(points.y[i])];
    const found = residual(chart, points, i, lesson.curve(), measure === "horizontal");
    put(ring, { cx: x, cy: y });
    if (show(box, found && measure !== "absolute")) {
      put(box, { x: found.left, y: found.top, width: found.side, height: found.side });
    }
    const lines = facts(lesson, i);
    for (const [k, row] of fill(tip, lines.length, () => html("div")).entries()) {
      write(row, lines[k]);
    }
    // The note goes beside the point, away from its square, or else past the square.
    const [wide, high] = [tip.offsetWidth, tip.offsetHeight];
    const [from, to] = found ? [found.left, found.left + found.side] : [x, x];
    const sides = from < x ? [to + 16, from - 16 - wide] : [from - 16 - wide, to + 16];
    const room = chart.width - wide - 2;
    const left = sides.find((side) => side >= 2 && side <= room) ?? clamp(x - wide / 2, 2, room);
    const top = y > high + 18 ? y - high - 14 : y + 14;
    tip.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
  }
  return { draw };
}
