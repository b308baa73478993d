// Draws a Plotly figure, and redraws it in place when the server sends another.

import { template } from "./theme.js";

const charts = new WeakMap();
let loading;

function loadPlotly(address) {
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
  chart.watching = new ResizeObserver(() => draw(chart));
  chart.watching.observe(parent);
  return chart;
}

function listen(chart) {
  const report = (event) => {
    const points = (event?.points ?? []).map(({ customdata }) => ({
      customdata: Array.from(customdata ?? []),
    }));
    // A box stands for every point inside it, drawn or not.
    const selection = event?.range ? { points: [], box: [event.range] } : { points, box: [] };
    if (chart.data.selectable) chart.send("select", selection);
  };
  chart.plot.on("plotly_selected", (event) => event && report(event));
  chart.plot.on("plotly_deselect", report);
}

function draw(chart) {
  const { plot, data } = chart;
  const width = plot.parentElement?.clientWidth;
  if (!window.Plotly || !width) return;
  const theme = data.themed ? template(getComputedStyle(plot)) : null;
  const wanted = JSON.stringify([width, theme]) + data.figure;
  if (wanted !== chart.drawn) {
    const figure = JSON.parse(data.figure);
    const layout = { ...figure.layout, width, ...(theme && { template: theme }) };
    if (data.selectable) layout.clickmode = "event+select";
    window.Plotly.react(plot, figure.data, layout, data.config);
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
    chart.watching.disconnect();
    window.Plotly?.purge(chart.plot);
    chart.plot.remove();
  };
}
