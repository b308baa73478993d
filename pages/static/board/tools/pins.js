// Guesses pinned under a name, ranked when the best fit is revealed.

import { rounded } from "../model/numbers.js";
import { equation } from "../model/words.js";
import { button, html, show, watcher, write } from "../view/dom.js";
import { card } from "../view/inputs.js";

export function pins(lesson) {
  const name = html("input", {
    type: "text",
    maxlength: 40,
    placeholder: "Name",
    "aria-label": "Name of the guess",
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && pin(),
  });
  const list = html("ol", { class: "pins", "data-testid": "pins" });
  const note = html("p", { class: "note" });
  const full = () => lesson.view.pins.length >= lesson.scene.most_pins;
  const clear = button("Unpin all", () => lesson.set({ pins: [] }));

  function pin() {
    if (full()) return;
    const { view, values } = lesson;
    const label = name.value.trim().toWellFormed() || `Guess ${view.pins.length + 1}`;
    lesson.set({ pins: [...view.pins, { name: label, form: view.form, values }] });
    name.value = "";
  }

  function row({ pin: each, total }, rank) {
    const same = (other) => other.name === each.name && `${other.values}` === `${each.values}`;
    const unpin = () => {
      const { pins: all } = lesson.view;
      lesson.set({ pins: all.toSpliced(all.findIndex(same), 1) });
      name.focus();
    };
    const title = `Go back to ${equation(lesson.scene.form, lesson.written(each.values))}`;
    return html(
      "li",
      {},
      html("span", { class: "rank" }, rank ? `${rank}.` : ""),
      button(each.name, () => lesson.guess(each.values), { class: "plain who", title }),
      html("b", {}, total === undefined ? "…" : rounded(total, 6)),
      button("×", unpin, { class: "plain", "aria-label": `Unpin ${each.name}` }),
    );
  }

  const listChanged = watcher();
  const add = button("Pin", pin, { "aria-label": "Pin this guess" });
  const children = [html("div", { class: "row" }, name, add, clear), list, note];
  return card(lesson, "pins", "Guesses", children, () => {
    const scored = lesson.pins.map((each) => ({ pin: each, total: lesson.totalOf(each.values) }));
    const ranked = lesson.view.best;
    const size = ({ total }) => (total < Infinity ? total : Number.MAX_VALUE);
    const rankOf = (entry) => 1 + scored.filter((other) => size(other) < size(entry)).length;
    if (ranked) scored.sort((a, b) => size(a) - size(b));
    if (listChanged(JSON.stringify(scored), ranked)) {
      list.replaceChildren(...scored.map((entry) => row(entry, ranked && rankOf(entry))));
    }
    add.disabled = full();
    show(clear, lesson.view.pins.length);
    const advice = ranked ? "" : "Pin each attempt. Reveal the best fit to rank them.";
    write(note, full() ? "The board is full. Unpin a guess to pin another." : advice);
  });
}
