// The board: the lesson's state, and its views, redrawn together once a frame when it changes.

import { Lesson } from "./model/lesson.js";
import { spoken } from "./model/words.js";
import { areaPlots, areaSums } from "./tools/areas.js";
import { descent } from "./tools/descent.js";
import { editing } from "./tools/editing.js";
import { landscape } from "./tools/landscape.js";
import { marker } from "./tools/marker.js";
import { pins } from "./tools/pins.js";
import { presenter } from "./tools/presenter.js";
import { why } from "./tools/why.js";
import { arrow, html, put, watcher, write } from "./view/dom.js";
import { handles } from "./view/handles.js";
import { drawer } from "./view/inputs.js";
import { MAX_SQUARES } from "./view/marks.js";
import { plot } from "./view/plot.js";
import { pointing } from "./view/pointing.js";
import { sliders } from "./view/sliders.js";
import { toolbar } from "./view/toolbar.js";
import { total } from "./view/total.js";

const KEYS = "Arrow keys move the line, finely with Shift. Page Up and Page Down choose a point.";

function footnote({ count, points, caption }) {
  const drawn = Math.min(points.x.length, MAX_SQUARES);
  const [some, all] = [drawn, count].map((n) => n.toLocaleString("en"));
  const sample = `A sample of ${some} squares is drawn; the total covers all ${all} points. `;
  return (drawn < count ? sample : "") + caption;
}

/** Plotly's dash patterns, which the other pages draw a model with. */
const DASHES = {
  solid: "none",
  dash: "0.65em 0.65em",
  dot: "0.22em 0.22em",
  dashdot: "0.65em 0.22em 0.22em 0.22em",
  longdash: "1.1em 1.1em",
  longdashdot: "1.1em 0.44em 0.22em 0.44em",
};

function paint(root, { colour, dash, warm }) {
  root.style.setProperty("--model", colour);
  root.style.setProperty("--dashes", DASHES[dash]);
  put(root, { "data-warm": warm });
}

/** `send` posts a message to the server, and `page` is the element that holds the whole page. */
export function createBoard(send, page) {
  let waiting = false;
  const lesson = new Lesson(send, () => {
    if (!waiting) requestAnimationFrame(draw);
    waiting = true;
  });
  const root = html("div", { class: "board", "data-testid": "board" });
  const main = plot(lesson);
  const { chart } = main;
  const overlays = [handles(lesson, chart), pointing(lesson, chart)];
  const strips = [landscape(lesson), areaPlots(lesson)];
  const [dials, sums] = [sliders(lesson), total(lesson)];
  const cards = [editing, descent, areaSums, pins, marker, why].map((make) => make(lesson, chart));
  const stage = presenter(lesson, root, () => chart.area.focus());
  const tools = toolbar(lesson, stage);
  const views = [...strips, tools, stage, main, ...overlays, dials, sums, ...cards];

  const foot = html("p", { class: "note foot", "data-testid": "footnote" });
  const trouble = html("p", { class: "note warning", role: "alert" });
  const voice = html("p", { class: "unseen", "aria-live": "polite", "data-testid": "spoken" });
  const elements = (parts) => parts.map((part) => part.element);
  root.append(
    html("div", { class: "stage" }, main.element, foot),
    html("div", { class: "panel" }, dials.element, sums.element, trouble, drawer(elements(cards))),
    ...elements(strips),
    tools.element,
    voice,
  );
  put(chart.area, { tabindex: 0, role: "group", "aria-label": `Plot. ${KEYS}` });

  const guessChanged = watcher();
  let speech = 0;

  function draw(now) {
    waiting = false;
    if (!lesson.scene) return;
    lesson.advance(now);
    lesson.score();
    for (const view of views) view.draw();
    write(foot, footnote(lesson.scene));
    write(trouble, lesson.trouble);
    put(root, { "data-settled": lesson.link.settled && !lesson.moving && !lesson.late });
    if (guessChanged(String(lesson.values), lesson.total)) {
      clearTimeout(speech);
      speech = setTimeout(() => write(voice, spoken(lesson)), 400);
    }
  }

  /** Fill the window below the board's top, so that nothing needs scrolling to. */
  function fit() {
    if (stage.presenting || !root.isConnected) return;
    let top = root.getBoundingClientRect().top;
    for (let node = root; node; node = node.parentNode ?? node.host) top += node.scrollTop ?? 0;
    const below = page.getBoundingClientRect().bottom - root.getBoundingClientRect().bottom;
    root.style.setProperty("--around", `${Math.ceil(top + Math.min(below, 48))}px`);
  }

  function key(event) {
    if (event.key === "Escape") stage.leave();
    const target = event.composedPath()[0];
    const free = stage.presenting && !target.matches("input:not([type=checkbox])");
    const steps = (free || target === chart.area) && arrow(event);
    if (steps) dials.nudge(steps);
  }

  const closing = new AbortController();
  const on = (target, type, listener, capture = false) =>
    target.addEventListener(type, listener, { signal: closing.signal, capture });
  on(root, "pointerdown", () => lesson.hold(true), true);
  on(window, "pointerup", () => lesson.held && lesson.hold(false));
  on(window, "pointercancel", () => lesson.held && lesson.hold(false));
  on(window, "keydown", key);
  // A press elsewhere may be on a link to another page, so nothing can wait any longer.
  on(window, "pointerdown", (event) => event.composedPath().includes(root) || lesson.leave());
  on(document, "fullscreenchange", () => document.fullscreenElement || stage.leave());
  const watching = new ResizeObserver(() => requestAnimationFrame(fit));
  watching.observe(root);
  watching.observe(page);

  return {
    root,
    update(data) {
      paint(root, data.look);
      lesson.receive(data);
    },
    close() {
      closing.abort();
      watching.disconnect();
      stage.leave();
      lesson.link.close();
    },
  };
}
