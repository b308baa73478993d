// The strip under the table: adding a row, and turning pages.

import { button, html, put, show, write } from "../shared/dom.js";
import { tr, tr_n } from "../text/gettext.js";

// A projector shows so few rows whole, with the empty one that adds another.
const FEW = 12;

const count = (number) => number.toLocaleString("en");

/** `actions` has `add()`, `turn(step)` and `goTo(position)`. */
export function createPager(actions) {
  const add = button(tr("+ Add row"), actions.add);
  const place = html("span", { class: "place", "data-busy": tr("Saving…") });
  const arrow = (sign, label, step) =>
    button(sign, () => actions.turn(step), { "aria-label": label, title: label });
  const [back, on] = [arrow("‹", tr("Previous rows"), -1), arrow("›", tr("Next rows"), 1)];
  const jump = html("input", {
    type: "text",
    inputmode: "numeric",
    placeholder: tr("Go to row"),
    "aria-label": tr("Go to row"),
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
      add.classList.toggle("spare", total <= FEW);
      const [first, last, all] = [top + 1, top + shown, total].map(count);
      const part = tr("{first}–{last} of {all}", { first, last, all });
      write(place, paged ? part : tr_n("{n} row", "{n} rows", total));
      put(back, { "aria-disabled": top === 0 });
      put(on, { "aria-disabled": top + shown >= total });
    },
  };
}
