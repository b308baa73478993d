// Building and updating elements. Text always goes in as text, never as markup.
//
// `html("p.note", settings, ...children)` builds `<p class="note">`; the settings may be left out.
// They are attributes, and listeners such as `onclick`. Any other function among them, or in place
// of the children, is a binding: `refresh` calls it, and shows its result. Two are not attributes:
//
// - `shown` says whether the element shows. Nothing inside a hidden element is refreshed.
// - `draw` is called with the element, to do whatever an attribute cannot.

const bindings = new WeakMap();
/** What the user can change, or is true by merely being there, is set as a property. */
const PROPERTIES = ["checked", "disabled", "value"];

function updater(name, read) {
  if (name === "draw") return read;
  if (!PROPERTIES.includes(name)) return (element) => put(element, { [name]: read() });
  return (element) => {
    const value = read();
    if (element[name] !== value) element[name] = value;
  };
}

/** Give an element more settings. Its bindings are refreshed in the order that they are given. */
export function bind(element, settings) {
  const bound = bindings.get(element) ?? { updates: [] };
  bindings.set(element, bound);
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (typeof value !== "function") element.setAttribute(name, value);
    else if (name === "shown") bound.shown = value;
    else bound.updates.push(updater(name, value));
  }
  if (settings.shown) show(element, false);
  return element;
}

/** Bring an element, and all that shows inside it, up to date with their bindings. */
export function refresh(element) {
  const { shown, updates = [] } = bindings.get(element) ?? {};
  if (shown && !show(element, shown())) return;
  for (const update of updates) update(element);
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    refresh(child);
  }
}

function build(namespace, selector, contents) {
  const [tag, ...classes] = selector.split(".");
  const [settings, ...children] =
    contents[0]?.constructor === Object ? contents : [{}, ...contents];
  const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  if (typeof children[0] !== "function") element.append(...children);
  else bind(element, { draw: () => write(element, children[0]()) });
  bind(element, settings);
  if (classes.length) element.classList.add(...classes);
  return element;
}

export const html = (selector, ...contents) => build("1999/xhtml", selector, contents);

export const svg = (selector, ...contents) => build("2000/svg", selector, contents);

export const button = (label, onclick, settings = {}) =>
  html("button", { type: "button", onclick, ...settings }, label);

/** Set the attributes that have changed. */
export function put(element, attributes) {
  for (const name in attributes) {
    const value = String(attributes[name]);
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Show or hide an element, and say which. */
export function show(element, shown) {
  element.toggleAttribute("hidden", !shown);
  return Boolean(shown);
}

/** Give `parent` exactly `count` children, making those that are missing. */
export function fill(parent, count, make) {
  while (parent.childElementCount > count) parent.lastElementChild.remove();
  for (let i = parent.childElementCount; i < count; i++) parent.append(make(i));
  return [...parent.children];
}

export function place(element, x, y) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

/** A `draw` binding for costly work, which is skipped until one of the `inputs()` changes. */
export function whenChanged(inputs, draw) {
  let last = null;
  return (element) => {
    const now = inputs();
    if (!last?.every((each, i) => Object.is(each, now[i]))) draw(element);
    last = now;
  };
}

/** Follow the pointer of a `pointerdown` event until it lifts. */
export function follow(down, onMove, onEnd) {
  const target = down.currentTarget;
  const over = new AbortController();
  const on = (type, listener) =>
    target.addEventListener(
      type,
      (event) => event.pointerId === down.pointerId && listener(event),
      { signal: over.signal },
    );
  down.stopPropagation();
  target.setPointerCapture(down.pointerId);
  on("pointermove", onMove);
  on("lostpointercapture", () => {
    over.abort();
    onEnd?.();
  });
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** Claim an arrow key as steps `[right, up]`, a tenth as long with Shift; null for other keys. */
export function arrow(event) {
  if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return null;
  event.preventDefault();
  event.stopPropagation();
  return ARROWS[event.key].map((step) => (event.shiftKey ? step / 10 : step));
}

/** The length of an animation, which is nothing for a user who asks for less motion. */
export const seconds = (length) =>
  matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : length;
