// The conversation with the server: one message in flight, and only the newest question asked.

const PAUSE = 150;
const PATIENCE = 5000;

export class Link {
  #questions = new Map();
  #edits = [];
  #flying = null;
  #unsaved = false;
  #timer = 0;
  #retry = 0;

  /** `send` posts a message; `describe` gives the fields that every message carries. */
  constructor(send, describe) {
    this.send = send;
    this.describe = describe;
  }

  /** Whether the server has heard everything, so that its view is no older than ours. */
  get settled() {
    return !this.#flying && !this.#unsaved && !this.#edits.length;
  }

  /** The view changed: send it after a pause, or on `flush` if a hand is still on the board. */
  save(held) {
    this.#unsaved = true;
    clearTimeout(this.#timer);
    if (!held) this.#timer = setTimeout(() => this.flush(), PAUSE);
  }

  /** Ask, in the place of any unsent question of that name. */
  ask(name, question, onAnswer) {
    this.#questions.set(name, { question, onAnswer });
    this.flush();
  }

  edit(change, onDone) {
    this.#edits.push({ change, onDone });
    this.flush();
  }

  /** `flush`, with no time to wait for a reply. Only an edit in flight must not be overtaken. */
  hurry() {
    if (this.#unsaved && this.#flying && !this.#flying.edit) {
      clearTimeout(this.#retry);
      this.#questions = new Map([...this.#flying.questions, ...this.#questions]);
      this.#flying = null;
    }
    this.flush();
  }

  flush() {
    if (this.#flying || !(this.#unsaved || this.#questions.size || this.#edits.length)) return;
    const questions = [...this.#questions];
    const edit = this.#edits.shift();
    const message = {
      id: Math.random().toString(36).slice(2),
      ...this.describe(),
      ...Object.fromEntries(questions.map(([name, { question }]) => [name, question])),
      edit: edit?.change ?? null,
    };
    this.#flying = { id: message.id, questions, edit };
    this.#questions.clear();
    this.#unsaved = false;
    this.#post(message, 0);
  }

  // The server acts on an id once, so a message lost with the connection can be sent again.
  #post(message, attempt) {
    this.send({ ...message, attempt });
    this.#retry = setTimeout(() => this.#post(message, attempt + 1), PATIENCE);
  }

  /** Take the server's reply, if it is to the message in flight. */
  hear(reply) {
    if (!this.#flying || reply?.id !== this.#flying.id) return;
    const { questions, edit } = this.#flying;
    clearTimeout(this.#retry);
    for (const [name, { onAnswer }] of questions) onAnswer(reply[name]);
    edit?.onDone(reply.edit);
    this.#flying = null;
  }

  /** Send what is waiting, unless it is only a view that a hand is still changing. */
  resume(held) {
    if (!held || this.#questions.size || this.#edits.length) this.flush();
  }

  close() {
    clearTimeout(this.#timer);
    clearTimeout(this.#retry);
  }
}
