// Guesses pinned under a name, ranked when the best fit is revealed.

import { tr, tr_in } from "../../text/gettext.js";
import { rounded } from "../model/numbers.js";
import { nextColour, nextName, ranks } from "../model/pins.js";
import { equationOf } from "../model/words.js";
import { button, html, watcher, write } from "../view/dom.js";
import { card, nameBox } from "../view/inputs.js";

export function pins(lesson) {
  const name = nameBox(tr("Name of the guess"), pin, { placeholder: tr("Name") });
  const list = html("ol", { class: "ranking", "data-testid": "pins" });
  const note = html("p", { class: "note" });
  const full = () => lesson.view.pins.length >= lesson.scene.max_pins;

  function pin() {
    if (full()) return;
    const { view, values } = lesson;
    const label = name.text() || nextName(view.pins);
    const pinned = { name: label, form: view.form, values, colour: nextColour(view.pins) };
    lesson.set({ pins: [...view.pins, pinned] }, tr("pin {name}", { name: label }));
    name.element.value = "";
  }

  function unpin(gone, label) {
    const stays = (_, index) => !gone.some((each) => each.index === index);
    lesson.set({ pins: lesson.view.pins.filter(stays) }, label);
  }

  function row({ pin: each, total, rank }) {
    const equation = equationOf(lesson.scene.form, lesson.written(each.values));
    const title = tr("Go back to {equation}", { equation });
    const remove = () => {
      unpin([each], tr("unpin {name}", { name: each.name }));
      add.focus({ preventScroll: true });
    };
    return html(
      "li",
      { class: `pin colour-${each.colour}` },
      html("span", { class: "rank" }, rank ? `${rank}.` : ""),
      button(each.name, () => lesson.guess(each.values), { class: "plain who", title }),
      html("b", {}, total === undefined ? "…" : rounded(total, 6)),
      button("×", remove, {
        class: "plain",
        "aria-label": tr("Unpin {name}", { name: each.name }),
      }),
    );
  }

  const listChanged = watcher();
  const add = button(tr_in("keep a guess on the board", "Pin"), pin, {
    "aria-label": tr("Pin this guess"),
  });
  const clear = button(tr("Unpin all"), () => unpin(lesson.pins, tr("unpin all the guesses")));
  const children = [html("div", { class: "row" }, name.element, add, clear), list, note];
  return card(lesson, "pins", tr("Guesses"), children, () => {
    const { pins: pinned, view, scene } = lesson;
    const totals = pinned.map((each) => lesson.totalOf(each.values));
    const places = view.best ? ranks(totals, scene.answer.baseline) : totals.map(() => 0);
    const rows = pinned
      .map((each, i) => ({ pin: each, total: totals[i], rank: places[i] }))
      .sort((a, b) => a.rank - b.rank);
    if (listChanged(JSON.stringify(rows))) list.replaceChildren(...rows.map(row));
    add.disabled = full();
    clear.disabled = !pinned.length;
    const advice = view.best ? "" : tr("Pin each attempt. The best fit ranks them.");
    write(note, full() ? tr("The board is full. Unpin a guess to pin another.") : advice);
  });
}
