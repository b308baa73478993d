// Building and updating elements. Text always goes in as text, never as markup.

function build(element, settings, children) {
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, settings = {}, ...children) =>
  build(document.createElement(tag), settings, children);

export const svg = (tag, settings = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), settings, children);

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

/** A function that says whether its arguments differ from those of its last call. */
export function watcher() {
  let last = [];
  return (...now) => {
    const differs = now.length !== last.length || now.some((each, i) => !Object.is(each, last[i]));
    last = now;
    return differs;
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
