// The handles on the line: the middle one shifts it, and the end ones turn it about the middle.

import { tr, tr_later } from "../../text/gettext.js";
import { mix } from "../model/numbers.js";
import { button, follow, html, put, show, svg, write } from "./dom.js";

/** How far the end handles stand from the middle one, as a share of the way to the edge. */
export const TURN_REACH = 0.78;
const ICONS = {
  shift: "M0-6V6M-3-3 0-6 3-3M-3 3 0 6 3 3",
  turn: "M-3-7Q7 0-3 7M-2-3.4-3-7 1-7M-2 3.4-3 7 1 7",
};

const TITLES = {
  shift: tr_later("Drag to shift the line"),
  turn: tr_later("Drag to turn the line"),
};
const ASTRAY = {
  above: tr_later("Your line is above the plot. Bring it back"),
  below: tr_later("Your line is below the plot. Bring it back"),
};

export function handles(lesson, chart) {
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
    const { x, y } = chart.at(...chart.pointer(down));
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
      "div",
      {
        class: `handle ${kind}`,
        title: tr(TITLES[kind]),
        onpointerdown: (down) => (kind === "shift" ? shift(down) : turn(down, index)),
      },
      svg("svg", { viewBox: "-10 -10 20 20" }, svg("path", { d: ICONS[kind] })),
    ),
  );
  const element = html("div", { class: "handles", "aria-hidden": "true" }, ...knobs);
  const rescue = button("", () => line.shift(lesson.sums.y, lesson.sums.x), {
    onpointerdown: (down) => down.stopPropagation(),
  });
  chart.area.append(element, rescue);

  function draw() {
    const ends = lesson.isLine && chart.width && chart.ends(lesson.curve());
    put(element, { class: `handles ${ends ? "" : "away"}` });
    if (show(rescue, ends === null && !lesson.moving)) {
      const side = line.heightAt(lesson.sums.x) > lesson.sums.y ? "above" : "below";
      put(rescue, { class: `astray ${side}` });
      write(rescue, tr(ASTRAY[side]));
    }
    if (!ends) return;
    const [from, to] = ends;
    const partAt = (x) => (chart.x(x) - from[0]) / (to[0] - from[0]);
    const centre = partAt(grip?.middle ?? lesson.sums.x);
    const part = grip || (centre > 0.12 && centre < 0.88) ? centre : 0.5;
    const along = (share) => [mix(from[0], to[0], share), mix(from[1], to[1], share)];
    middle = part === centre ? (grip?.middle ?? lesson.sums.x) : chart.at(...along(part)).x;
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    for (const [index, share] of [
      mix(part, 0, TURN_REACH),
      part,
      mix(part, 1, TURN_REACH),
    ].entries()) {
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
  return { draw };
}
