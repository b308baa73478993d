// The ranked list of models. Pointing at a row lights its curve, with no trip to the server.

import { html } from "../shared/dom.js";
import { tr } from "../text/gettext.js";

const lists = new WeakMap();

function point(slot) {
  dispatchEvent(new CustomEvent("fit-explorer:point", { detail: slot }));
}

function supportBar(row) {
  const bar = html("span", { class: "bar", style: `--share: ${row.support ?? 0}` });
  return html("span", { class: "support" }, bar, html("span", {}, row.share));
}

function button(row, kind, words, settings = {}) {
  const action = { type: "button", "data-kind": kind, "data-name": row.name };
  return html("button", { ...action, ...settings }, words);
}

function menu(row) {
  return html(
    "div",
    { class: "menu" },
    button(row, "settings", tr("Starts and bounds")),
    button(row, "hide", row.hidden ? tr("Show") : tr("Hide")),
    button(row, "remove", tr("Remove")),
  );
}

function details(row) {
  const equation = html("div", { role: "math", "aria-label": row.spoken });
  equation.innerHTML = row.equation;
  return html(
    "div",
    { class: "detail" },
    row.equation && equation,
    ...row.tags.map((tag) => html("mark", {}, tag)),
    ...row.results.map((text) => html("span", { class: "result" }, text)),
    row.prediction && html("b", {}, row.prediction),
    ...row.doubts.map((text) => html("em", {}, text)),
  );
}

function item(row, open) {
  const title = { class: "title", "aria-pressed": row.current, title: row.title };
  const options = tr("Options for {model}", { model: row.title });
  const pointAt = () => point(row.slot);
  const states = ["current", "hidden"].filter((state) => row[state]).join(" ");
  return html(
    "li",
    {
      class: states,
      style: `--colour: ${row.colour}`,
      onpointerenter: pointAt,
      onfocusin: pointAt,
    },
    button(row, "pick", row.title, title),
    html("span", { class: "total" }, row.total),
    row.total ? supportBar(row) : html("span"),
    button(row, "menu", "⋮", { class: "more", "aria-label": options, "aria-expanded": open }),
    details(row),
    open ? menu(row) : "",
  );
}

function draw(list) {
  const { root, data, open } = list;
  const focused = root.contains(document.activeElement) ? document.activeElement.dataset : {};
  const scrolled = root.querySelector("ol")?.scrollTop ?? 0;
  const headings = [tr("Best first"), data.total, tr("Support")].map((words) =>
    html("span", {}, words),
  );
  const rows = data.rows.map((row) => item(row, row.name === open));
  root.replaceChildren(
    html("div", { class: "headings" }, ...headings),
    html("ol", { "aria-label": tr("The models, best first") }, ...rows),
  );
  root.lastChild.scrollTop = scrolled;
  const own = [...root.querySelectorAll("button")].filter((b) => b.dataset.name === focused.name);
  (own.find((each) => each.dataset.kind === focused.kind) ?? own[1])?.focus({
    preventScroll: true,
  });
}

function press(list, event) {
  const target = event.target.closest("button") ?? event.target.closest("li")?.firstChild;
  if (!target) return;
  const { kind, name } = target.dataset;
  list.open = kind === "menu" && list.open !== name ? name : null;
  // Each press is a new value, or Streamlit would not hear the same press twice.
  if (kind !== "menu") list.send("action", { kind, name, at: Date.now() });
  draw(list);
  list.root.querySelector(".menu")?.scrollIntoView({ block: "nearest" });
}

function create(parent) {
  const root = parent.appendChild(html("div", { class: "model-list" }));
  const list = { root, open: null };
  root.onclick = (event) => press(list, event);
  root.onpointerleave = () => point(null);
  root.addEventListener("focusout", () => root.matches(":hover") || point(null));
  root.onkeydown = (event) => {
    if (event.key !== "Escape" || list.open === null) return;
    list.open = null;
    draw(list);
  };
  return list;
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!lists.has(parentElement)) lists.set(parentElement, create(parentElement));
  const list = Object.assign(lists.get(parentElement), { data, send: setTriggerValue });
  const wanted = JSON.stringify(data);
  if (wanted !== list.drawn) draw(list);
  list.drawn = wanted;
  return () => {
    lists.delete(parentElement);
    list.root.remove();
  };
}
