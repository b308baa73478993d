// The buttons under the report's figure, which also tell the server how wide the figure is.

import { loadPlotly } from "../chart/main.js";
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

function build(parent) {
  const root = document.createElement("section");
  root.innerHTML = MARKUP;
  parent.append(root);
  const panel = {
    root,
    async offer(name, make, ...more) {
      const message = root.querySelector("p");
      message.textContent = "";
      try {
        await loadPlotly(panel.data.library);
        save(await make(panel.data.figure, ...more), name);
      } catch {
        message.textContent = tr(
          "The file could not be made. Check the connection, then try again.",
        );
      }
    },
  };
  panel.watcher = new ResizeObserver(() => {
    clearTimeout(panel.timer);
    panel.timer = setTimeout(measure, 100, panel);
  });
  panel.watcher.observe(root);
  for (const [name, textContent, title] of [
    ["report", tr("Download the report"), tr("One HTML file that opens offline and prints")],
    ["png", tr("Figure as PNG"), tr("300 dots an inch")],
    ["svg", tr("Figure as SVG"), tr("Sharp at any size")],
  ]) {
    const button = Object.assign(document.createElement("button"), { name, textContent, title });
    // The press may also commit a typed title, so every file waits for the server's next figure.
    button.addEventListener("click", () => {
      panel.waiting = `${name} ${Math.random()}`;
      panel.ask("file", panel.waiting);
    });
    root.querySelector("div").append(button);
  }
  return panel;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!panels.has(parentElement)) panels.set(parentElement, build(parentElement));
  const panel = Object.assign(panels.get(parentElement), { data, ask: setTriggerValue });
  if (data.asked && data.asked === panel.waiting) {
    panel.waiting = null;
    const [kind] = data.asked.split(" ");
    if (kind === "report") panel.offer("report.html", report, data.report);
    else panel.offer(`figure.${kind}`, { png, svg }[kind]);
  }
  return () => {
    panels.delete(parentElement);
    clearTimeout(panel.timer);
    panel.watcher.disconnect();
    panel.root.remove();
  };
}
