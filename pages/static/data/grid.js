// The table's elements. A row keeps its element for life, so an update never disturbs typing.

import { html, put, write } from "../shared/dom.js";
import { tr, tr_in } from "../text/gettext.js";

export const FIRST_CELL = 2; // After the row's number and its tick box.
const WIDE = /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;
const countOf = (text, letters) => text.match(letters)?.length ?? 0;
/** Roughly, in widths of a digit. */
const widthOf = (text) =>
  text.length +
  countOf(text, WIDE) +
  0.6 * countOf(text, /[A-Zmw]/g) -
  0.5 * countOf(text, /[ ()ijlt]/g);

const textBox = (column) =>
  html("input", {
    type: "text",
    "data-column": column,
    tabindex: -1,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "next",
  });

/** Whether a box holds typing that has not been sent. */
export const isTyped = (box) => box.type === "text" && box.value !== (box.dataset.shown ?? "");

function showText(box, text) {
  if (isTyped(box) || box.dataset.shown === text) return;
  const whole = box.selectionStart === 0 && box.selectionEnd === box.value.length;
  box.value = text;
  box.dataset.shown = box.value;
  if (whole && box.matches(":focus")) box.select();
}

function makeRow(columns) {
  return html(
    "tr",
    {},
    html("th", { scope: "row" }),
    html(
      "td",
      { class: "tick" },
      html("label", {}, html("input", { type: "checkbox", tabindex: -1 })),
    ),
    ...columns.map((_, i) => html("td", {}, textBox(i))),
    html("td", { class: "end" }, html("button", { type: "button", tabindex: -1 }, "×")),
  );
}

function makeHead(columns) {
  const heading = (_, i) => html("th", { scope: "col" }, html("div", {}, textBox(i), html("span")));
  return html(
    "tr",
    {},
    html("th", { scope: "col" }, tr("Row")),
    html("th", { scope: "col", class: "tick" }, tr("Leave out")),
    ...columns.map(heading),
    html("th", { scope: "col", class: "end" }, html("span", { class: "unseen" }, tr("Delete"))),
  );
}

function drawHead(head, columns, rows) {
  columns.forEach((column, i) => {
    const [box, role] = head.cells[FIRST_CELL + i].firstChild.children;
    const longest = Math.min(Math.max(5, ...rows.map((row) => widthOf(row.texts[i]))), 28);
    const badge = column.role ? widthOf(column.role) + 3 : 0;
    // A long name gives way, so that two columns fit side by side.
    const named = `min(${widthOf(column.heading) + badge + 4}ch, 50cqw - 5.5rem)`;
    head.cells[FIRST_CELL + i].style.minWidth = `max(${longest + 2.5}ch, ${named})`;
    put(box, {
      "aria-label": tr("Name of column {number}", { number: i + 1 }),
      title: column.heading,
    });
    box.readOnly = column.computed;
    showText(box, column.heading);
    write(role, column.role);
  });
}

function drawRow(element, row, columns) {
  const name = row.number ? tr("row {number}", { number: row.number }) : tr("new row");
  const [tick, ...boxes] = element.querySelectorAll("input");
  element.classList.toggle("out", row.out);
  element.classList.toggle("blank", !row.number);
  write(element.cells[0], row.number?.toLocaleString("en") ?? tr_in("row", "New"));
  tick.checked = row.out;
  put(tick, { "aria-label": tr("Leave out {row}", { row: name }) });
  const removal = tr("Delete {row}", { row: name });
  put(element.querySelector("button"), { "aria-label": removal, title: removal });
  boxes.forEach((box, i) => {
    const label = `${columns[i].heading}, ${name}`;
    put(box, { "aria-label": label, "aria-invalid": Boolean(row.reasons[i]) });
    box.readOnly = columns[i].computed;
    showText(box, row.texts[i]);
  });
}

export function createGrid() {
  const [head, body] = [html("thead"), html("tbody")];
  const table = html("table", { "aria-label": tr("The data") }, head, body);
  const elements = new Map();
  let shape;

  function place(rows, columns) {
    const wanted = new Set(rows.map((row) => row.id));
    for (const [id, element] of elements) {
      if (wanted.has(id)) continue;
      element.remove();
      elements.delete(id);
    }
    let next = body.firstChild;
    for (const row of rows) {
      if (!elements.has(row.id)) elements.set(row.id, makeRow(columns));
      const element = elements.get(row.id);
      element.dataset.id = row.id;
      if (element === next) next = next.nextSibling;
      else body.insertBefore(element, next);
      drawRow(element, row, columns);
    }
  }

  return {
    table,
    body,
    rowOf: (id) => elements.get(id),

    /** A row made here has been given its id. */
    identify(made, id) {
      if (!elements.has(made)) return;
      elements.get(id)?.remove();
      elements.set(id, elements.get(made)).delete(made);
    },

    draw({ columns, rows }, origin) {
      if (shape !== `${origin} ${columns.length}`) {
        shape = `${origin} ${columns.length}`;
        head.replaceChildren(makeHead(columns));
        place([], columns);
      }
      drawHead(head.firstChild, columns, rows);
      place(rows, columns);
      for (const line of table.rows) {
        columns.forEach((column, i) => {
          put(line.cells[FIRST_CELL + i], { class: column.kind });
        });
      }
    },
  };
}
