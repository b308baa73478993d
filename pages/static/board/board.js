// The board: the lesson's state, and its views, refreshed together once a frame when it changes.

import { arrow, bind, html, refresh, whenChanged, write } from "../shared/dom.js";
import { tr, tr_later } from "../text/gettext.js";
import { Lesson } from "./model/lesson.js";
import { formatValue } from "./model/numbers.js";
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
import { addHandles } from "./view/handles.js";
import { cardList, historyKey } from "./view/inputs.js";
import { MAX_SQUARES } from "./view/marks.js";
import { plot } from "./view/plot.js";
import { addPointing } from "./view/pointing.js";
import { nudgeGuess, sliders } from "./view/sliders.js";
import { historyButtons, toolbar } from "./view/toolbar.js";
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
    x.epoch !== null &&
      tr("{name} is in days since {date}.", { name: x.name, date: formatValue(0, x) }),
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

/** Says the guess and its total to a screen reader, once they have stopped changing. */
function announcer(lesson) {
  let timer = 0;
  const draw = whenChanged(
    () => [String(lesson.values), lesson.total],
    (element) => {
      clearTimeout(timer);
      timer = setTimeout(() => write(element, spoken(lesson)), 400);
    },
  );
  return html("p.unseen", { "aria-live": "polite", "data-testid": "spoken", draw });
}

/**
 * The `outbox` takes the lesson's changes, and `page` is the element that holds the whole page.
 * `tools` and `controls` name what is offered. A `standalone` board has no app around it. `extend`
 * makes one more part of the panel from the lesson: its `element`, and any `buttons` for the top.
 */
export function createBoard({ outbox, page, tools, controls, extend, standalone = false }) {
  const closing = new AbortController();
  let waiting = false;
  const lesson = new Lesson(outbox, () => {
    if (!waiting) requestAnimationFrame(draw);
    waiting = true;
  });

  function draw(now) {
    waiting = false;
    if (!lesson.scene || closing.signal.aborted) return;
    lesson.advance(now);
    lesson.totals.update();
    refresh(root);
  }

  const root = html("div.board", {
    "data-testid": "board",
    "data-class": () => lesson.showsClass,
    "data-settled": () => lesson.settled,
  });
  const chart = plot(lesson);
  const keys = tr(
    "Plot. Arrow keys move the line, finely with Shift. Page Up and Page Down choose a point.",
  );
  bind(chart.area, { tabindex: 0, role: "group", "aria-label": keys });
  addHandles(lesson, chart);
  addPointing(lesson, chart);
  const cards = tools.filter((tool) => CARDS[tool]).map((tool) => CARDS[tool](lesson, chart));
  const presenting = presenter(lesson, root, () => chart.area.focus());
  const { element: extension = "", buttons = [] } = extend?.(lesson) ?? {};
  const history = historyButtons(lesson, () => standalone || presenting.isOn());
  const task = html("span", { "data-testid": "task" }, () => taskOf(lesson));
  const foot = html("p.note.foot", { "data-testid": "footnote" }, () => footnote(lesson.scene));
  root.append(
    html(
      "div.top",
      html("div.heading", html("h1", tr("Least squares")), " ", task),
      html(
        "div.actions",
        { shown: () => tools.length },
        ...buttons,
        ...history,
        presenting.element,
      ),
    ),
    html("div.stage", chart.element, foot),
    html(
      "div.panel",
      sliders(lesson),
      total(lesson),
      reveal(lesson, controls),
      extension,
      html("p.note.warning", { role: "alert" }, () => lesson.error),
      cardList(lesson, cards),
    ),
    landscape(lesson),
    areaPlots(lesson),
    toolbar(lesson, presenting, tools),
    announcer(lesson),
  );

  /** Fill the window below the board's top, so that nothing needs scrolling to. */
  function fit() {
    if (presenting.isOn() || !root.isConnected) return;
    let top = root.getBoundingClientRect().top;
    for (let node = root; node; node = node.parentNode ?? node.host) top += node.scrollTop ?? 0;
    const below = page.getBoundingClientRect().bottom - root.getBoundingClientRect().bottom;
    root.style.setProperty("--around", `${Math.ceil(top + Math.min(below, 48))}px`);
  }

  function key(event) {
    if (event.key === "Escape") presenting.leave();
    const target = event.composedPath()[0];
    const way = !event.defaultPrevented && historyKey(event);
    const ours = standalone || presenting.isOn() || event.composedPath().includes(root);
    // A name that is being typed keeps its own Ctrl+Z. Elsewhere the app undoes our last change.
    if (way && ours && !(target.matches("[type=text]:not(.value)") && target.value)) {
      event.preventDefault();
      lesson.stepHistory(way);
    }
    const free = presenting.isOn() && !target.matches("select, input:not([type=checkbox])");
    const steps = (free || target === chart.area) && !lesson.showsClass && arrow(event);
    if (steps) nudgeGuess(lesson, steps);
  }

  function press(event) {
    // What was typed for one point must be entered before the press can choose another.
    const typing = root.querySelector(".value:focus");
    if (typing !== event.target) typing?.blur();
    lesson.hold(true);
  }

  const on = (target, type, listener, capture = false) =>
    target.addEventListener(type, listener, { signal: closing.signal, capture });
  on(root, "pointerdown", press, true);
  on(window, "pointerup", () => lesson.held && lesson.hold(false));
  on(window, "pointercancel", () => lesson.held && lesson.hold(false));
  on(document, "keydown", key);
  // A press elsewhere may be on Undo or on a link to another page, so nothing can wait any longer.
  const outside = (event) => event.composedPath().includes(root) || lesson.finish();
  on(window, "pointerdown", outside, true);
  on(window, "keydown", (event) => presenting.isOn() || outside(event), true);
  on(document, "fullscreenchange", () => document.fullscreenElement || presenting.leave());
  const watching = new ResizeObserver(() => requestAnimationFrame(fit));
  watching.observe(root);
  watching.observe(page);

  return {
    root,
    lesson,
    /** Give the best fit its model's colour. Beside a `warm` one, the guess is not orange. */
    setColours({ colour, warm }) {
      root.style.setProperty("--model", colour);
      root.dataset.warm = warm;
    },
    close() {
      closing.abort();
      watching.disconnect();
      presenting.leave();
      lesson.outbox.close();
      lesson.classroom?.close();
    },
  };
}
