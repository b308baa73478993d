// Gradient descent: fitcore works out the path, and the line walks it a step at a time.

import { tr, tr_in } from "../../text/gettext.js";
import { clamp, roundWithin } from "../model/numbers.js";
import { sentences } from "../model/words.js";
import { arrow, button, html, put, seconds, write } from "../view/dom.js";
import { card } from "../view/inputs.js";

/** In seconds: the first step, and the quickest, since the late ones are too small to see. */
const [PACE, QUICKEST] = [0.3, 0.04];
const RATES = { min: 0.01, max: 1.2 };

export function descent(lesson) {
  // The path being walked: the steps still to take, and how it ends. It holds while the lesson's
  // trail is the same array; any move by the user replaces the trail.
  let walk = null;
  let playing = false;
  const current = () => walk?.trail === lesson.trail && walk.key === lesson.scene.key;

  function plan() {
    const { trail } = lesson;
    const { rate } = lesson.view;
    const mine = { trail, rate, key: lesson.scene.key, steps: null };
    walk = mine;
    lesson.link.ask("descent", { start: lesson.values, rate }, (path) => {
      if (walk !== mine || !current()) return;
      Object.assign(mine, path ?? { steps: [], ending: "" });
      if (mine.steps.length) step();
      else playing = false;
    });
  }

  function step() {
    const planned = current() && walk.rate === lesson.view.rate;
    if (planned && !walk.steps) return;
    if (!planned || !walk.steps.length) return plan();
    lesson.trail.push(lesson.moving && walk.last ? walk.last : lesson.values);
    walk.last = walk.steps.shift();
    const pace = playing ? Math.max(PACE * 0.92 ** lesson.trail.length, QUICKEST) : seconds(PACE);
    lesson.glide(walk.last, pace, tr("run gradient descent"), () => {
      playing &&= walk.steps?.length > 0;
      if (playing) step();
    });
  }

  const setRate = (value) =>
    lesson.choices.draft(
      { rate: clamp(roundWithin(value, 0.01), RATES.min, RATES.max) },
      tr("change the learning rate"),
    );
  const rate = html("input", {
    type: "range",
    "aria-label": tr("Learning rate"),
    ...RATES,
    step: 0.01,
    oninput: () => setRate(rate.valueAsNumber),
    onkeydown: (event) => {
      const steps = arrow(event);
      if (steps) setRate(lesson.view.rate + (steps[0] + steps[1]) / 10);
    },
  });
  const shown = html("b");
  const play = button(tr("Play"), () => {
    playing = !playing;
    if (playing) step();
    lesson.changed();
  });
  const once = button(tr_in("take one step", "Step"), () => {
    playing = false;
    step();
  });
  const status = html("p", { class: "note", role: "status", "data-testid": "descent" });
  const children = [
    html("div", { class: "row" }, html("span", {}, tr("Learning rate")), rate, shown),
    html("div", { class: "buttons" }, once, play),
    status,
  ];
  const { element, draw } = card(lesson, "descent", tr("Gradient descent"), children, () => {
    rate.value = lesson.view.rate;
    write(shown, lesson.view.rate.toFixed(2));
    write(play, playing ? tr("Pause") : tr("Play"));
    const walked = current() ? lesson.trail.length : 0;
    const warning = current() && walk.steps && walk.doomed;
    const ended = current() && walk.steps?.length === 0 && !lesson.moving;
    const count = walked ? tr("Step {number}.", { number: walked }) : "";
    const news = ended || warning ? walk.ending : walked ? "" : tr("Each step goes downhill.");
    write(status, sentences(count, news));
    put(status, { class: warning ? "note warning" : "note" });
  });
  return {
    element,
    draw() {
      playing &&= current() && lesson.has("descent");
      draw();
    },
  };
}
