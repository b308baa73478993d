// Guesses pinned under a name, ranked when the best fit is revealed.

import { button, html, whenChanged } from "../../shared/dom.js";
import { tr, tr_in } from "../../text/gettext.js";
import { rounded } from "../model/numbers.js";
import { hueOf, nextColour, nextName, ranks } from "../model/pins.js";
import { equationOf } from "../model/words.js";
import { card, nameBox, nameIn } from "../view/inputs.js";

export function pins(lesson) {
  const name = nameBox(tr("Name of the guess"), pin, { placeholder: tr("Name") });
  const full = () => lesson.view.pins.length >= lesson.scene.max_pins;

  function pin() {
    if (full()) return;
    const { view, values } = lesson;
    const label = nameIn(name) || nextName(view.pins);
    const pinned = { name: label, form: view.form, values, colour: nextColour(view.pins) };
    lesson.set({ pins: [...view.pins, pinned] }, tr("pin {name}", { name: label }));
    name.value = "";
  }

  function unpin(gone, label) {
    const stays = (_, index) => !gone.some((each) => each.index === index);
    lesson.set({ pins: lesson.view.pins.filter(stays) }, label);
  }

  /** The pins with their totals, in order of rank once the best fit is revealed. */
  function ranked() {
    const { pins: pinned, view, scene } = lesson;
    const totals = pinned.map((each) => lesson.totals.of(each.values));
    const places = view.best ? ranks(totals, scene.answer.baseline) : totals.map(() => 0);
    return pinned
      .map((each, i) => ({ ...each, total: totals[i], rank: places[i] }))
      .sort((a, b) => a.rank - b.rank);
  }

  function row(each) {
    const { name, values, total, rank } = each;
    const equation = equationOf(lesson.scene.formula, lesson.written(values));
    const title = tr("Go back to {equation}", { equation });
    const remove = () => {
      unpin([each], tr("unpin {name}", { name }));
      add.focus({ preventScroll: true });
    };
    return html(
      "li.pin",
      { style: hueOf(each, each.index) },
      html("span.rank", rank ? `${rank}.` : ""),
      button(name, () => lesson.guess(values), { class: "plain who", title }),
      html("b", total === undefined ? "…" : rounded(total, 6)),
      button("×", remove, { class: "plain", "aria-label": tr("Unpin {name}", { name }) }),
    );
  }

  function advice() {
    if (full()) return tr("The board is full. Unpin a guess to pin another.");
    return lesson.view.best ? "" : tr("Pin each attempt. The best fit ranks them.");
  }

  const add = button(tr_in("keep a guess on the board", "Pin"), pin, {
    "aria-label": tr("Pin this guess"),
    disabled: full,
  });
  const clear = button(tr("Unpin all"), () => unpin(lesson.pins, tr("unpin all the guesses")), {
    disabled: () => !lesson.pins.length,
  });
  const draw = whenChanged(
    () => [JSON.stringify(ranked())],
    (list) => list.replaceChildren(...ranked().map(row)),
  );
  const controls = html("div.row", name, add, clear);
  const list = html("ol.ranking", { "data-testid": "pins", draw });
  return card(lesson, "pins", tr("Guesses"), controls, list, html("p.note", advice));
}
