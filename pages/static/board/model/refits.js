// Asks the server for the best fit during a drag: one request in flight, and only the newest next.

/** No screen needs more, and a class shares one server. */
const LEAST_GAP = 33;

export class Refits {
  /** Where to ask, and the token that names this visitor's stage there. */
  route = { address: "", token: "" };
  #waiting = null;
  #flying = false;

  ask(question, onAnswer) {
    this.#waiting = { question, onAnswer };
    if (!this.#flying) this.#send();
  }

  async #send() {
    this.#flying = true;
    while (this.#waiting) {
      const { question, onAnswer } = this.#waiting;
      this.#waiting = null;
      const gap = new Promise((done) => setTimeout(done, LEAST_GAP));
      const [body, headers] = [JSON.stringify(question), { "X-Board": this.route.token }];
      // A lost answer costs nothing: the edit on release brings the best fit with it.
      const answer = await fetch(this.route.address, { method: "POST", body, headers })
        .then((response) => response.json())
        .catch(() => null);
      if (answer) onAnswer(answer);
      await gap;
    }
    this.#flying = false;
  }
}
