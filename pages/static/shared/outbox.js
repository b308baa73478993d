// Changes on their way to the server. Every message carries all those that the server has not yet
// confirmed, numbered, so one that is lost, repeated or overtaken does no harm.

const RETRY_MS = 4000;

export class Outbox {
  /** The unconfirmed changes, oldest first. One with an `onDone` has it called with its outcome. */
  pending = [];
  sender = Math.random().toString(36).slice(2);
  #count = 0;
  #attempt = 0;
  #retry = 0;

  /** `send` posts a message. */
  constructor(send) {
    this.send = send;
  }

  /** Send a change at once. It becomes one step of Undo. */
  submit(change) {
    this.pending.push({ ...change, number: ++this.#count });
    this.#post();
  }

  #post() {
    const changes = this.pending.map(({ onDone, ...sent }) => sent);
    this.send({ sender: this.sender, changes, attempt: this.#attempt++ });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.pending.length && this.#post(), RETRY_MS);
  }

  /** Take the server's reply, and return the changes that it confirms. */
  confirm(reply) {
    if (reply.sender !== this.sender) return [];
    const confirmed = this.pending.filter(({ number }) => number <= reply.done);
    this.pending = this.pending.slice(confirmed.length);
    for (const { number, onDone } of confirmed) onDone?.(reply.outcomes[number] ?? {});
    return confirmed;
  }

  close() {
    clearTimeout(this.#retry);
  }
}
