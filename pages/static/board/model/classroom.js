// The teacher's class. Lines come straight from the room, and the workspace collects them a moment
// later. The room's key stays in this tab, so no link or saved file can control the class.

import { stored } from "../../autosave/storage.js";
import { tr } from "../../text/gettext.js";
import { poll } from "./polling.js";

/** In milliseconds: the workspace collects at most this often. */
const COLLECT = { line: 1500, point: 250 };
const CLOSEST = 5;

export class Classroom {
  /** The open room's code, key, address and QR picture, with the id of its round; or null. */
  room = null;
  /** The id of an earlier round that the teacher is looking at, or null for the latest. */
  chosen = null;
  #live = null;
  #stop = null;
  #timer = 0;
  #store;

  /** `root` is the app's path, since one host may serve several. */
  constructor(lesson, root) {
    this.lesson = lesson;
    this.#store = stored("sessionStorage", `${root}class`);
    this.#enter(this.#store.read());
  }

  #enter(room) {
    this.close();
    [this.room, this.chosen, this.#live] = [room, null, null];
    this.#store.write(room);
    this.lesson.changed();
    if (!room) return;
    const heard = ({ entries }) => {
      this.#live = entries;
      this.#timer ||= setTimeout(() => this.collect(), COLLECT[this.#current?.mode ?? "line"]);
      this.lesson.changed();
    };
    const failed = ({ status }) => {
      if (status !== 404) return;
      this.#enter(null);
      this.lesson.error = tr(
        "The class has ended, since it was left idle or the server restarted.",
      );
    };
    this.#stop = poll(room.entries, { "X-Teacher": room.key }, heard, failed);
  }

  get #current() {
    return this.lesson.view?.rounds.find(({ id }) => id === this.room?.round);
  }

  /** The round on show, if there is one. */
  get round() {
    const { rounds } = this.lesson.view;
    return rounds.find(({ id }) => id === this.chosen) ?? this.#current ?? rounds.at(-1);
  }

  /** Whether students can still send to the round on show. */
  get open() {
    return Boolean(this.#current) && this.round === this.#current && !this.round.revealed;
  }

  /** Whether the round on show asks for points, and not for lines. */
  get measuring() {
    return this.round?.mode === "point";
  }

  get received() {
    return (this.open && this.#live) || this.round?.received || [];
  }

  /** Whether the round's lines belong to the data on the board. */
  get onBoard() {
    const { round, lesson } = this;
    return round?.mode === "line" && round.subject === lesson.view.subject && lesson.isLine;
  }

  get revealed() {
    return this.onBoard && this.round.revealed;
  }

  /** The slope and intercept of every line to draw. */
  get lines() {
    return this.onBoard ? this.received.map(({ values }) => values) : [];
  }

  get closest() {
    const ranked = this.round?.revealed ? this.received : [];
    return [...ranked].sort((a, b) => a.rank - b.rank).slice(0, CLOSEST);
  }

  /** The line with the mean slope and the mean intercept, once the round is revealed. */
  get average() {
    const { lines } = this;
    const mean = (i) => lines.reduce((sum, values) => sum + values[i], 0) / lines.length;
    return this.revealed && lines.length ? [mean(0), mean(1)] : null;
  }

  nameOf({ id, name }) {
    return this.lesson.view.hide_names ? tr("Student {number}", { number: id }) : name;
  }

  /** Have the server act. It goes past any change that the teacher's hand is still making. */
  command(kind, fields = {}, then = null) {
    const { code, key } = this.room ?? {};
    const onDone = (outcome) => {
      if (outcome.refusal || kind !== "collect") this.lesson.error = outcome.refusal ?? "";
      if (!outcome.refusal) then?.(outcome);
    };
    this.lesson.outbox.submit({ classroom: { kind, code, key, ...fields }, onDone });
    this.lesson.changed();
  }

  /** Start a round, and a class for it if none is open. `question` has its mode and columns. */
  ask(question, then) {
    if (this.lesson.outbox.pending.some(({ classroom }) => classroom?.kind === "start")) return;
    this.command(this.room ? "round" : "start", question, ({ room, round }) => {
      this.#enter({ ...(room ?? this.room), round });
      then();
    });
  }

  collect(urgent = false) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.room && this.lesson.scene) this.command("collect", { urgent });
  }

  /** Collect now whatever is waiting to be, as the teacher may be about to save or to leave. */
  flush() {
    if (this.#timer) this.collect(true);
  }

  end() {
    this.close();
    this.command("end", {}, () => this.#enter(null));
  }

  close() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#stop?.();
  }
}
