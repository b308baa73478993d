// The server's receipt for the editor's changes.

const SAME = ["kind", "row", "column"];

/** Confirm the changes. Gives the ids of new rows, and those refused, each with its `reason`. */
export function takeReceipt(outbox, receipt) {
  if (receipt.sender !== outbox.sender) return { added: new Map(), refused: [] };
  const added = new Map(receipt.added);
  const reasons = new Map(receipt.refusals);
  const changes = outbox.pending.map((c) => ({ ...c, row: added.get(c.row) ?? c.row }));
  outbox.pending = changes;
  const corrected = (old) =>
    changes.some(
      (c) =>
        c.of === old.number || (c.number > old.number && SAME.every((key) => c[key] === old[key])),
    );
  const refused = outbox
    .confirm(receipt)
    .filter((change) => reasons.has(change.number) && !corrected(change))
    .map((change) => ({ ...change, reason: reasons.get(change.number) }));
  return { added, refused };
}
