// The board: the lesson's state, and its views, redrawn together once a frame when it changes.

import { tr, tr_later } from "../text/gettext.js";
import { Lesson } from "./model/lesson.js";
import { cell } from "./model/numbers.js";
import { sentences, spoken, words } from "./model/words.js";
import { areaPlots, areaSums } from "./tools/areas.js";
import { descent } from "./tools/descent.js";
import { editing } from "./tools/editing.js";
import { landscape } from "./tools/landscape.js";
import { marker } from "./tools/marker.js";
import { options } from "./tools/options.js";
import { pins } from "./tools/pins.js";
import { presenter } from "./tools/presenter.js";
import { why } from "./tools/why.js";
import { arrow, html, put, watcher, write } from "./view/dom.js";
import { handles } from "./view/handles.js";
import { drawer, travelKey } from "./view/inputs.js";
import { MAX_SQUARES } from "./view/marks.js";
import { plot } from "./view/plot.js";
import { pointing } from "./view/pointing.js";
import { sliders } from "./view/sliders.js";
import { toolbar } from "./view/toolbar.js";
import { reveal, total } from "./view/total.js";

const CLASS_TASKS = {
  line: tr_later("Scan the code, and send the line that makes the squares smallest."),
  revealed: tr_later("These lines came closest to the best fit."),
  over: tr_later("This is what the class sent."),
  point: tr_later("Scan the code, and send your two measurements."),
};
const CARDS = { edit: editing, pins, descent, areas: areaSums, marker, why, options };

function footnote({ count, points, x }) {
  const drawn = Math.min(points.x.length, MAX_SQUARES);
  const [some, all] = [drawn, count].map((n) => n.toLocaleString("en"));
  return sentences(
    drawn < count &&
      tr("A sample of {some} squares is drawn; the total covers all {all} points.", { some, all }),
    x.epoch !== null && tr("{name} is in days since {date}.", { name: x.name, date: cell(0, x) }),
  );
}

/** The line that says what to do. */
function taskOf(lesson) {
  const { scene, classroom } = lesson;
  const round = lesson.showsClass && classroom.round;
  if (round?.revealed) return tr(CLASS_TASKS.revealed);
  if (round) return tr(classroom.open ? CLASS_TASKS[round.mode] : CLASS_TASKS.over);
  return scene.question || words(lesson).task[scene.measure === "absolute" ? "lengths" : "squares"];
}

function paint(root, { colour, warm }) {
  root.style.setProperty("--model", colour);
  put(root, { "data-warm": warm });
}

/**
 * `connect` makes the lesson's link, and `page` is the element that holds the whole page. `tools`
 * and `controls` name what is offered. A board that is `alone` has no app around it. `extend`
 * makes one more part of the panel from the lesson: its `element`, its `buttons` and its `draw`.
 */
export function createBoard({ connect, page, tools: offered, controls, extend, alone = false }) {
  let waiting = false;
  const lesson = new Lesson(connect, () => {
    if (!waiting) requestAnimationFrame(draw);
    waiting = true;
  });
  const root = html("div", { class: "board", "data-testid": "board" });
  const main = plot(lesson);
  const { chart } = main;
  const overlays = [handles(lesson, chart), pointing(lesson, chart)];
  const strips = [landscape(lesson), areaPlots(lesson)];
  const dials = sliders(lesson);
  const panel = [dials, total(lesson), reveal(lesson, controls)];
  const extension = extend?.(lesson);
  if (extension) panel.push(extension);
  const cards = offered.filter((tool) => CARDS[tool]).map((tool) => CARDS[tool](lesson, chart));
  const stage = presenter(lesson, root, () => chart.area.focus());
  const tools = toolbar(lesson, stage, offered, alone);
  tools.actions.prepend(...(extension?.buttons ?? []));
  const views = [...strips, tools, stage, main, ...overlays, ...panel, ...cards];

  const task = html("span", { "data-testid": "task" });
  const heading = html("div", { class: "heading" }, html("h1", {}, tr("Least squares")), " ", task);
  const foot = html("p", { class: "note foot", "data-testid": "footnote" });
  const trouble = html("p", { class: "note warning", role: "alert" });
  const voice = html("p", { class: "unseen", "aria-live": "polite", "data-testid": "spoken" });
  const elements = (parts) => parts.map((part) => part.element);
  root.append(
    html("div", { class: "top" }, heading, tools.actions),
    html("div", { class: "stage" }, main.element, foot),
    html("div", { class: "panel" }, ...elements(panel), trouble, drawer(elements(cards))),
    ...elements(strips),
    tools.element,
    voice,
  );
  const keys = tr(
    "Plot. Arrow keys move the line, finely with Shift. Page Up and Page Down choose a point.",
  );
  put(chart.area, { tabindex: 0, role: "group", "aria-label": keys });

  const guessChanged = watcher();
  let speech = 0;

  function draw(now) {
    waiting = false;
    if (!lesson.scene) return;
    lesson.advance(now);
    lesson.score();
    for (const view of views) view.draw();
    write(task, taskOf(lesson));
    write(foot, footnote(lesson.scene));
    write(trouble, lesson.trouble);
    put(root, { "data-class": lesson.showsClass });
    put(root, { "data-settled": lesson.choices.settled && !lesson.moving && !lesson.late });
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
    const way = !event.defaultPrevented && travelKey(event);
    const ours = alone || stage.presenting || event.composedPath().includes(root);
    // A name that is being typed keeps its own Ctrl+Z. Elsewhere the app undoes our last change.
    if (way && ours && !(target.matches("[type=text]:not(.value)") && target.value)) {
      event.preventDefault();
      lesson.travel(way);
    }
    const free = stage.presenting && !target.matches("select, input:not([type=checkbox])");
    const steps = (free || target === chart.area) && !lesson.showsClass && arrow(event);
    if (steps) dials.nudge(steps);
  }

  function press(event) {
    // What was typed for one point must be entered before the press can choose another.
    const typing = root.querySelector(".value:focus");
    if (typing !== event.target) typing?.blur();
    lesson.hold(true);
  }

  const closing = new AbortController();
  const on = (target, type, listener, capture = false) =>
    target.addEventListener(type, listener, { signal: closing.signal, capture });
  on(root, "pointerdown", press, true);
  on(window, "pointerup", () => lesson.held && lesson.hold(false));
  on(window, "pointercancel", () => lesson.held && lesson.hold(false));
  on(document, "keydown", key);
  // A press elsewhere may be on Undo or on a link to another page, so nothing can wait any longer.
  const outside = (event) => event.composedPath().includes(root) || lesson.finish();
  on(window, "pointerdown", outside, true);
  on(window, "keydown", (event) => stage.presenting || outside(event), true);
  on(document, "fullscreenchange", () => document.fullscreenElement || stage.leave());
  const watching = new ResizeObserver(() => requestAnimationFrame(fit));
  watching.observe(root);
  watching.observe(page);

  return {
    root,
    lesson,
    paint: (look) => paint(root, look),
    close() {
      closing.abort();
      watching.disconnect();
      stage.leave();
      lesson.link.close();
      lesson.classroom?.close();
    },
  };
}
