// The small controls that the panel and the tools share.

import { button, html, put, write } from "../../shared/dom.js";
import { tr, tr_later } from "../../text/gettext.js";
import { clamp, DAY, exact, isoDate } from "../model/numbers.js";
import { readNumber } from "../model/typed.js";

/** In milliseconds: how long a pause in typing must be to end the change. */
const TYPING_PAUSE = 1500;
const LARGEST = 1e150;
const TOO_LARGE = tr_later("That number is too large to square. Type one below 1e150.");

/** Whether a key is a plain Enter, and not the one that confirms an input method's text. */
export const isEnter = (event) =>
  event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** Whether a key is Ctrl+Z or Ctrl+Y, and so "undo" or "redo"; otherwise null. */
export function historyKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = key?.toLowerCase();
  if (!(ctrlKey || metaKey) || altKey || !["z", "y"].includes(letter)) return null;
  return letter === "y" || shiftKey ? "redo" : "undo";
}

/**
 * A box that shows `value()`: a number, or a date if `axis()` has an epoch, or nothing if it is
 * null. `onType` gets each value as it is typed, and `onEnter` only the last. Text that cannot be
 * read is marked, and changes nothing.
 */
export function valueBox(lesson, label, { value: current, axis, onType, onEnter }) {
  const element = html("input.value", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    disabled: () => current() === null,
    draw,
    oninput: input,
    onkeydown: key,
    onblur: enter,
  });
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
    if (reason || element.getAttribute("aria-invalid") === "true") lesson.error = reason;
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
    lesson.changes.commit();
  }

  function input() {
    typed ??= { before: shown };
    mark("");
    typed.value = onType ? (read().value ?? typed.before) : typed.before;
    onType?.(typed.value, TYPING_PAUSE);
  }

  function key(event) {
    if (isEnter(event)) enter();
    if (!typed || !(event.key === "Escape" || historyKey(event) === "undo")) return;
    // What is taken back first is the text that has not been entered.
    event.preventDefault();
    event.stopPropagation();
    onType?.(typed.before);
    revert();
  }

  /** Show the value, unless that would spoil what the user is typing. */
  function draw() {
    const value = current();
    [epoch, shown] = [axis?.().epoch ?? null, value];
    const date = epoch === null || value === null ? "" : isoDate(epoch, value);
    const timed = date && !date.endsWith("T00:00:00");
    text = value === null ? "" : date ? date.slice(0, timed ? 19 : 10) : exact(value);
    if (typed?.value === value) return;
    if (typed) revert();
    put(element, { type: epoch === null ? "text" : timed ? "datetime-local" : "date" });
    if (element.value !== text) element.value = text;
  }
  return element;
}

/** A checkbox for one field of the view. `steps` label the change, to off and to on. */
export function checkbox(lesson, field, label, steps = []) {
  const input = html("input", {
    type: "checkbox",
    checked: () => lesson.view[field],
    onchange: () => lesson.set({ [field]: input.checked }, steps[Number(input.checked)]),
  });
  return html(`label.checkbox.${field}`, input, label);
}

/**
 * Radio buttons for one field of the view, side by side. `options` gives each value its `label`,
 * and the `step` that labels the change to it.
 */
export function radios(lesson, field, name, options, current = () => lesson.view[field]) {
  const radio = ([value, { label, step }]) => {
    const checked = () => current() === value;
    const onchange = () => lesson.set({ [field]: value }, step);
    return html("label", html("input", { type: "radio", name, value, checked, onchange }), label);
  };
  const settings = { role: "radiogroup", "aria-label": name };
  return html("div.radios", settings, ...Object.entries(options).map(radio));
}

/** A tool's card in the panel, which shows while the tool is out. */
export function card(lesson, tool, title, ...children) {
  const settings = { "data-tool": tool, "aria-label": title, shown: () => lesson.has(tool) };
  return html("section.card", settings, html("h2", title), ...children);
}

/** The scrolling list of cards. As its room changes, the card last opened or used stays in view. */
export function cardList(lesson, cards) {
  let latest = null;
  function scroll() {
    if (!latest || latest.hidden) return;
    const top = latest.offsetTop - list.offsetTop;
    const least = Math.min(top, top + latest.offsetHeight - list.clientHeight);
    list.scrollTop = clamp(list.scrollTop, least, top);
  }
  function draw() {
    // The cards are refreshed after the list, so one that is opening is still hidden.
    const opening = cards.findLast((each) => each.hidden && lesson.has(each.dataset.tool));
    if (!opening) return;
    latest = opening;
    queueMicrotask(scroll);
  }
  const onfocusin = ({ target }) => {
    latest = target.closest(".card");
  };
  const list = html("div.cards", { draw, onfocusin }, ...cards);
  new ResizeObserver(scroll).observe(list);
  return list;
}

/** A box for a short name. Enter calls `onEnter`. */
export const nameBox = (label, onEnter, settings = {}) =>
  html("input", {
    type: "text",
    maxlength: 40,
    "aria-label": label,
    onkeydown: (event) => isEnter(event) && onEnter(),
    ...settings,
  });

/** The name in a box. Half of a character, which the limit on length can leave, cannot be saved. */
export const nameIn = (box) => box.value.replace(/\p{Surrogate}/gu, "").trim();

/** A button for what cannot be undone. It asks first, in its own place. */
export function confirming(label, question, action, shown) {
  const cancel = () => write(element, label);
  const press = () => {
    if (element.textContent === label) return write(element, question);
    cancel();
    action();
  };
  const element = button(label, press, { shown, onblur: cancel, onmouseleave: cancel });
  return element;
}
