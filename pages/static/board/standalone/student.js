// A student's page in a live class: a line to drag and send, or two measurements to send.

import { stored } from "../../autosave/storage.js";
import { button, html, put, show, write } from "../../shared/dom.js";
import { tr, tr_later } from "../../text/gettext.js";
import { poll, request } from "../model/polling.js";
import { readNumber } from "../model/typed.js";
import { isEnter, nameBox, nameIn } from "../view/inputs.js";
import { languageSwitch } from "./languages.js";
import { openStandalone, pageData } from "./local.js";

const ADDRESS = location.pathname.replace(/\/$/, "");
const SENDING_TIMEOUT_MS = 10_000;
const WORDS = {
  line: {
    send: tr_later("Send my line"),
    sent: tr_later("Your line is in. Send another to replace it."),
  },
  point: {
    send: tr_later("Send my point"),
    sent: tr_later("Your point is in. Send another to replace it."),
  },
};
const OFFLINE = tr_later("The class cannot be reached. Check the Wi-Fi; this page keeps trying.");
const UNSENT = tr_later("That was not sent. Check the Wi-Fi, and send it again.");

// The token makes this phone the same student after a reload. It means nothing in another class.
const memory = stored("localStorage", ADDRESS.toUpperCase());
const hex = (byte) => byte.toString(16).padStart(2, "0");
const me = memory.read() ?? {
  token: Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join(""),
  name: "",
};
memory.write(me);
const headers = { "X-Student": me.token, "Content-Type": "application/json" };
const main = document.querySelector("main");

/** The name, the button and what came of it. `values` gives the two numbers, or throws why not. */
function sender({ round, mode }, values) {
  const name = nameBox(tr("Your name"), send, {
    placeholder: tr("Your name"),
    autocomplete: "given-name",
  });
  name.value = me.name;
  const action = button(tr(WORDS[mode].send), send, { class: "main" });
  const status = html("p", { class: "note", role: "status", "data-testid": "sent" });
  const row = html("div.row", name, action);
  const say = (text, kind = "note") => {
    write(status, text);
    put(status, { class: kind });
  };

  async function send() {
    try {
      if (!nameIn(name)) {
        name.focus();
        throw new RangeError(tr("Type your name first."));
      }
      const body = JSON.stringify({ round, name: nameIn(name), values: values() });
      memory.write(Object.assign(me, { name: nameIn(name) }));
      say(tr("Sending…"));
      const signal = AbortSignal.timeout(SENDING_TIMEOUT_MS);
      await request(`${ADDRESS}/send`, { method: "POST", headers, body, signal });
      say(tr(WORDS[mode].sent));
    } catch (error) {
      say(error.status || error instanceof RangeError ? error.message : tr(UNSENT), "note warning");
    }
  }

  function update({ revealed, result, entry }) {
    show(row, !revealed);
    if (result) say(tr("Your line ranks {rank} of {of}.", result), "rank");
    else if (revealed) say(tr("The round is over. The best line is on the plot."));
    else say(entry ? tr(WORDS[mode].sent) : "");
  }
  return { element: html("section.card.sending", row, status), send, say, update };
}

function lineScreen(first) {
  const { lesson: handout, entry } = first;
  const form = sender(first, () => board.lesson.values);
  const view = { ...handout.view, guess: entry?.values ?? [] };
  const extend = () => ({ element: form.element });
  const board = openStandalone({ ...handout, view }, { tools: [], controls: [], extend });
  let revealed = false;

  function update(state) {
    form.update(state);
    if (revealed || !state.revealed) return;
    revealed = true;
    // The line that was ranked comes back, even if it has been moved since.
    board.lesson.finish();
    const guess = state.entry?.values ?? board.lesson.values;
    const scene = { ...handout.scene, answer: state.answer };
    board.lesson.outbox.show({ ...view, guess, best: true }, scene);
  }
  return { update, say: form.say, close: board.close };
}

function pointScreen(first) {
  const boxes = first.lesson.columns.map((_, i) =>
    html("input", {
      type: "text",
      autocomplete: "off",
      value: first.entry?.values[i] ?? "",
      onkeydown: (event) => isEnter(event) && form.send(),
    }),
  );
  const read = (box) => {
    if (!box.value.trim()) throw new RangeError(tr("Type both measurements."));
    return readNumber(box.value);
  };
  const form = sender(first, () => boxes.map(read));
  const fields = boxes.map((box, i) => html("label", first.lesson.columns[i], box));
  const card = html("div.card.sending", ...fields);
  notice(tr("Measure, and send your point."), card, form.element);
  return { update: form.update, say: form.say, close() {} };
}

function notice(text, ...rest) {
  const heading = html("div.heading", html("h1", tr("Least squares")), " ", text);
  main.replaceChildren(html("div.board.measuring", heading, ...rest));
}

let [screen, round] = [null, null];

function onState(state) {
  if (!state.lesson) return;
  if (state.round !== round) {
    screen?.close();
    [screen, round] = [(state.mode === "point" ? pointScreen : lineScreen)(state), state.round];
  }
  screen.update(state);
}

function onFailure({ status, message }) {
  const text = status ? message : tr(OFFLINE);
  if (status === 404) stop();
  if (screen) screen.say(text, "note warning");
  else notice(text);
}

document.body.append(languageSwitch(pageData()));
notice(tr("Joining the class…"));
const stop = poll(`${ADDRESS}/state`, headers, onState, onFailure);
