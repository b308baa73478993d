// Changes show before the server has them. The view on show is the saved view, with the changes in
// the outbox laid over it, and over those the draft: the one change that is still being made.

/** Presses of a key that are closer together than this are one change. */
const PAUSE_MS = 500;

export class LocalChanges {
  view = null;
  #saved = null;
  #draft = null;
  #timer = 0;

  constructor(lesson) {
    this.lesson = lesson;
  }

  get settled() {
    return !this.#draft && !this.lesson.outbox.pending.length;
  }

  /** The changes to these data and this formula that the server has yet to confirm. */
  get unconfirmed() {
    const { subject, form } = this.#saved;
    const sent = this.lesson.outbox.pending.filter((c) => c.subject === subject && c.form === form);
    return this.#draft ? [...sent, this.#draft] : sent;
  }

  /** Take the saved view. Returns whether it is about other data or another formula. */
  receive(view) {
    const other = view.subject !== this.#saved?.subject || view.form !== this.#saved.form;
    if (other) this.#draft = null;
    this.#saved = view;
    this.#compose();
    return other;
  }

  #compose() {
    this.view = Object.assign({}, this.#saved, ...this.unconfirmed.map(({ view }) => view));
    this.lesson.changed();
  }

  /** Make a finished change. Its `label` completes "Undo:", and `view` holds the changed fields. */
  submit(change) {
    this.commit();
    const { subject, form } = this.#saved;
    this.lesson.outbox.submit({ subject, form, ...change });
    this.#compose();
  }

  /** Show a change that is still being made. It ends with the hand's release, or after a pause. */
  draft(change, pause = PAUSE_MS) {
    const last = this.#draft;
    if (change.label !== last?.label || change.edit?.row !== last?.edit?.row) this.commit();
    this.#draft = { ...change, view: { ...this.#draft?.view, ...change.view } };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.lesson.held || this.lesson.moving || this.commit(), pause);
    this.#compose();
  }

  commit() {
    clearTimeout(this.#timer);
    const draft = this.#draft;
    this.#draft = null;
    if (draft) this.submit(draft);
  }
}
