// R² as areas: the squares about the mean beside the squares about the guess, and the arithmetic.

import { bind, html, put, svg } from "../../shared/dom.js";
import { tr } from "../../text/gettext.js";
import { rounded } from "../model/numbers.js";
import { sentences, words } from "../model/words.js";
import { Chart } from "../view/chart.js";
import { card } from "../view/inputs.js";
import { pointLayer, squareLayers, whenPlotChanges } from "../view/marks.js";

const MAX_SMALL_SQUARES = 150;

/** A plot of the squares about `curve()`, which is drawn again when one of `inputs()` changes. */
function smallPlot(lesson, kind, { caption, curve, inputs }) {
  const chart = new Chart("small", lesson.changed);
  const drawSquares = squareLayers(chart, kind, MAX_SMALL_SQUARES);
  const path = svg(`path.guess.${kind}`);
  chart.layer(path);
  pointLayer(lesson, chart, ["dots"]);
  const draw = whenPlotChanges(lesson, chart, inputs, () => {
    drawSquares(lesson.scene.points, curve(), "vertical", true);
    put(path, { d: chart.path(curve(), lesson.isLine) });
  });
  bind(chart.element, { draw: () => chart.frame(lesson.limits) && draw() });
  return html("figure", html(`figcaption.${kind}`, caption), chart.element);
}

export function areaPlots(lesson) {
  const mean = smallPlot(lesson, "mean", {
    caption: () => tr("About the mean: {sum}", { sum: rounded(lesson.sums.tss) }),
    curve: () => () => lesson.sums.y,
    inputs: () => [lesson.sums.y],
  });
  const yours = smallPlot(lesson, "yours", {
    caption: () => words(lesson).about(rounded(lesson.total)),
    curve: () => lesson.curve(),
    inputs: () => [String(lesson.values)],
  });
  const shown = () => lesson.has("areas");
  return html("section.strip", { "aria-label": tr("Squares compared"), shown }, mean, yours);
}

export function areaSums(lesson) {
  const whole = () => lesson.sums.tss;
  const share = (sum) => (whole() ? Number((1 - sum / whole()).toFixed(4)) : Number.NaN);
  const working = (sum) => `1 − ${rounded(sum)} / ${rounded(whole())} = ${rounded(share(sum))}`;

  function square(kind, area) {
    const side = () => 100 * Math.sqrt(area() / Math.max(whole(), lesson.total)) || 0;
    return svg(`rect.${kind}`, { y: () => 100 - side(), width: side, height: side });
  }

  function meaning() {
    if (!whole()) return tr("Every y is the same, so there is no area to explain.");
    const { removes, worse } = words(lesson);
    return sentences(
      share(lesson.total) >= 0 ? removes(rounded(100 * share(lesson.total), 3)) : worse,
      lesson.best && lesson.isLine && tr("For the best line, R² is r squared."),
    );
  }

  const squares = [square("mean", whole), square("yours", () => lesson.total)];
  const picture = svg(
    "svg.nested",
    { viewBox: "-1 -1 102 102", "aria-hidden": "true" },
    ...squares,
  );
  const sums = html(
    "div",
    html("p", { "data-testid": "r2" }, () => `R² = ${working(lesson.total)}`),
    html("p.best", { "data-testid": "best-r2", shown: () => lesson.best }, () =>
      tr("Best: {working}", { working: working(lesson.best.cost) }),
    ),
    html("p", { "data-testid": "correlation" }, () =>
      tr("Correlation r = {r}", { r: rounded(lesson.sums.r) }),
    ),
  );
  const row = html("div.row", picture, sums);
  return card(lesson, "areas", tr("R² as areas"), row, html("p.note", meaning));
}
