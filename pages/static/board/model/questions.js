// Questions for fitcore, over HTTP: one request in flight, and then only the newest of each kind.

import { request, wait } from "./polling.js";

/** No screen needs answers more often, and a class shares one server. */
const MIN_GAP_MS = 33;
const TIMEOUT_MS = 30_000;

export class Questions {
  /** Where to ask, and the token that names this visitor's board there. */
  route = { address: "", token: "" };
  busy = false;
  #waiting = new Map();

  constructor(lesson) {
    this.lesson = lesson;
  }

  /** `onAnswer` gets null if the request fails, or if the board has another scene by then. */
  ask(kind, fields, onAnswer) {
    this.#waiting.set(kind, [{ kind, scene: this.lesson.scene.key, ...fields }, onAnswer]);
    if (!this.busy) this.#sendAll();
  }

  async #sendAll() {
    this.busy = true;
    // A loop over a Map also reaches the entries that are added meanwhile.
    for (const [kind, [question, onAnswer]] of this.#waiting) {
      this.#waiting.delete(kind);
      const gap = wait(MIN_GAP_MS);
      const answer = await request(this.route.address, {
        method: "POST",
        body: JSON.stringify(question),
        headers: { "X-Board": this.route.token },
        signal: AbortSignal.timeout(TIMEOUT_MS),
      }).catch(() => null);
      onAnswer(question.scene === this.lesson.scene.key ? answer : null);
      this.lesson.changed();
      await gap;
    }
    this.busy = false;
    this.lesson.changed();
  }
}
