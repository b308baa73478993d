// Draws a Plotly figure, and redraws it in place when the server sends another.

import { drawClouds, withClouds } from "./cloud.js";
import { template } from "./theme.js";
import { fitTitles } from "./titles.js";

// A chart that is out of sight waits this long, so that it does not hold up those in sight.
const PATIENCE = 500;
const charts = new WeakMap();
let loading;

export function loadPlotly(address) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = resolve;
    script.onerror = () => {
      loading = null;
      reject(new Error("Plotly could not be loaded."));
    };
    document.head.append(script);
  });
  return loading;
}

function open(parent) {
  const plot = Object.assign(document.createElement("div"), { role: "figure" });
  plot.dataset.testid = "chart";
  parent.append(plot);
  const chart = { plot, drawn: "" };
  const changed = () => draw(chart);
  chart.watchers = [new ResizeObserver(changed), new IntersectionObserver(changed)];
  for (const watcher of chart.watchers) watcher.observe(parent);
  return chart;
}

/** Plotly's own reset would go back to the axes of the first figure that it drew here. */
function resetAxes({ plot, data }) {
  const ranges = Object.entries(JSON.parse(data.figure).layout)
    .filter(([name]) => /^[xy]axis/.test(name))
    .map(([name, { range }]) => (range ? [`${name}.range`, range] : [`${name}.autorange`, true]));
  window.Plotly.relayout(plot, Object.fromEntries(ranges));
}

function config(chart) {
  const { camera, home } = window.Plotly.Icons;
  // Plotly's own button would save the figure without its clouds.
  const click = ({ layout }) =>
    window.Plotly.downloadImage(
      { data: JSON.parse(chart.data.figure).data, layout },
      { filename: "chart", scale: 2, width: layout.width, height: layout.height },
    );
  chart.save ??= { name: "Save as a picture", icon: camera, click };
  chart.reset ??= { name: "Reset axes", icon: home, click: () => resetAxes(chart) };
  return {
    doubleClick: false,
    displaylogo: false,
    showSendToCloud: false,
    displayModeBar: chart.data.plain ? false : "hover",
    modeBarButtons: [[chart.save, "zoom2d", "pan2d", chart.reset]],
  };
}

function listen(chart) {
  const { plot } = chart;
  const report = (selection) => chart.data.selectable && chart.send("select", selection);
  plot.on("plotly_afterplot", () => drawClouds(plot));
  plot.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (customdata?.length) report({ point: Array.from(customdata) });
  });
  // With no tool in hand, Plotly would take a scroll for a click, and hear a tap twice.
  const leaveTouch = (event) => plot.layout.dragmode === false && event.stopPropagation();
  plot.addEventListener("touchstart", leaveTouch, { capture: true, passive: true });
  plot.on("plotly_doubleclick", () => resetAxes(chart));
  // A box stands for every point inside it, drawn or not. The server marks them, so the box goes.
  plot.on("plotly_selected", (event) => {
    if (!event?.range) return;
    report({ box: event.range });
    setTimeout(() => window.Plotly.update(plot, { selectedpoints: null }, { selections: [] }));
  });
}

function draw(chart, waited = false) {
  const { plot, data } = chart;
  const width = plot.parentElement?.clientWidth;
  if (!window.Plotly || !width) return;
  clearTimeout(chart.timer);
  const { top, bottom } = plot.parentElement.getBoundingClientRect();
  if (!waited && (top > innerHeight || bottom < 0)) {
    chart.timer = setTimeout(draw, PATIENCE, chart, true);
    return;
  }
  const theme = data.plain ? null : template(getComputedStyle(plot));
  const wanted = JSON.stringify([width, theme]) + data.figure;
  if (wanted !== chart.drawn) {
    const figure = JSON.parse(data.figure);
    const layout = { ...figure.layout, width, ...(theme && { template: theme }) };
    if (theme) fitTitles(layout);
    // A finger scrolls the page, until a tool is picked from the toolbar.
    if (layout.dragmode !== "select" && matchMedia("(pointer: coarse)").matches)
      layout.dragmode = false;
    window.Plotly.react(plot, withClouds(figure.data), layout, config(chart));
    if (!chart.drawn) listen(chart);
    chart.drawn = wanted;
  }
  plot.ariaBusy = null;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!charts.has(parentElement)) charts.set(parentElement, open(parentElement));
  const chart = Object.assign(charts.get(parentElement), { data, send: setTriggerValue });
  Object.assign(chart.plot, { ariaLabel: data.alt, ariaBusy: "true" });
  loadPlotly(data.library).then(() => draw(chart));
  return () => {
    charts.delete(parentElement);
    for (const watcher of chart.watchers) watcher.disconnect();
    window.Plotly?.purge(chart.plot);
    chart.plot.remove();
  };
}
