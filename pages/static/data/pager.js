// The strip under the table: adding a row, and turning pages.

import { button, html, put, show, write } from "../board/view/dom.js";

const count = (number) => number.toLocaleString("en");

/** `actions` has `add()`, `turn(step)` and `goTo(position)`. */
export function createPager(actions) {
  const add = button("+ Add row", actions.add);
  const place = html("span", { class: "place" });
  const arrow = (sign, label, step) =>
    button(sign, () => actions.turn(step), { "aria-label": label, title: label });
  const [back, on] = [arrow("‹", "Previous rows", -1), arrow("›", "Next rows", 1)];
  const jump = html("input", {
    type: "text",
    inputmode: "numeric",
    placeholder: "Go to row",
    "aria-label": "Go to row",
    onchange: () => {
      const digits = jump.value.normalize("NFKC").replace(/\D/g, "");
      if (digits) actions.goTo(Number(digits) - 1);
      jump.value = "";
    },
  });
  const paging = html("span", { class: "paging" }, jump, back, on);
  return {
    root: html("div", { class: "pager" }, add, place, paging),
    focus: () => add.focus(),

    draw(top, shown, total) {
      const paged = show(paging, shown < total);
      const all = `${count(total)} row${total === 1 ? "" : "s"}`;
      write(place, paged ? `${count(top + 1)}–${count(top + shown)} of ${count(total)}` : all);
      put(back, { "aria-disabled": top === 0 });
      put(on, { "aria-disabled": top + shown >= total });
    },
  };
}
