// The handles on the line: the middle one shifts it, and the end ones turn it about the middle.

import { button, follow, html, put, show, svg } from "../../shared/dom.js";
import { tr, tr_later } from "../../text/gettext.js";
import { lerp } from "../model/numbers.js";

/** How far the end handles stand from the middle one, as a share of the way to the edge. */
const TURN_REACH = 0.78;
const ICONS = {
  shift: "M0-6V6M-3-3 0-6 3-3M-3 3 0 6 3 3",
  turn: "M-3-7Q7 0-3 7M-2-3.4-3-7 1-7M-2 3.4-3 7 1 7",
};

const TITLES = {
  shift: tr_later("Drag to shift the line"),
  turn: tr_later("Drag to turn the line"),
};
const OFF_PLOT = {
  above: tr_later("Your line is above the plot. Bring it back"),
  below: tr_later("Your line is below the plot. Bring it back"),
};

/** The columns of the chart in which the handles rest. */
function handleColumns(lesson, chart) {
  if (!lesson.isLine || lesson.showsClass) return [];
  const middle = chart.x(lesson.sums.x);
  return [0, middle, chart.width]
    .map((end) => lerp(middle, end, TURN_REACH))
    .map((x) => [x, -Infinity, x, Infinity]);
}

/** The button that shows while the line is off the plot. */
function recall(lesson, chart) {
  const { line } = lesson;
  const side = () => (line.heightAt(lesson.sums.x) > lesson.sums.y ? "above" : "below");
  const bringBack = () => line.shift(lesson.sums.y, lesson.sums.x);
  return button(() => tr(OFF_PLOT[side()]), bringBack, {
    shown: () => lesson.isLine && !lesson.moving && !chart.ends(lesson.curve()),
    class: () => `off-plot ${side()}`,
    onpointerdown: (down) => down.stopPropagation(),
  });
}

export function addHandles(lesson, chart) {
  const { line } = lesson;
  let middle = 0;
  // The handle in the hand stays under the pointer, wherever it would rest otherwise.
  let grip = null;

  function drag(down, index, onMove) {
    grip = { index, middle, at: chart.pointer(down) };
    const moved = (event) => {
      grip.at = chart.pointer(event);
      onMove(grip.at);
    };
    follow(down, moved, () => {
      grip = null;
      lesson.changed();
    });
  }

  function shift(down) {
    const { x, y } = chart.under(down);
    const offset = line.heightAt(x) - y;
    drag(down, 1, (at) => line.shift(chart.at(...at).y + offset, chart.at(...at).x));
  }

  function turn(down, index) {
    const [across, height] = [chart.x(middle), chart.y(line.heightAt(middle))];
    const side = index - 1;
    drag(down, index, ([x, y]) => {
      line.turn(Math.atan2(side * (height - y), Math.max(side * (x - across), 0)), grip.middle);
    });
  }

  const knobs = ["turn", "shift", "turn"].map((kind, index) =>
    html(
      `div.handle.${kind}`,
      { title: tr(TITLES[kind]), onpointerdown: (down) => ({ shift, turn })[kind](down, index) },
      svg("svg", { viewBox: "-10 -10 20 20" }, svg("path", { d: ICONS[kind] })),
    ),
  );

  function draw(element) {
    const ends = lesson.isLine && chart.ends(lesson.curve());
    // Handles that were hidden outright would lose the pointer in the middle of a drag.
    put(element, { class: `handles ${ends ? "" : "away"}` });
    if (!ends) return;
    const [from, to] = ends;
    const partAt = (x) => (chart.x(x) - from[0]) / (to[0] - from[0]);
    const centre = partAt(grip?.middle ?? lesson.sums.x);
    const part = grip || (centre > 0.12 && centre < 0.88) ? centre : 0.5;
    const along = (share) => [lerp(from[0], to[0], share), lerp(from[1], to[1], share)];
    middle = part === centre ? (grip?.middle ?? lesson.sums.x) : chart.at(...along(part)).x;
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const shares = [lerp(part, 0, TURN_REACH), part, lerp(part, 1, TURN_REACH)];
    for (const [index, share] of shares.entries()) {
      const held = grip?.index === index;
      let [x, y] = along(share);
      if (held) {
        const reach = (grip.at[0] - x) * Math.cos(angle) + (grip.at[1] - y) * Math.sin(angle);
        [x, y] = [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
      }
      const spin = index === 1 ? 0 : angle + (index ? 0 : Math.PI);
      knobs[index].style.transform = `translate(${x}px, ${y}px) rotate(${spin}rad)`;
      show(knobs[index], held || grip?.index !== 1);
    }
  }
  chart.reserved.push(() => handleColumns(lesson, chart));
  chart.area.append(html("div", { "aria-hidden": "true", draw }, ...knobs), recall(lesson, chart));
}
