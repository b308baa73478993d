// The ranked list of models. Pointing at a row lights its curve, with no trip to the server.

import { tr } from "../text/gettext.js";

const lists = new WeakMap();

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function point(slot) {
  dispatchEvent(new CustomEvent("fit-explorer:point", { detail: slot }));
}

function supportBar(row) {
  const bar = make("span", { className: "bar" });
  bar.style.setProperty("--share", row.support ?? 0);
  return make("span", { className: "support" }, bar, make("span", {}, row.share));
}

function button(row, kind, properties, ...children) {
  const element = make("button", { type: "button", ...properties }, ...children);
  element.dataset.kind = kind;
  element.dataset.name = row.name;
  return element;
}

function menu(row) {
  const items = [
    ["settings", tr("Starts and bounds")],
    ["hide", row.hidden ? tr("Show") : tr("Hide")],
    ["remove", tr("Remove")],
  ];
  return make(
    "div",
    { className: "menu" },
    ...items.map(([kind, words]) => button(row, kind, {}, words)),
  );
}

function item(row, open) {
  const equation = make("div", { role: "math", ariaLabel: row.spoken, innerHTML: row.equation });
  const element = make(
    "li",
    { className: [row.current && "current", row.hidden && "hidden"].filter(Boolean).join(" ") },
    button(
      row,
      "pick",
      { className: "title", ariaPressed: String(row.current), title: row.title },
      row.title,
    ),
    make("span", { className: "total" }, row.total),
    row.total ? supportBar(row) : make("span"),
    button(
      row,
      "menu",
      {
        className: "more",
        ariaLabel: tr("Options for {model}", { model: row.title }),
        ariaExpanded: String(open),
      },
      "⋮",
    ),
    make(
      "div",
      { className: "detail" },
      row.equation && equation,
      ...row.tags.map((tag) => make("mark", {}, tag)),
      ...row.results.map((text) => make("span", { className: "result" }, text)),
      row.prediction && make("b", {}, row.prediction),
      ...row.doubts.map((text) => make("em", {}, text)),
    ),
    open && menu(row),
  );
  element.style.setProperty("--colour", row.colour);
  element.onpointerenter = () => point(row.slot);
  element.addEventListener("focusin", () => point(row.slot));
  return element;
}

function draw(list) {
  const { root, data, open } = list;
  const focused = root.contains(document.activeElement) ? document.activeElement.dataset : {};
  const scrolled = root.querySelector("ol")?.scrollTop ?? 0;
  const headings = [tr("Best first"), data.total, tr("Support")].map((words) =>
    make("span", {}, words),
  );
  const rows = data.rows.map((row) => item(row, row.name === open));
  root.replaceChildren(
    make("div", { className: "headings" }, ...headings),
    make("ol", { ariaLabel: tr("The models, best first") }, ...rows),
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
  const root = parent.appendChild(make("div", { className: "model-list" }));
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
