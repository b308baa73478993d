// Draws a Plotly figure, and redraws it in place when the server sends another.

import { drawClouds, withClouds } from "./cloud.js";
import { template } from "./theme.js";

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

function config(chart) {
  // Plotly's own button would save the figure without its clouds.
  const click = ({ layout }) =>
    window.Plotly.downloadImage(
      { data: JSON.parse(chart.data.figure).data, layout },
      { filename: "chart", scale: 2, width: layout.width, height: layout.height },
    );
  chart.save ??= { name: "Save as a picture", icon: window.Plotly.Icons.camera, click };
  return {
    displaylogo: false,
    showSendToCloud: false,
    displayModeBar: chart.data.plain ? false : "hover",
    modeBarButtons: [[chart.save, "zoom2d", "pan2d", "resetScale2d"]],
  };
}

function listen(chart) {
  const { plot } = chart;
  const report = (selection) => chart.data.selectable && chart.send("select", selection);
  plot.on("plotly_afterplot", () => drawClouds(plot));
  plot.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (customdata?.length) report({ point: Array.from(customdata) });
  });
  // A box stands for every point inside it, drawn or not.
  plot.on("plotly_selected", (event) => event?.range && report({ box: event.range }));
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
