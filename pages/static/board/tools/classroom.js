// The teacher's controls for a live class, which take the place of the teacher's own line.

import { tr, tr_in, tr_later } from "../../text/gettext.js";
import { exact, rounded } from "../model/numbers.js";
import { equationOf } from "../model/words.js";
import { button, html, put, show, watcher, write } from "../view/dom.js";
import { confirming, nameBox, tick } from "../view/inputs.js";

const NOTES = {
  local: tr_later(
    "The app is serving this computer only, so phones cannot join. Save your work, stop the app, and start it with “fit-explorer --class”.",
  ),
  otherPoints: tr_later(
    "The board no longer shows this round’s points. Start a new round to send these.",
  ),
  waiting: tr_later("Some points are waiting. They join the table when its data are open again."),
};

function invitation() {
  const picture = html("img", { alt: tr("QR code of the class’s address") });
  const address = html("b", { "data-testid": "join-url" });
  const enlarge = button(picture, () => element.classList.toggle("large"), {
    class: "plain",
    title: tr("Make the code larger or smaller"),
  });
  const element = html("figure", { class: "invitation" }, enlarge, html("figcaption", {}, address));
  function draw(room, scannable) {
    if (!show(element, room)) return;
    if (!show(enlarge, scannable)) element.classList.remove("large");
    put(picture, { src: room.picture });
    write(address, room.address);
  }
  return { element, draw };
}

/** The names of two measurements, asked for before a round of points. */
function measurements(lesson, onDone) {
  const ask = () =>
    lesson.classroom.ask({ mode: "point", columns: boxes.map((b) => b.text()) }, onDone);
  const boxes = ["x", "y"].map((axis) =>
    nameBox(tr("Name of {axis}", { axis }), ask, { maxlength: 200 }),
  );
  const element = html(
    "div",
    { class: "card", hidden: "" },
    html("h2", {}, tr("What will each student measure?")),
    html("div", { class: "row" }, "x", boxes[0].element, "y", boxes[1].element),
    html(
      "p",
      { class: "note" },
      tr("Keep these names to add to this table. New names start another."),
    ),
    button(tr("Ask for the points"), ask, { class: "main" }),
  );
  function toggle() {
    if (!show(element, element.hidden)) return;
    for (const [i, axis] of ["x", "y"].entries()) boxes[i].element.value = lesson.scene[axis].name;
    boxes[0].element.select();
  }
  return { element, toggle };
}

/** The closest few after the reveal. Before it, everyone who has sent, and no totals. */
function roster(lesson) {
  const { classroom } = lesson;
  const element = html("ol", { class: "ranking", "data-testid": "class-list" });
  const changed = watcher();

  function row({ id, name, rank, total, values }, index) {
    const point = classroom.round.mode === "point" ? ` (${values.map(exact).join(", ")})` : "";
    const parts = [html("span", { class: "who" }, name, point)];
    if (rank) {
      const adopt = () => {
        lesson.toggle("class");
        lesson.guess(values);
      };
      const title = tr("Show this line with its squares");
      parts[0] = button(name, adopt, { class: "plain who", title });
      parts[0].disabled = !classroom.onBoard;
      parts.unshift(html("span", { class: "rank" }, `${rank}.`));
      parts.push(html("b", {}, rounded(total ?? Infinity, 6)));
    }
    const remove = () => classroom.command("remove", { student: id });
    if (classroom.round.id === classroom.room?.round) {
      parts.push(
        button("×", remove, { class: "plain", "aria-label": tr("Remove {name}", { name }) }),
      );
    }
    return html("li", rank ? { class: `pin colour-${index}` } : {}, ...parts);
  }

  function draw() {
    const { round, room, onBoard } = classroom;
    const listed = round.revealed ? classroom.closest : classroom.received;
    // A line that is sent again changes nothing here, so the list holds still under the pointer.
    const rows = listed.map((each) => ({ ...each, name: classroom.nameOf(each) }));
    const facts = rows.map(({ id, name, rank, values }) => [
      id,
      name,
      rank,
      round.mode === "point" && values,
    ]);
    if (changed(JSON.stringify(facts), round.id, room, onBoard)) {
      element.replaceChildren(...rows.map(row));
    }
    element.classList.toggle("names", !round.revealed);
  }
  return { element, draw };
}

export function classPanel(lesson) {
  const { classroom } = lesson;
  const opened = () => {
    show(form.element, false);
    const others = lesson.view.tools.filter((tool) => !["class", "areas"].includes(tool));
    lesson.set({ tools: [...new Set([...others, "landscape", "class"])] });
  };
  const [invite, form, list] = [invitation(), measurements(lesson, opened), roster(lesson)];
  const start = button(tr("Start a class"), () => starting || begin(), { class: "chip" });
  const toggle = button(tr("Class"), () => lesson.toggle("class"), { class: "chip" });
  let starting = false;
  function begin() {
    starting = true;
    classroom.ask({ mode: "line" }, opened);
  }

  const [what, count] = [
    html("h2"),
    html("span", { class: "number", "data-testid": "class-count" }),
  ];
  const rounds = html("select", {
    "aria-label": tr_in("of a class", "Round"),
    onchange: () => {
      classroom.chosen = rounds.value;
      lesson.changed();
    },
  });
  const [best, average] = ["best", "average"].map((kind) =>
    html("p", { class: `answer ${kind}`, "data-testid": `class-${kind}` }),
  );
  const [note, warning] = ["note", "note warning"].map((kind) => html("p", { class: kind }));
  const reveal = button(tr("Reveal"), () => classroom.command("reveal"), {
    class: "main",
    title: tr("End the round, and show every student the best line and their rank"),
  });
  const asking = html(
    "div",
    { class: "buttons" },
    reveal,
    button(tr("New round"), () => classroom.ask({ mode: "line" }, opened)),
    button(tr("Collect points"), form.toggle),
  );
  const names = tick(lesson, "hide_names", tr("Hide names"), ["", ""]);
  const end = confirming(tr("End the class"), tr("Press again to end"), () => classroom.end());
  const forget = confirming(tr("Delete the rounds"), tr("Press again to delete"), () =>
    lesson.set({ rounds: [], tools: lesson.view.tools.filter((tool) => tool !== "class") }),
  );
  const element = html(
    "section",
    { class: "classroom", "aria-label": tr("Class"), hidden: "" },
    html("div", { class: "headline" }, what, rounds, count),
    asking,
    form.element,
    html("div", { class: "row" }, names.element, end, forget),
    invite.element,
    warning,
    best,
    average,
    note,
    list.element,
  );
  const [roundsChanged, sceneChanged] = [watcher(), watcher()];

  function draw() {
    const { room, round, open } = classroom;
    starting &&= !lesson.link.settled;
    show(start, !room);
    show(toggle, room || round || lesson.showsClass);
    put(toggle, { "aria-pressed": lesson.showsClass });
    if (!show(element, lesson.showsClass)) return;
    const lines = round?.mode !== "point";
    invite.draw(room, open && form.element.hidden);
    write(warning, room?.reachable === false ? tr(NOTES.local) : "");
    write(what, lines ? tr("Lines received") : tr("Points received"));
    write(count, String(classroom.received.length));
    const ids = lesson.view.rounds.map(({ id }) => id);
    if (roundsChanged(String(ids))) {
      rounds.replaceChildren(
        ...ids.map((value, i) =>
          html("option", { value }, tr("Round {number}", { number: i + 1 })),
        ),
      );
    }
    if (show(rounds, ids.length > 1) && rounds.value !== round.id) rounds.value = round.id;
    for (const part of [asking, end]) show(part, room);
    show(forget, !room);
    reveal.disabled = !open || !lines;
    names.draw();
    const { form: line } = lesson.scene;
    if (show(best, lesson.best))
      write(best, tr("Best fit: {equation}", { equation: equationOf(line, lesson.best.written) }));
    if (show(average, classroom.average)) {
      const values = lesson.line.between(classroom.average, classroom.average, 0);
      write(average, tr("Class average: {equation}", { equation: equationOf(line, values) }));
    }
    const moved = lines && round?.scene !== lesson.scene.key;
    const waiting = !lines && round.received.some(({ row }) => row === null);
    write(note, room && moved ? tr(NOTES.otherPoints) : room && waiting ? tr(NOTES.waiting) : "");
    if (sceneChanged(lesson.scene.key) && room && waiting) classroom.collect();
    if (show(list.element, round)) list.draw();
  }
  return { element, buttons: [toggle, start], draw };
}
