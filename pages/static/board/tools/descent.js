// Gradient descent: fitcore works out the path, and the line walks it a step at a time.

import { arrow, button, html, seconds } from "../../shared/dom.js";
import { tr, tr_in, tr_later } from "../../text/gettext.js";
import { clamp, roundWithin } from "../model/numbers.js";
import { sentences } from "../model/words.js";
import { card } from "../view/inputs.js";

/** In seconds: the first step, and the quickest, since the late ones are too small to see. */
const [PACE, QUICKEST] = [0.3, 0.04];
const RATES = { min: 0.01, max: 1.2 };
const OUTCOMES = {
  converged: tr_later("Converged: the ground is flat here, at the best line."),
  undecided: tr_later("The ground is flat here, but with one value of x no slope is best."),
  diverged: tr_later("Diverging: each step overshoots, and the sum grows. Use a rate below 1."),
  oscillating: tr_later("Each step jumps right across the valley. Use a rate below 1."),
  unfinished: tr_later("Still on the way down. A rate nearer 0.5 is quicker."),
};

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
    lesson.questions.ask("descent", { start: lesson.values, rate }, (path) => {
      if (walk !== mine || !current()) return;
      Object.assign(mine, path ?? { steps: [] });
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
    lesson.animate(walk.last, pace, tr("run gradient descent"), () => {
      playing &&= current() && walk.steps?.length > 0 && lesson.has("descent");
      if (playing) step();
    });
  }

  function setRate(value) {
    const view = { rate: clamp(roundWithin(value, 0.01), RATES.min, RATES.max) };
    lesson.changes.draft({ view, label: tr("change the learning rate") });
  }

  /** A path that will never arrive says so from its first step. */
  const failing = () => current() && ["diverged", "oscillating"].includes(walk.outcome);

  function status() {
    const walked = current() ? lesson.trail.length : 0;
    const ended = current() && walk.outcome && !walk.steps.length && !lesson.moving;
    const advice = walked ? "" : tr("Each step goes downhill.");
    return sentences(
      walked && tr("Step {number}.", { number: walked }),
      ended || failing() ? tr(OUTCOMES[walk.outcome]) : advice,
    );
  }

  const rate = html("input", {
    type: "range",
    "aria-label": tr("Learning rate"),
    ...RATES,
    step: 0.01,
    value: () => lesson.view.rate,
    oninput: () => setRate(rate.valueAsNumber),
    onkeydown: (event) => {
      const steps = arrow(event);
      if (steps) setRate(lesson.view.rate + (steps[0] + steps[1]) / 10);
    },
  });
  const isPlaying = () => playing && current();
  const playLabel = () => (isPlaying() ? tr("Pause") : tr("Play"));
  const play = button(playLabel, () => {
    playing = !isPlaying();
    if (playing) step();
    lesson.changed();
  });
  const once = button(tr_in("take one step", "Step"), () => {
    playing = false;
    step();
  });
  const shownRate = html("b", () => lesson.view.rate.toFixed(2));
  const kind = () => (failing() ? "note warning" : "note");
  return card(
    lesson,
    "descent",
    tr("Gradient descent"),
    html("div.row", html("span", tr("Learning rate")), rate, shownRate),
    html("div.buttons", once, play),
    html("p", { class: kind, role: "status", "data-testid": "descent" }, status),
  );
}
