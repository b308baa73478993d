// The buttons under the report's figure, which also tell the server how wide the figure is.

import { loadPlotly } from "../chart/main.js";
import { button } from "../shared/dom.js";
import { tr } from "../text/gettext.js";
import { png, report, save, svg } from "./files.js";

const MARKUP = `
<style>
  div { display: flex; flex-wrap: wrap; gap: 0.5rem; padding: 3px 0; }
  button {
    font: inherit; font-size: 0.9rem; color: var(--st-text-color); background: var(--st-background-color);
    border: 1px solid var(--st-border-color); border-radius: var(--st-base-radius);
    min-height: 2.5rem; padding: 0 0.75rem; cursor: pointer;
  }
  button:hover { border-color: var(--st-primary-color); }
  button[name="report"] { color: #fff; background: var(--st-primary-color); border: 0; }
  p { margin: 0; }
</style>
<div></div>
<p role="alert"></p>`;

// In pixels: a smaller change of width is not worth another figure.
const SLACK = 30;
const panels = new WeakMap();

function measure(panel) {
  const { room, limits } = panel.data;
  const found = Math.min(Math.max(panel.root.clientWidth, limits[0]), limits[1]);
  if (panel.root.clientWidth && Math.abs(found - room) > SLACK) panel.ask("room", found);
}

async function offer({ root, data }, kind) {
  const message = root.querySelector("p");
  message.textContent = "";
  try {
    await loadPlotly(data.library);
    const file = await { png, report, svg }[kind](data.figure, data.report);
    save(file, kind === "report" ? "report.html" : `figure.${kind}`);
  } catch {
    message.textContent = tr("The file could not be made. Check the connection, then try again.");
  }
}

function build(parent) {
  const root = parent.appendChild(document.createElement("section"));
  root.innerHTML = MARKUP;
  const panel = { root };
  panel.watcher = new ResizeObserver(() => {
    clearTimeout(panel.timer);
    panel.timer = setTimeout(measure, 100, panel);
  });
  panel.watcher.observe(root);
  for (const [name, label, title] of [
    ["report", tr("Download the report"), tr("One HTML file that opens offline and prints")],
    ["png", tr("Figure as PNG"), tr("300 dots an inch")],
    ["svg", tr("Figure as SVG"), tr("Sharp at any size")],
  ]) {
    // The press may also commit a typed title, so every file waits for the server's next figure.
    const ask = () => {
      panel.waiting = `${name} ${Math.random()}`;
      panel.ask("file", panel.waiting);
    };
    root.querySelector("div").append(button(label, ask, { name, title }));
  }
  return panel;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!panels.has(parentElement)) panels.set(parentElement, build(parentElement));
  const panel = Object.assign(panels.get(parentElement), { data, ask: setTriggerValue });
  if (data.asked && data.asked === panel.waiting) {
    panel.waiting = null;
    offer(panel, data.asked.split(" ")[0]);
  }
  return () => {
    panels.delete(parentElement);
    clearTimeout(panel.timer);
    panel.watcher.disconnect();
    panel.root.remove();
  };
}
