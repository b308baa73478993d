// The teacher's controls for a live class, which take the place of the teacher's own line.

import { button, html, show, whenChanged } from "../../shared/dom.js";
import { tr, tr_in, tr_later } from "../../text/gettext.js";
import { exact, rounded } from "../model/numbers.js";
import { hueOf } from "../model/pins.js";
import { bestEquation, equationOf } from "../model/words.js";
import { checkbox, confirming, nameBox, nameIn } from "../view/inputs.js";

const NOTES = {
  local: tr_later(
    "The app is serving this computer only, so phones cannot join. Save your work, stop the app, and start it with “fit-explorer --class”.",
  ),
  otherPoints: tr_later(
    "The board no longer shows this round’s points. Start a new round to send these.",
  ),
  waiting: tr_later("Some points are waiting. They join the table when its data are open again."),
};

/** The class's address, with its QR code while that is `scannable()`. */
function invitation(classroom, scannable) {
  const src = () => classroom.room.picture;
  const picture = html("img", { alt: tr("QR code of the class’s address"), src });
  const element = html(
    "figure.invitation",
    { shown: () => classroom.room, draw: () => scannable() || element.classList.remove("large") },
    button(picture, () => element.classList.toggle("large"), {
      class: "plain",
      title: tr("Make the code larger or smaller"),
      shown: scannable,
    }),
    html(
      "figcaption",
      html("b", { "data-testid": "join-url" }, () => classroom.room.address),
    ),
  );
  return element;
}

/** The names of two measurements, asked for before a round of points. */
function measurements(lesson, onDone) {
  const ask = () => lesson.classroom.ask({ mode: "point", columns: [x, y].map(nameIn) }, onDone);
  const box = (axis) => nameBox(tr("Name of {axis}", { axis }), ask, { maxlength: 200 });
  const [x, y] = [box("x"), box("y")];
  const element = html(
    "div.card",
    { hidden: "" },
    html("h2", tr("What will each student measure?")),
    html("div.row", "x", x, "y", y),
    html("p.note", tr("Keep these names to add to this table. New names start another.")),
    button(tr("Ask for the points"), ask, { class: "main" }),
  );
  function toggle() {
    if (!show(element, element.hidden)) return;
    [x.value, y.value] = [lesson.scene.x.name, lesson.scene.y.name];
    x.select();
  }
  return { element, toggle };
}

/** The closest few after the reveal. Before it, everyone who has sent, and no totals. */
function roster(lesson) {
  const { classroom } = lesson;
  const listed = () => (classroom.round.revealed ? classroom.closest : classroom.received);
  const point = ({ values }) => (classroom.measuring ? ` (${values.map(exact).join(", ")})` : "");

  function row(entry, index) {
    const [{ id, rank, total, values }, name] = [entry, classroom.nameOf(entry)];
    const remove = button("×", () => classroom.command("remove", { student: id }), {
      class: "plain",
      "aria-label": tr("Remove {name}", { name }),
    });
    const removable = classroom.round.id === classroom.room?.round ? [remove] : [];
    if (!rank) return html("li", html("span.who", name, point(entry)), ...removable);
    const adopt = () => {
      lesson.toggle("class");
      lesson.guess(values);
    };
    const who = button(name, adopt, {
      class: "plain who",
      title: tr("Show this line with its squares"),
      disabled: () => !classroom.onBoard,
    });
    const [place, sum] = [html("span.rank", `${rank}.`), html("b", rounded(total ?? Infinity, 6))];
    return html("li.pin", { style: hueOf(entry, index) }, place, who, sum, ...removable);
  }

  // A line that is sent again changes nothing here, so the list holds still under the pointer.
  const facts = (entry) => [entry.id, classroom.nameOf(entry), entry.rank, point(entry)];
  return html("ol", {
    "data-testid": "class-list",
    shown: () => classroom.round,
    class: () => (classroom.round.revealed ? "ranking" : "ranking names"),
    draw: whenChanged(
      () => [JSON.stringify(listed().map(facts)), classroom.round.id, classroom.room],
      (list) => list.replaceChildren(...listed().map(row)),
    ),
  });
}

/** How many have sent, and the way back to earlier rounds. */
function headline(lesson) {
  const { classroom } = lesson;
  const ids = () => lesson.view.rounds.map(({ id }) => id);
  const option = (value, i) => html("option", { value }, tr("Round {number}", { number: i + 1 }));
  const rounds = html("select", {
    "aria-label": tr_in("of a class", "Round"),
    shown: () => ids().length > 1,
    draw: whenChanged(
      () => [String(ids())],
      () => rounds.replaceChildren(...ids().map(option)),
    ),
    value: () => classroom.round.id,
    onchange: () => {
      classroom.chosen = rounds.value;
      lesson.changed();
    },
  });
  const what = () => (classroom.measuring ? tr("Points received") : tr("Lines received"));
  const count = () => String(classroom.received.length);
  const number = html("span.number", { "data-testid": "class-count" }, count);
  return html("div.headline", html("h2", what), rounds, number);
}

/** The best line and the class's average, and anything that is amiss. */
function results(lesson) {
  const { classroom } = lesson;
  const average = () => {
    const { x } = lesson.sums;
    const height = lesson.line.heightAt(x, classroom.average);
    return equationOf(lesson.scene.formula, lesson.line.through(x, height, classroom.average[0]));
  };
  const waiting = () => classroom.measuring && classroom.round.received.some((p) => p.row === null);
  const moved = () => !classroom.measuring && classroom.round?.scene !== lesson.scene.key;
  const note = () => (moved() ? tr(NOTES.otherPoints) : waiting() ? tr(NOTES.waiting) : "");
  // Points that wait for their table may find it open now.
  const draw = whenChanged(
    () => [lesson.scene.key],
    () => waiting() && classroom.collect(),
  );
  return [
    html("p.note.warning", () => (classroom.room?.reachable === false ? tr(NOTES.local) : "")),
    html("p.answer.best", { "data-testid": "class-best", shown: () => lesson.best }, () =>
      tr("Best fit: {equation}", { equation: bestEquation(lesson) }),
    ),
    html(
      "p.answer.average",
      { "data-testid": "class-average", shown: () => classroom.average },
      () => tr("Class average: {equation}", { equation: average() }),
    ),
    html("p.note", { shown: () => classroom.room, draw }, note),
  ];
}

export function classPanel(lesson) {
  const { classroom } = lesson;
  const [running, over] = [() => classroom.room, () => !classroom.room];
  const opened = () => {
    show(form.element, false);
    const others = lesson.view.tools.filter((tool) => !["class", "areas"].includes(tool));
    lesson.set({ tools: [...new Set([...others, "landscape", "class"])] });
  };
  const askForLines = () => classroom.ask({ mode: "line" }, opened);
  const forget = () =>
    lesson.set({ rounds: [], tools: lesson.view.tools.filter((tool) => tool !== "class") });
  const form = measurements(lesson, opened);

  const element = html(
    "section.classroom",
    { "aria-label": tr("Class"), shown: () => lesson.showsClass },
    headline(lesson),
    html(
      "div.buttons",
      { shown: running },
      button(tr("Reveal"), () => classroom.command("reveal"), {
        class: "main",
        title: tr("End the round, and show every student the best line and their rank"),
        disabled: () => !classroom.open || classroom.measuring,
      }),
      button(tr("New round"), askForLines),
      button(tr("Collect points"), form.toggle),
    ),
    form.element,
    html(
      "div.row",
      checkbox(lesson, "hide_names", tr("Hide names")),
      confirming(tr("End the class"), tr("Press again to end"), () => classroom.end(), running),
      confirming(tr("Delete the rounds"), tr("Press again to delete"), forget, over),
    ),
    invitation(classroom, () => classroom.open && form.element.hidden),
    ...results(lesson),
    roster(lesson),
  );
  const toggle = button(tr("Class"), () => lesson.toggle("class"), {
    class: "chip",
    shown: () => classroom.room || classroom.round || lesson.showsClass,
    "aria-pressed": () => lesson.showsClass,
  });
  const start = button(tr("Start a class"), askForLines, { class: "chip", shown: over });
  return { element, buttons: [toggle, start] };
}
