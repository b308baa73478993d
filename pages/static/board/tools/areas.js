// R² as areas: the squares about the mean beside the squares about the guess, and the arithmetic.

import { tr } from "../../text/gettext.js";
import { rounded } from "../model/numbers.js";
import { sentences, words } from "../model/words.js";
import { Chart } from "../view/chart.js";
import { html, put, show, svg, watcher, write } from "../view/dom.js";
import { card } from "../view/inputs.js";
import { cloudClass, dots, squares } from "../view/marks.js";

const MAX_SMALL_SQUARES = 150;

function smallPlot(lesson, kind) {
  const chart = new Chart("small", lesson.changed);
  const residuals = squares(chart, kind, MAX_SMALL_SQUARES);
  const [curvePath, points] = ["guess", "dots"].map((name) => svg("path", { class: name }));
  chart.layer(svg("g", { class: kind }, curvePath));
  const cloud = chart.layer(points);
  const caption = html("figcaption", { class: kind });
  const [pointsChanged, curveChanged] = [watcher(), watcher()];

  function draw(curve, key, text) {
    write(caption, text);
    if (!chart.frame(lesson.window)) return;
    const stage = [chart.version, lesson.editor.version];
    if (pointsChanged(...stage)) {
      put(cloud, { class: cloudClass(chart, lesson.scene.points) });
      put(points, { d: dots(chart, lesson.scene.points) });
    }
    if (!curveChanged(...stage, key)) return;
    residuals.draw(lesson.scene.points, curve, "vertical", true);
    put(curvePath, { d: chart.path(curve, lesson.isLine) });
  }
  return { element: html("figure", {}, caption, chart.element), draw };
}

export function areaPlots(lesson) {
  const [mean, yours] = ["mean", "yours"].map((kind) => smallPlot(lesson, kind));
  const settings = { class: "strip", "aria-label": tr("Squares compared"), hidden: "" };
  const element = html("section", settings, mean.element, yours.element);
  function draw() {
    if (!show(element, lesson.has("areas"))) return;
    const { sums, total, values } = lesson;
    mean.draw(() => sums.y, sums.y, tr("About the mean: {sum}", { sum: rounded(sums.tss) }));
    yours.draw(lesson.curve(), String(values), words(lesson).about(rounded(total)));
  }
  return { element, draw };
}

export function areaSums(lesson) {
  const [whole, left] = ["mean", "yours"].map((kind) => svg("rect", { class: kind }));
  const picture = svg("svg", { class: "nested", viewBox: "-1 -1 102 102", "aria-hidden": "true" });
  picture.append(whole, left);
  const yours = html("p", { "data-testid": "r2" });
  const best = html("p", { class: "best", "data-testid": "best-r2" });
  const correlation = html("p", { "data-testid": "correlation" });
  const meaning = html("p", { class: "note" });
  const totals = html("div", {}, yours, best, correlation);
  const children = [html("div", { class: "row" }, picture, totals), meaning];

  return card(lesson, "areas", tr("R² as areas"), children, () => {
    const { sums, total } = lesson;
    const share = (sum) => (sums.tss ? Number((1 - sum / sums.tss).toFixed(4)) : Number.NaN);
    const working = (sum) => `1 − ${rounded(sum)} / ${rounded(sums.tss)} = ${rounded(share(sum))}`;
    for (const [box, area] of [
      [whole, sums.tss],
      [left, total],
    ]) {
      const side = 100 * Math.sqrt(area / Math.max(sums.tss, total)) || 0;
      put(box, { y: 100 - side, width: side, height: side });
    }
    write(yours, `R² = ${working(total)}`);
    if (show(best, lesson.best))
      write(best, tr("Best: {working}", { working: working(lesson.best.cost) }));
    write(correlation, tr("Correlation r = {r}", { r: rounded(sums.r) }));
    const { removes, worse } = words(lesson);
    const text = sentences(
      share(total) >= 0 ? removes(rounded(100 * share(total), 3)) : worse,
      lesson.best && lesson.isLine && tr("For the best line, R² is r squared."),
    );
    write(meaning, sums.tss ? text : tr("Every y is the same, so there is no area to explain."));
  });
}
