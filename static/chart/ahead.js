// Once the first page is drawn, loads what the other pages need, so that none waits for a script.

import { loadPlotly } from "./library.js";

const BUSY = '[aria-busy="true"], [data-testid="stSkeleton"], [data-test-script-state="running"]';
const FONTS = ["1em KaTeX_Main", "italic 1em KaTeX_Math"];
const OWN = ["./main.js", "../data/main.js", "../report/main.js"];
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
let started = false;

/** Plotly's first draw is its slowest by far, so it is spent on a figure that nobody sees. */
async function rehearse() {
  const plot = document.createElement("div");
  const data = [
    { y: [1, 2], mode: "markers" },
    { y: [2, 1], mode: "lines" },
  ];
  await window.Plotly.newPlot(plot, data, { width: 300, height: 200 });
  window.Plotly.purge(plot);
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
