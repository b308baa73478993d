// The small controls that the panel and the tools share.

import { tr, tr_later } from "../../text/gettext.js";
import { clamp, DAY, exact, isoDate } from "../model/numbers.js";
import { readNumber } from "../model/typed.js";
import { button, html, put, show, write } from "./dom.js";

/** In milliseconds: how long a pause in typing must be to end the change. */
const TYPING_PAUSE = 1500;
const LARGEST = 1e150;
const TOO_LARGE = tr_later("That number is too large to square. Type one below 1e150.");

/** Whether a key is a plain Enter, and not the one that confirms an input method's text. */
export const isEnter = (event) =>
  event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** Whether a key is Ctrl+Z or Ctrl+Y, and so "undo" or "redo"; otherwise null. */
export function travelKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = key?.toLowerCase();
  if (!(ctrlKey || metaKey) || altKey || !["z", "y"].includes(letter)) return null;
  return letter === "y" || shiftKey ? "redo" : "undo";
}

/**
 * A box for a number, or for a date when `set` is given an epoch. `onType` gets each value as it
 * is typed, and `onEnter` only the last. Text that cannot be read is marked, and changes nothing.
 */
export function valueBox(lesson, label, { onType, onEnter }) {
  const settings = { type: "text", class: "value", autocomplete: "off", spellcheck: "false" };
  const element = html("input", { ...settings, "aria-label": label });
  let [epoch, shown, text] = [null, null, ""];
  // While the box holds the user's own text: the value before it, and the value that it gave.
  let typed = null;

  /** The box's `value`, or else the `reason` that it has none. */
  function read() {
    try {
      const days = (element.valueAsNumber - epoch) / DAY;
      const value = epoch === null ? readNumber(element.value) : days;
      return Math.abs(value) < LARGEST ? { value } : { reason: tr(TOO_LARGE) };
    } catch (error) {
      return { reason: error.message };
    }
  }

  function mark(reason) {
    if (reason || element.getAttribute("aria-invalid") === "true") lesson.trouble = reason;
    put(element, { "aria-invalid": Boolean(reason) });
    lesson.changed();
  }

  function revert() {
    typed = null;
    element.value = text;
    mark("");
  }

  function enter() {
    if (!typed) return;
    const { value, reason } = read();
    if (reason && element.value.trim()) return mark(reason);
    revert();
    if (!reason) onEnter?.(value);
    lesson.choices.commit();
  }

  element.addEventListener("input", () => {
    typed ??= { before: shown };
    mark("");
    typed.value = onType ? (read().value ?? typed.before) : typed.before;
    onType?.(typed.value, TYPING_PAUSE);
  });
  element.addEventListener("keydown", (event) => {
    if (isEnter(event)) enter();
    if (!typed || !(event.key === "Escape" || travelKey(event) === "undo")) return;
    // What is taken back first is the text that has not been entered.
    event.preventDefault();
    event.stopPropagation();
    onType?.(typed.before);
    revert();
  });
  element.addEventListener("blur", enter);

  /** Show a value, unless that would spoil what the user is typing. */
  function set(value, since = null) {
    [epoch, shown] = [since, value];
    const date = epoch === null || value === null ? "" : isoDate(epoch, value);
    const timed = date && !date.endsWith("T00:00:00");
    text = value === null ? "" : date ? date.slice(0, timed ? 19 : 10) : exact(value);
    if (typed?.value === value) return;
    if (typed) revert();
    put(element, { type: epoch === null ? "text" : timed ? "datetime-local" : "date" });
    if (element.value !== text) element.value = text;
  }
  return { element, set };
}

/** A tick box for one field of the view. `steps` label the change, to off and to on. */
export function tick(lesson, field, label, steps) {
  const input = html("input", {
    type: "checkbox",
    onchange: () => lesson.set({ [field]: input.checked }, steps[Number(input.checked)]),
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

/** A box for a short name. Enter calls `onEnter`, and `text()` gives the name, tidied. */
export function nameBox(label, onEnter, settings = {}) {
  const element = html("input", {
    type: "text",
    maxlength: 40,
    "aria-label": label,
    onkeydown: (event) => isEnter(event) && onEnter(),
    ...settings,
  });
  // Half of a character, which the limit on length can leave, cannot be saved.
  return { element, text: () => element.value.replace(/\p{Surrogate}/gu, "").trim() };
}

/** A button for what cannot be undone. It asks first, in its own place. */
export function confirming(label, question, action) {
  let asking = false;
  const ask = (now) => {
    asking = now;
    write(element, asking ? question : label);
  };
  const press = () => {
    const asked = asking;
    ask(!asked);
    if (asked) action();
  };
  const element = button(label, press, {
    onblur: () => ask(false),
    onmouseleave: () => ask(false),
  });
  return element;
}
