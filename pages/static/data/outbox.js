// Changes on their way to the server. Each is sent again and again until it is acknowledged.

const RETRY_MS = 4000;
const SAME = ["kind", "row", "column"];

export function createOutbox(send) {
  const editor = crypto.getRandomValues(new Uint32Array(2)).join("-");
  let count = 0;
  let attempt = 0;
  let timer;

  function post() {
    clearTimeout(timer);
    send({ editor, changes: outbox.waiting, attempt: attempt++ });
    timer = setTimeout(post, RETRY_MS);
  }

  const outbox = {
    waiting: [],

    add(change) {
      outbox.waiting = [...outbox.waiting, { ...change, number: ++count }];
      post();
    },

    /** Take a receipt. Gives the ids of new rows, and the changes refused, each with its `reason`. */
    settle(receipt) {
      if (receipt.editor !== editor) return { added: new Map(), refused: [] };
      const added = new Map(receipt.added);
      const reasons = new Map(receipt.refusals);
      const changes = outbox.waiting.map((c) => ({ ...c, row: added.get(c.row) ?? c.row }));
      outbox.waiting = changes.filter((change) => change.number > receipt.done);
      if (!outbox.waiting.length) clearTimeout(timer);
      const corrected = (old) =>
        changes.some(
          (c) =>
            c.of === old.number ||
            (c.number > old.number && SAME.every((key) => c[key] === old[key])),
        );
      const refused = changes
        .filter((change) => reasons.has(change.number) && !corrected(change))
        .map((change) => ({ ...change, reason: reasons.get(change.number) }));
      return { added, refused };
    },

    close: () => clearTimeout(timer),
  };
  return outbox;
}
