// What the user has chosen: the saved view, with the changes still on their way laid over it, and
// over those the draft, which is the one change that is still being made.

/** In milliseconds: presses of a key that are closer together than this are one change. */
const PAUSE = 500;

export class Choices {
  view = null;
  #saved = null;
  #draft = null;
  #timer = 0;

  /** `busy` says whether a hand or an animation is still making the draft. */
  constructor(link, changed, busy) {
    Object.assign(this, { link, changed, busy });
  }

  get settled() {
    return !this.#draft && this.link.settled;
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
    const { subject, form } = this.#saved;
    const unconfirmed = this.link.pending
      .map(({ change }) => change)
      .filter((change) => change.subject === subject && change.form === form);
    const layers = [...unconfirmed, this.#draft].map((change) => change?.view);
    this.view = Object.assign({}, this.#saved, ...layers);
    this.changed();
  }

  /** Make a finished change. Its `label` completes "Undo:", and `view` holds the changed fields. */
  submit(change, onDone) {
    this.commit();
    const { subject, form } = this.#saved;
    this.link.submit({ subject, form, ...change }, onDone);
    this.#compose();
  }

  /** Show a change that is still being made. It ends with the hand's release, or after a pause. */
  draft(view, label, pause = PAUSE) {
    if (label !== this.#draft?.label) this.commit();
    this.#draft = { label, view: { ...this.#draft?.view, ...view } };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.busy() || this.commit(), pause);
    this.#compose();
  }

  commit() {
    clearTimeout(this.#timer);
    const draft = this.#draft;
    this.#draft = null;
    if (draft) this.submit(draft);
  }
}
