// The error landscape: the sum against the slope, and contours over slope and intercept.
//
// Both are framed about the flat line at the mean, so the frame does not give the minimum away.

import { tr, tr_later } from "../../text/gettext.js";
import { rounded } from "../model/numbers.js";
import { sumOfSquares } from "../model/score.js";
import { Chart } from "../view/chart.js";
import { follow, html, put, show, svg, watcher, write } from "../view/dom.js";

/** Half the frame's width and height, in standard deviations. The best slope is within 1. */
const [WIDE, HIGH] = [2.2, 1.3];
const RINGS = [0.3, 0.6, 0.9, 1.2, 1.5, 1.8, 2.1, 2.4, 2.7, 3, 3.3];

const CAPTIONS = {
  own: tr_later("Contours: drag the dot"),
  class: tr_later("Each dot is a line. Reveal adds the contours."),
  revealed: tr_later("Contours of the sum of squares. Each dot is a line."),
};

const slopes = (sums) => [-WIDE, WIDE].map((side) => (side * sums.y_scale) / sums.x_scale);
const figure = (caption, chart) => html("figure", {}, caption, chart.element);

function parabola(lesson) {
  const { line } = lesson;
  const chart = new Chart("parabola", lesson.changed);
  const [curve, tangent] = ["valley", "tangent"].map((kind) => svg("path", { class: kind }));
  const lowest = svg("circle", { class: "lowest", "data-testid": "lowest-slope" });
  const dot = svg("circle", { class: "you" });
  chart.layer(curve, tangent, lowest, dot);
  const caption = html("figcaption", { "data-testid": "tangent" });
  const turn = (event) => line.turn(line.angleOf(chart.at(...chart.pointer(event)).x));
  chart.area.addEventListener("pointerdown", (down) => {
    turn(down);
    follow(down, turn);
  });

  function draw() {
    const { sums, values } = lesson;
    const [slope, height, arm] = [values[0], line.heightAt(line.pivot), sums.x - line.pivot];
    const sumAt = (each) => sumOfSquares(sums, each, height + each * arm);
    const bend = sums.sxx + sums.weight * arm ** 2;
    const bottom = bend
      ? (sums.sxx * sums.slope + sums.weight * arm * (sums.y - height)) / bend
      : 0;
    const sum = sumAt(slope);
    const top = Math.max(4 * sums.weight * sums.y_scale ** 2, 1.15 * sum);
    const reach = Math.max(slopes(sums)[1], 1.1 * Math.abs(slope));
    const window = { x: lesson.held && chart.window ? chart.window.x : [-reach, reach] };
    window.y = [-top / 12, top];
    if (!chart.frame(window, { name: tr("Slope") }, { name: tr("Sum of squares") })) return;
    const steepness = 2 * bend * (slope - bottom);
    put(curve, { d: chart.path(sumAt) });
    put(tangent, { d: chart.path((each) => sum + steepness * (each - slope), true) });
    put(dot, { cx: chart.x(slope), cy: chart.y(sum) });
    if (show(lowest, lesson.best)) put(lowest, { cx: chart.x(bottom), cy: chart.y(sumAt(bottom)) });
    const flat = (Math.abs(steepness) * reach) / top < 0.02;
    const tilt = tr("Slope of the tangent: {slope}", { slope: rounded(steepness, 3) });
    write(caption, flat ? tr("The tangent is flat") : tilt);
    // About another pivot, the bottom is only the best of the lines through that pivot.
    lowest.classList.toggle("local", sumAt(bottom) - sums.sse > top / 1000);
  }
  return { element: figure(caption, chart), draw };
}

function contours(lesson) {
  const { line } = lesson;
  const chart = new Chart("contours", lesson.changed);
  const rings = svg("g", { class: "levels" });
  const trail = svg("path", { class: "trail", "data-testid": "trail" });
  const lowest = svg("circle", { class: "lowest", "data-testid": "lowest" });
  const dot = svg("circle", { class: "you", "data-testid": "contour-dot" });
  chart.layer(rings);
  const classDots = svg("path", { class: "class-dots", "data-testid": "class-dots" });
  chart.layer(classDots);
  chart.layer(trail, lowest, dot);
  const ringsChanged = watcher();
  // The x at which the line's height is read. Far from the data, the contours would be a sliver.
  let anchor = 0;
  const move = (event) => {
    const { x: slope, y: height } = chart.at(...chart.pointer(event));
    lesson.guess(line.through(anchor, height, slope));
  };
  chart.area.addEventListener("pointerdown", (down) => {
    if (lesson.showsClass) return;
    move(down);
    follow(down, move);
  });

  function ring(sums, radius) {
    const corners = Array.from({ length: 96 }, (_, i) => {
      const turn = (i * Math.PI) / 48;
      const slope = sums.slope + (radius * Math.cos(turn) * sums.y_scale) / sums.x_scale;
      const height = sums.y + radius * Math.sin(turn) * sums.y_scale;
      return [chart.x(slope), chart.y(height + slope * (anchor - sums.x))];
    });
    return svg("path", { d: `M${corners.join("L")}z` });
  }

  function draw() {
    const { sums } = lesson;
    const near = Math.abs(sums.x - line.origin) < 3 * sums.x_scale;
    anchor = near && !line.centred && !lesson.has("descent") ? line.origin : sums.x;
    const reach = HIGH * sums.y_scale * (1 + Math.abs(sums.x - anchor) / sums.x_scale);
    const window = { x: slopes(sums), y: [sums.y - reach, sums.y + reach] };
    const name = anchor === line.origin ? tr("Intercept") : tr("Height at centre");
    if (!chart.frame(window, { name: tr("Slope") }, { name })) return;
    if (ringsChanged(chart.version, sums, anchor)) {
      rings.replaceChildren(...(sums.sxx ? RINGS : []).map((radius) => ring(sums, radius)));
    }
    const spot = (values) => [chart.x(values[0]), chart.y(line.heightAt(anchor, values))];
    const mark = (circle, values) => {
      const [cx, cy] = chart.inside(...spot(values));
      put(circle, { cx, cy });
    };
    mark(dot, lesson.values);
    const sent = lesson.showsClass ? lesson.classroom.lines : [];
    put(classDots, { d: sent.map((values) => `M${chart.inside(...spot(values))}h0`).join("") });
    // On a projector, the contours would show a class where to aim.
    const whole = show(rings, !lesson.showsClass || lesson.best);
    const forClass = whole ? CAPTIONS.revealed : CAPTIONS.class;
    write(caption, tr(lesson.showsClass ? forClass : CAPTIONS.own));
    if (show(lowest, lesson.best)) mark(lowest, lesson.best.values);
    const path = lesson.trail.length ? [...lesson.trail, lesson.values].map(spot) : [];
    const step = (at, i) => `${i ? "L" : "M"}${at}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0m2 0`;
    put(trail, { d: path.map(step).join("") });
  }
  const caption = html("figcaption");
  return { element: figure(caption, chart), draw };
}

export function landscape(lesson) {
  const parts = [parabola(lesson), contours(lesson)];
  const settings = { class: "strip", "aria-label": tr("Error landscape"), hidden: "" };
  const element = html("section", settings, ...parts.map((part) => part.element));
  function draw() {
    const measuring = lesson.showsClass && lesson.classroom.round?.mode === "point";
    if (!show(element, (lesson.has("landscape") && !measuring) || lesson.has("descent"))) return;
    for (const part of parts) part.draw();
  }
  return { element, draw };
}
