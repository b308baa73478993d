// The small controls that the panel and the tools share.

import { clamp, DAY, exact, isoDate } from "../model/numbers.js";
import { html, put, show } from "./dom.js";

/**
 * A box for a number, or for a date when `set` is given an epoch. `onValue` gets each valid value
 * as it is typed, or with `live` false only the one that is entered.
 */
export function valueBox(label, onValue, live = true) {
  const element = html("input", { type: "number", step: "any", "aria-label": label });
  let epoch = null;
  let typing = false;
  let text = "";
  const read = () =>
    epoch === null ? element.valueAsNumber : (element.valueAsNumber - epoch) / DAY;
  const valid = () => Math.abs(read()) < 1e150;
  const finish = () => {
    if (typing && !live && valid()) onValue(read());
    else element.value = text;
    typing = false;
  };
  element.addEventListener("input", () => {
    typing = true;
    if (live && valid()) onValue(read());
  });
  element.addEventListener("keydown", (event) => event.key === "Enter" && !live && finish());
  element.addEventListener("blur", finish);

  /** Show a value, unless that would spoil what the user is typing. */
  function set(value, since = null) {
    epoch = since;
    const date = epoch === null || value === null ? "" : isoDate(epoch, value);
    const timed = date && !date.endsWith("T00:00:00");
    text = value === null ? "" : date ? date.slice(0, timed ? 19 : 10) : exact(value);
    if (typing && (!live || !valid() || read() === value)) return;
    typing = false;
    put(element, { type: epoch === null ? "number" : timed ? "datetime-local" : "date" });
    if (element.value !== text) element.value = text;
  }
  return { element, set };
}

/** A tick box for one field of the view. */
export function tick(lesson, field, label) {
  const input = html("input", {
    type: "checkbox",
    onchange: () => lesson.set({ [field]: input.checked }),
  });
  const element = html("label", { class: `tick ${field}` }, input, label);
  const draw = () => {
    input.checked = lesson.view[field];
  };
  return { element, draw };
}

/** One choice among a few, side by side. `options` maps each value to its label. */
export function choice(label, options, onChoice) {
  const inputs = Object.keys(options).map((value) =>
    html("input", { type: "radio", name: label, value, onchange: () => onChoice(value) }),
  );
  const element = html(
    "div",
    { class: "choice", role: "radiogroup", "aria-label": label },
    ...inputs.map((input) => html("label", {}, input, options[input.value])),
  );
  const set = (value) => {
    for (const input of inputs) input.checked = input.value === value;
  };
  return { element, set };
}

/** A tool's card in the panel, drawn only while the tool is out. */
export function card(lesson, tool, title, children, draw) {
  const element = html(
    "section",
    { class: "card", "data-tool": tool, "aria-label": title, hidden: "" },
    html("h2", {}, title),
    ...children,
  );
  return {
    element,
    draw() {
      const opening = element.hidden;
      if (!show(element, lesson.has(tool))) return;
      draw();
      if (opening) element.dispatchEvent(new Event("opened", { bubbles: true }));
    },
  };
}

/** The scrolling list of cards. As its room changes, the card last opened or used stays in view. */
export function drawer(cards) {
  const list = html("div", { class: "cards" }, ...cards);
  let latest = null;
  const reveal = () => {
    if (!latest || latest.hidden) return;
    const top = latest.offsetTop - list.offsetTop;
    const least = Math.min(top, top + latest.offsetHeight - list.clientHeight);
    list.scrollTop = clamp(list.scrollTop, least, top);
  };
  list.addEventListener("focusin", ({ target }) => {
    latest = target.closest(".card");
  });
  list.addEventListener("opened", ({ target }) => {
    latest = target;
    reveal();
  });
  new ResizeObserver(reveal).observe(list);
  return list;
}
