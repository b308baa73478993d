// Draws a Plotly figure, and redraws it in place when the server sends another.

import { tr } from "../text/gettext.js";
import { dateConfig } from "./dates.js";
import { light, named } from "./pointing.js";
import { sized, squareSides } from "./sizing.js";
import { template } from "./theme.js";
import { fitTitles } from "./titles.js";

// A chart that is out of sight waits this long, so that it does not hold up those in sight.
const PATIENCE = 500;
const charts = new WeakMap();
let loading;

const href = new URL("chart.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));

export function loadPlotly(address) {
  loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = resolve;
    script.onerror = () => {
      loading = null;
      reject(new Error(tr("Plotly could not be loaded.")));
    };
    document.head.append(script);
  });
  return loading;
}

function open(parent) {
  const plot = Object.assign(document.createElement("div"), { role: "figure" });
  plot.dataset.testid = "chart";
  const frame = document.createElement("div");
  frame.append(plot);
  parent.append(frame);
  const chart = { plot, frame, drawn: "", pointed: null, closing: new AbortController() };
  const changed = () => draw(chart);
  chart.watchers = [new ResizeObserver(changed), new IntersectionObserver(changed)];
  for (const watcher of chart.watchers) watcher.observe(parent);
  const point = ({ detail }) => {
    chart.pointed = detail;
    light(plot, detail);
  };
  addEventListener("resize", changed, { signal: chart.closing.signal });
  addEventListener("fit-explorer:point", point, { signal: chart.closing.signal });
  return chart;
}

/** Plotly's own reset would go back to the axes of the first figure that it drew here. */
function resetAxes({ plot, figure }) {
  const ranges = Object.entries(figure.layout)
    .filter(([name]) => /^[xy]axis/.test(name))
    .map(([name, { range }]) =>
      range ? [`${name}.range`, [...range]] : [`${name}.autorange`, true],
    );
  window.Plotly.relayout(plot, Object.fromEntries(ranges));
}

/** The toolbar's buttons. Plotly rebuilds it unless they are the same objects as before. */
function buttons(chart) {
  const { Icons, downloadImage, relayout } = window.Plotly;
  const save = (plot) => {
    const { width, height } = plot.layout;
    downloadImage(plot, { filename: "chart", scale: 2, width, height });
  };
  const tool = (val, name, icon) => ({
    name,
    icon,
    attr: "dragmode",
    val,
    click: (plot) => relayout(plot, "dragmode", val),
  });
  chart.buttons ??= [
    { name: tr("Save as a picture"), icon: Icons.camera, click: save },
    tool("zoom", tr("Zoom"), Icons.zoombox),
    tool("pan", tr("Pan"), Icons.pan),
    { name: tr("Reset axes"), icon: Icons.home, click: () => resetAxes(chart) },
  ];
  return chart.buttons;
}

function config(chart) {
  const still = chart.figure.layout.xaxis.fixedrange;
  return {
    ...dateConfig(),
    doubleClick: false,
    showTips: false,
    displaylogo: false,
    showSendToCloud: false,
    displayModeBar: chart.data.plain ? false : "hover",
    staticPlot: chart.data.plain,
    modeBarButtons: [still ? buttons(chart).slice(0, 1) : buttons(chart)],
  };
}

function resizeSquares({ plot, figure }) {
  const which = [...figure.data.keys()].filter((index) => figure.data[index].meta?.pixels);
  const sides = which.map((index) => squareSides(figure.data[index], plot.layout));
  const changes = {
    "marker.size": sides.map(({ size }) => size),
    "marker.standoff": sides.map(({ standoff }) => standoff),
  };
  if (which.length) window.Plotly.restyle(plot, changes, which);
}

function listen(chart) {
  const { plot } = chart;
  const report = (selection) => chart.data.selectable && chart.send("select", selection);
  plot.on("plotly_afterplot", () => light(plot, chart.pointed));
  plot.on("plotly_relayout", () => resizeSquares(chart));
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
  const { plot, frame, data, figure } = chart;
  const width = frame.parentElement?.clientWidth;
  if (!width) return;
  const room = data.reserve === null ? 0 : innerHeight - data.reserve;
  const [own, scale] = sized(figure.layout, width, room);
  // The room is taken at once, so that the page does not jump when Plotly arrives.
  Object.assign(frame.style, { height: `${own.height * scale}px`, overflow: "hidden" });
  if (figure.layout.width) {
    const transform = `translateX(${(width - own.width * scale) / 2}px) scale(${scale})`;
    Object.assign(plot.style, { width: `${own.width}px`, transform, transformOrigin: "0 0" });
  }
  if (!window.Plotly) return;
  clearTimeout(chart.timer);
  const { top, bottom } = frame.getBoundingClientRect();
  if (!waited && (top > innerHeight || bottom < 0)) {
    chart.timer = setTimeout(draw, PATIENCE, chart, true);
    return;
  }
  const theme = data.plain ? null : template(getComputedStyle(plot));
  const wanted = JSON.stringify([own.width, own.height, theme]) + data.figure;
  if (wanted !== chart.drawn) {
    // Plotly writes in what it is given.
    const layout = { ...structuredClone(own), ...(theme && { template: theme }) };
    const traces = figure.data.map(named);
    for (const trace of traces.filter(({ meta }) => meta?.pixels))
      trace.marker = { ...trace.marker, ...squareSides(trace, layout) };
    if (theme) fitTitles(layout);
    // A finger scrolls the page, until a tool is picked from the toolbar.
    if (layout.dragmode !== "select" && matchMedia("(pointer: coarse)").matches)
      layout.dragmode = false;
    window.Plotly.react(plot, traces, layout, config(chart));
    if (!chart.drawn) listen(chart);
    chart.drawn = wanted;
  }
  plot.ariaBusy = null;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!charts.has(parentElement)) charts.set(parentElement, open(parentElement));
  const chart = charts.get(parentElement);
  Object.assign(chart, { data, figure: JSON.parse(data.figure), send: setTriggerValue });
  Object.assign(chart.plot, { ariaLabel: data.alt, ariaBusy: "true" });
  if (!window.Plotly) draw(chart);
  loadPlotly(data.library).then(() => draw(chart));
  return () => {
    charts.delete(parentElement);
    for (const watcher of chart.watchers) watcher.disconnect();
    window.Plotly?.purge(chart.plot);
    chart.closing.abort();
    chart.frame.remove();
  };
}
