// Once the first page is drawn, loads what the other pages need, so that none waits for a script.

import { loadPlotly } from "./library.js";

const BUSY = '[aria-busy="true"], [data-testid="stSkeleton"], [data-test-script-state="running"]';
const FONTS = ["1em KaTeX_Main", "italic 1em KaTeX_Math"];
const OWN = ["./main.js", "../data/main.js", "../report/main.js"];
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
let started = false;

/** Plotly's first draw is its slowest by far, so it is spent on a figure that nobody sees. */
async function rehearse() {
  const plot = document.body.appendChild(document.createElement("div"));
  plot.style.cssText = "position: fixed; top: 0; visibility: hidden";
  const data = ["markers", "lines"].map((mode) => ({ y: [1, 2], mode }));
  const axis = { title: { text: "x" }, automargin: true };
  const layout = { xaxis: axis, yaxis: { ...axis }, annotations: [{ text: "x" }], template: {} };
  await window.Plotly.newPlot(plot, data, { ...layout, width: 300, height: 200 });
  window.Plotly.purge(plot);
  plot.remove();
}

async function load({ root, plotly, modules }) {
  do await pause();
  while (document.querySelector(BUSY));
  // A failure here is met again by the page that needs the script.
  await Promise.allSettled([
    loadPlotly(root + plotly).then(rehearse),
    ...[...modules.map((path) => root + path), ...OWN].map((address) => import(address)),
    ...FONTS.map((font) => document.fonts.load(font)),
  ]);
  performance.mark("loaded ahead");
}

export default function ({ data }) {
  if (!started) load(data);
  started = true;
}
