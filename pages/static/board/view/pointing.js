// Pointing at a point, by mouse, touch or Page Up and Page Down, shows its residual and its square.

import { bind, fill, html, place, put, show, svg, write } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { clamp, formatValue, rounded } from "../model/numbers.js";
import { cost, residual, weight } from "../model/score.js";
import { residualShape } from "./marks.js";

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
  const gap = residual(points, i, lesson.curve(), measure, lesson.values[0]);
  const [size, share] = [cost(gap, measure), weight(points, i, measure)];
  const value = rounded(size);
  const weighted = { weight: rounded(share), product: rounded(size * share) };
  return [
    `(${formatValue(points.x[i], x)}, ${formatValue(points.y[i], y)})`,
    tr("Residual {value}", { value: rounded(gap) }),
    measure === "absolute"
      ? tr("Length {value}", { value })
      : tr("Square’s area {value}", { value }),
    ...(points.weights ? [tr("× weight {weight} = {product}", weighted)] : []),
  ];
}

export function addPointing(lesson, chart) {
  const { editor } = lesson;
  const [box, ring] = [svg("rect.pointed"), svg("circle.ring")];
  let hovered = -1;
  const pointed = () => (lesson.scene.points.x[hovered] === undefined ? editor.index : hovered);
  const shown = () => pointed() >= 0 && !lesson.showsClass;

  const hover = (index) => {
    if (index !== hovered) lesson.changed();
    hovered = index;
  };
  bind(chart.area, {
    draw: (area) => area.classList.toggle("over-point", hovered >= 0),
    onpointermove: (event) => hover(lesson.held ? -1 : pointUnder(lesson, chart, event)),
    onpointerleave: () => hover(-1),
    onpointerdown: (event) => editor.choose(pointUnder(lesson, chart, event)),
    onkeydown: (event) => {
      const direction = { PageDown: 1, PageUp: -1 }[event.key];
      if (event.key === "Escape") editor.choose(-1);
      if (!direction) return;
      event.preventDefault();
      hover(-1);
      editor.chooseNext(direction);
    },
  });

  function draw(tip) {
    const [{ points, measure }, i] = [lesson.scene, pointed()];
    const [x, y] = [chart.x(points.x[i]), chart.y(points.y[i])];
    const found = residualShape(chart, points, i, lesson.curve(), measure === "horizontal");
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
    place(tip, Math.round(left), Math.round(top));
  }
  chart.layer({ shown }, box, ring);
  chart.area.append(html("div.tip", { role: "status", "data-testid": "point-facts", shown, draw }));
}
