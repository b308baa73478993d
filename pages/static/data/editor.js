// The table editor. It shows each change at once, and the server has the last word.

import { html, put, show, write } from "../shared/dom.js";
import { Outbox } from "../shared/outbox.js";
import { tr } from "../text/gettext.js";
import { createGrid, FIRST_CELL, isTyped } from "./grid.js";
import { focusOn, holdKeys, listenToKeys } from "./keys.js";
import { createPager } from "./pager.js";
import { withPending } from "./pending.js";
import { takeReceipt } from "./receipt.js";

// Cells or lines, or points in brackets on one line.
const SEVERAL = /[\t\r\n]|^\s*[([（]\W*\d.*[,;，]/;

export function createEditor(send) {
  const outbox = new Outbox(send);
  const grid = createGrid();
  const pager = createPager({ add: () => goTo(Infinity), turn, goTo });
  const scroller = html("div", { class: "scroller" }, grid.table);
  const alert = html("p", { role: "alert", hidden: "" });
  const root = html("div", { class: "editor" }, scroller, alert, pager.root);
  const typedAhead = holdKeys(root);
  let page;
  let refused = []; // A refused text stays in its cell, to be corrected.
  let complaint = "";
  let blank = -1;
  let arrival; // What to do once the page that was asked for is here.
  let pointed;
  let stop; // The table's one stop for the Tab key.
  let drawing = false;

  function draw() {
    refused = refused.filter(({ row }) => page.ids.includes(row));
    const seen = withPending(page, outbox.pending, refused, blank);
    drawing = true;
    grid.draw(seen, page.origin);
    drawing = false;
    pager.draw(page.top, seen.shown, seen.total);
    const row = seen.rows.find(({ reasons }) => reasons.some(Boolean));
    const reason = row?.reasons.find(Boolean);
    const kept =
      row && tr("Row {number} keeps its old value. {reason}", { number: row.number, reason });
    const message = complaint || kept;
    write(alert, message || "");
    show(alert, message);
    put(root, { "data-saving": outbox.pending.length > 0 });
    if (!grid.table.contains(stop)) setStop(grid.body.querySelector("[data-column]"));
  }

  function setStop(control) {
    if (stop) stop.tabIndex = -1;
    stop = control;
    if (stop) stop.tabIndex = 0;
  }

  function change(kind, details) {
    complaint = "";
    outbox.submit({ kind, origin: page.origin, ...details });
    draw();
  }

  const idOf = (element) => Number(element.closest("tr").dataset.id);

  function cellOf(box) {
    const column = Number(box.dataset.column);
    const row = box.closest("tbody") ? { row: idOf(box) } : {};
    return { ...row, column, name: page.columns[column].name };
  }

  function forget({ row, column }) {
    const before = refused.length;
    refused = refused.filter((old) => old.row !== row || old.column !== column);
    return refused.length < before;
  }

  function commit(box) {
    if (drawing || !isTyped(box)) return;
    const cell = cellOf(box);
    box.dataset.shown = box.value;
    forget(cell);
    if (cell.row === blank) blank--;
    change("row" in cell ? "write" : "rename", { ...cell, text: box.value });
  }

  function revert(box) {
    if (box.type !== "text") return false;
    if (isTyped(box)) box.value = box.dataset.shown ?? "";
    else if (forget(cellOf(box))) draw();
    else return false;
    return focusOn(box);
  }

  function paste(event) {
    const box = event.target;
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!box.matches("[data-column]:read-write") || !SEVERAL.test(text)) return;
    event.preventDefault();
    const cell = cellOf(box);
    box.value = box.dataset.shown ?? "";
    forget(cell);
    if (cell.row === blank) grid.identify(blank, --blank);
    change("row" in cell ? "paste" : "head", { ...cell, text });
  }

  /** A refused text changed nothing on the server, so it is taken back here, and first. */
  function undo() {
    if (refused.pop()) draw();
    else change("undo", { of: outbox.pending.at(-1)?.number ?? 0 });
  }

  /** Ask for another page. `cell` is the [position, cell index] to focus there, if any. */
  function showFrom(position, cell) {
    arrival = () => (cell ? land(...cell) : scroller.scrollTo({ top: 0 }));
    if (cell) typedAhead.start();
    change("show", { row: position });
  }

  function turn(step, cellIndex) {
    const top = outbox.pending.findLast(({ kind }) => kind === "show")?.row ?? page.top;
    if (step < 0 ? top <= 0 : top + page.size >= page.total) return false;
    const next = step < 0 ? top - 1 : top + page.size;
    showFrom(top + step * page.size, cellIndex && [next, cellIndex]);
    return true;
  }

  function land(position, cellIndex) {
    const lines = grid.body.rows;
    const line = lines[Math.max(Math.min(position - page.top, lines.length - 1), 0)];
    focusOn(line?.cells[cellIndex]?.querySelector("input, button"));
  }

  function goTo(position) {
    const wanted = Math.max(Math.min(position, page.total), 0);
    const end = page.top + page.ids.length;
    if (wanted >= page.top && (wanted < end || end === page.total)) land(position, FIRST_CELL);
    else showFrom(wanted - (wanted % page.size), [position, FIRST_CELL]);
  }

  function point([count, id]) {
    if (count === pointed) return;
    const line = pointed !== undefined && grid.rowOf(id);
    pointed = count;
    grid.body.querySelector(".pointed")?.classList.remove("pointed");
    if (!line) return;
    line.classList.add("pointed");
    scroller.scrollTop = line.offsetTop - scroller.clientHeight / 2;
  }

  /** Scroll sideways to a column that has just been added, without moving the page. */
  function revealNewColumn(before) {
    if (before?.origin !== page.origin || before.columns.length >= page.columns.length) return;
    const known = new Set(before.columns.map(({ name }) => name));
    const index = page.columns.findLastIndex(({ name }) => !known.has(name));
    const next = grid.table.rows[0].cells[FIRST_CELL + index + 1];
    scroller.scrollLeft = next.offsetLeft - scroller.clientWidth;
  }

  function remove(line) {
    const heir = line.nextElementSibling;
    change("delete", { row: idOf(line) });
    if (!focusOn(heir?.querySelector("button"))) pager.focus();
  }

  const listeners = {
    focusin: ({ target }) => setStop(target),
    focusout: ({ target }) => commit(target),
    paste,
    change: ({ target }) => {
      if (target.type !== "checkbox") return;
      change(target.checked ? "leave" : "use", { row: idOf(target) });
    },
    // The first click selects a cell's text, so that typing replaces it.
    mousedown: (event) => {
      if (event.target.type !== "text" || event.target.matches(":focus")) return;
      event.preventDefault();
      focusOn(event.target);
    },
    // The next row slides under the pointer, so a double click's second half must not count.
    click: ({ target, detail }) => {
      if (target.matches("button") && detail < 2) remove(target.closest("tr"));
    },
  };
  for (const [name, listener] of Object.entries(listeners)) {
    grid.table.addEventListener(name, listener);
  }
  listenToKeys(grid.table, {
    commit,
    revert,
    turn,
    undo,
    leave: pager.focus,
  });
  // Streamlit cannot see that the focus is in a text box here, and would take letters as shortcuts.
  for (const name of ["keydown", "keyup"]) {
    root.addEventListener(name, (event) => event.stopPropagation());
  }

  function update(data) {
    const settled = takeReceipt(outbox, data.receipt);
    if (page && page.origin !== data.page.origin) {
      [refused, complaint, scroller.scrollTop] = [[], "", 0];
    }
    const before = page;
    page = data.page;
    for (const [made, id] of settled.added) grid.identify(made, id);
    for (const old of settled.refused) {
      const visible = old.origin === page.origin && page.ids.includes(old.row);
      if (old.kind !== "write" || !visible) complaint = old.reason;
      else refused.push(old);
    }
    draw();
    revealNewColumn(before);
    point(data.pointed);
    if (arrival && !outbox.pending.some(({ kind }) => kind === "show")) {
      arrival();
      arrival = undefined;
      typedAhead.release();
    }
  }

  return { root, update, close: () => outbox.close() };
}
