// The error landscape: the sum against the slope, and contours over slope and intercept.
//
// Both are framed about the flat line at the mean, so the frame does not give the minimum away.

import { follow, html, put, show, svg, whenChanged, write } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { rounded } from "../model/numbers.js";
import { sumOfSquares } from "../model/score.js";
import { Chart, polyline } from "../view/chart.js";

/** Half the frame's width and height, in standard deviations. The best slope is within 1. */
const [WIDE, HIGH] = [2.2, 1.3];
const RINGS = [0.3, 0.6, 0.9, 1.2, 1.5, 1.8, 2.1, 2.4, 2.7, 3, 3.3];

const slopes = (sums) => [-WIDE, WIDE].map((side) => (side * sums.y_scale) / sums.x_scale);

/** Call `move` with the values under the pointer, from a press on the chart until its release. */
function onDrag(chart, move) {
  chart.area.addEventListener("pointerdown", (down) => {
    move(chart.under(down));
    follow(down, (event) => move(chart.under(event)));
  });
}

function parabola(lesson) {
  const { line } = lesson;
  const chart = new Chart("parabola", lesson.changed);
  const [curve, tangent, dot] = [
    svg("path.parabola-curve"),
    svg("path.tangent"),
    svg("circle.you"),
  ];
  const lowest = svg("circle.lowest", { "data-testid": "lowest-slope" });
  chart.layer(curve, tangent, lowest, dot);
  const caption = html("figcaption", { "data-testid": "tangent" });
  onDrag(chart, ({ x: slope }) => line.turn(line.angleOf(slope)));

  function draw() {
    const { sums, values } = lesson;
    const [slope, height, arm] = [values[0], line.heightAt(line.pivot), sums.x - line.pivot];
    const sumAt = (each) => sumOfSquares(sums, each, height + each * arm);
    const curvature = sums.sxx + sums.weight * arm ** 2;
    const bottom = curvature
      ? (sums.sxx * sums.slope + sums.weight * arm * (sums.y - height)) / curvature
      : 0;
    const sum = sumAt(slope);
    const top = Math.max(4 * sums.weight * sums.y_scale ** 2, 1.15 * sum);
    const reach = Math.max(slopes(sums)[1], 1.1 * Math.abs(slope));
    const limits = { x: lesson.held && chart.limits ? chart.limits.x : [-reach, reach] };
    limits.y = [-top / 12, top];
    if (!chart.frame(limits, { name: tr("Slope") }, { name: tr("Sum of squares") })) return;
    const steepness = 2 * curvature * (slope - bottom);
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
  return html("figure", { draw }, caption, chart.element);
}

function contours(lesson) {
  const { line } = lesson;
  const chart = new Chart("contours", lesson.changed);
  // The x at which the line's height is read. Far from the data, the contours would be a sliver.
  let anchor = 0;
  const spot = (values) => [chart.x(values[0]), chart.y(line.heightAt(anchor, values))];
  // On a projector, the contours would show a class where to aim.
  const whole = () => !lesson.showsClass || lesson.best;

  function ring(radius) {
    const { sums } = lesson;
    const corners = Array.from({ length: 96 }, (_, i) => {
      const turn = (i * Math.PI) / 48;
      const slope = sums.slope + (radius * Math.cos(turn) * sums.y_scale) / sums.x_scale;
      const height = sums.y + radius * Math.sin(turn) * sums.y_scale;
      return [chart.x(slope), chart.y(height + slope * (anchor - sums.x))];
    });
    return svg("path", { d: `${polyline(corners)}z` });
  }

  function frame() {
    const { sums } = lesson;
    const near = Math.abs(sums.x - line.origin) < 3 * sums.x_scale;
    anchor = near && !line.centred && !lesson.has("descent") ? line.origin : sums.x;
    const reach = HIGH * sums.y_scale * (1 + Math.abs(sums.x - anchor) / sums.x_scale);
    const limits = { x: slopes(sums), y: [sums.y - reach, sums.y + reach] };
    const name = anchor === line.origin ? tr("Intercept") : tr("Height at centre");
    chart.frame(limits, { name: tr("Slope") }, { name });
  }

  const dotAt = (values) => (circle) => {
    const [cx, cy] = chart.inside(...spot(values()));
    put(circle, { cx, cy });
  };
  const rings = whenChanged(
    () => [chart.version, lesson.sums, anchor],
    (group) => group.replaceChildren(...(lesson.sums.sxx ? RINGS : []).map(ring)),
  );
  const sent = () => (lesson.showsClass ? lesson.classroom.lines : []);
  const classDot = (values) => `M${chart.inside(...spot(values))}h0`;
  const steps = () => (lesson.trail.length ? [...lesson.trail, lesson.values].map(spot) : []);
  const step = (at, i) => `${i ? "L" : "M"}${at}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0m2 0`;
  const [best, yours] = [dotAt(() => lesson.best.values), dotAt(() => lesson.values)];
  const marks = (list, mark) => () => list().map(mark).join("");
  chart.layer(svg("g.levels", { shown: whole, draw: rings }));
  chart.layer(svg("path.class-dots", { "data-testid": "class-dots", d: marks(sent, classDot) }));
  chart.layer(
    svg("path.trail", { "data-testid": "trail", d: marks(steps, step) }),
    svg("circle.lowest", { "data-testid": "lowest", shown: () => lesson.best, draw: best }),
    svg("circle.you", { "data-testid": "contour-dot", draw: yours }),
  );
  onDrag(chart, ({ x, y }) => lesson.showsClass || lesson.guess(line.through(anchor, y, x)));
  const caption = () => {
    if (!lesson.showsClass) return tr("Contours: drag the dot");
    if (whole()) return tr("Contours of the sum of squares. Each dot is a line.");
    return tr("Each dot is a line. Reveal adds the contours.");
  };
  return html("figure", { draw: frame }, html("figcaption", caption), chart.element);
}

export function landscape(lesson) {
  const measuring = () => lesson.showsClass && lesson.classroom.measuring;
  const shown = () => (lesson.has("landscape") && !measuring()) || lesson.has("descent");
  const settings = { "aria-label": tr("Error landscape"), shown };
  return html("section.strip", settings, parabola(lesson), contours(lesson));
}
