// What the table shows: the server's page, with the changes that it has not yet made laid over it.

/** `blank` is the id of the empty row at the end. Rows made here have negative ids. */
export function withPending(page, waiting, refused, blank) {
  const columns = page.columns.map((column) => ({ ...column, heading: column.name }));
  const left = new Set(page.out);
  const made = (id) => ({ id, texts: columns.map(() => ""), out: false, reasons: [] });
  const rows = new Map(
    page.ids.map((id, i) => [
      id,
      { ...made(id), texts: columns.map((column) => column.texts[i]), out: left.has(id) },
    ]),
  );
  const atEnd = page.top + page.ids.length >= page.total;
  let total = page.total;

  for (const change of [...refused, ...waiting]) {
    if (change.origin !== page.origin) continue;
    const { kind, column, text } = change;
    if (kind === "write" && change.row < 0 && !change.reason && !rows.has(change.row)) {
      rows.set(change.row, made(change.row));
      total++;
    }
    const row = rows.get(change.row);
    const known = columns[column]?.name === change.name || !change.reason;
    if (kind === "rename" && !change.reason && columns[column]) columns[column].heading = text;
    if (!row) continue;
    if (kind === "write" && known) {
      row.texts[column] = text;
      row.reasons[column] = change.reason;
    } else if (!change.reason) {
      if (kind === "leave" || kind === "use") row.out = kind === "leave";
      if (kind === "delete" && rows.delete(change.row)) total--;
    }
  }
  const shown = [...rows.values()].map((row, i) => ({ ...row, number: page.top + i + 1 }));
  return { columns, rows: atEnd ? [...shown, made(blank)] : shown, shown: shown.length, total };
}
