// The conversation with the server. Every message carries all the changes that the server has not
// yet confirmed, numbered, so one that is lost, repeated or overtaken does no harm.

const PATIENCE = 5000;

const randomName = () => Math.random().toString(36).slice(2);

export class Link {
  /** The unconfirmed changes, oldest first, each with its `onDone`. */
  pending = [];
  #name = randomName();
  #count = 0;
  #questions = new Map();
  #flying = null;
  #retry = 0;

  /** `send` posts a message; `sceneKey` names the scene that the board holds. */
  constructor(send, sceneKey) {
    this.send = send;
    this.sceneKey = sceneKey;
  }

  /** Whether the server has heard and answered everything. */
  get settled() {
    return !this.#flying && !this.pending.length;
  }

  /** Send a change at once. It becomes one step of Undo. */
  submit(change, onDone) {
    this.pending.push({ change: { ...change, number: ++this.#count }, onDone });
    this.#post();
  }

  /** Ask, in the place of any unsent question of that name. */
  ask(name, question, onAnswer) {
    this.#questions.set(name, { question, onAnswer });
    if (!this.#flying) this.#post();
  }

  #post() {
    const questions = new Map([...(this.#flying?.questions ?? []), ...this.#questions]);
    this.#questions.clear();
    this.#flying = { id: randomName(), questions };
    this.send({
      id: this.#flying.id,
      board: this.#name,
      have: this.sceneKey(),
      changes: this.pending.map(({ change }) => change),
      ...Object.fromEntries([...questions].map(([name, { question }]) => [name, question])),
    });
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#post(), PATIENCE);
  }

  /** Take the server's reply, and return the changes that it confirms. */
  hear(reply) {
    if (reply?.board !== this.#name) return [];
    const confirmed = this.pending.filter(({ change }) => change.number <= reply.done);
    this.pending = this.pending.slice(confirmed.length);
    for (const { change, onDone } of confirmed) onDone?.(reply.outcomes[change.number] ?? {});
    if (reply.id === this.#flying?.id) {
      clearTimeout(this.#retry);
      for (const [name, { onAnswer }] of this.#flying.questions) onAnswer(reply.answers[name]);
      this.#flying = null;
      if (this.#questions.size) this.#post();
    }
    return confirmed.map(({ change }) => change);
  }

  close() {
    clearTimeout(this.#retry);
  }
}
