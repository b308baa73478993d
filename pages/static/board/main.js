// The board's mount: Streamlit calls this with the server's data, each time that changes.

import { html } from "../shared/dom.js";
import { Outbox } from "../shared/outbox.js";
import { createBoard } from "./board.js";
import { Classroom } from "./model/classroom.js";
import { classPanel } from "./tools/classroom.js";
import { TOOLS } from "./view/toolbar.js";

const SHEETS = ["board", "controls", "panel", "chart", "plot", "handles", "classroom"];
const mounted = new WeakMap();

function open(parent, root) {
  const host = parent.host ?? parent;
  const page = host.closest('[data-testid="stMainBlockContainer"]') ?? host;
  const outbox = new Outbox((message) =>
    mount.send("message", { ...message, scene: mount.board.lesson.scene.key }),
  );
  const extend = (lesson) => {
    lesson.classroom = new Classroom(lesson, root);
    return classPanel(lesson);
  };
  const controls = ["best", "reset"];
  const mount = {
    board: createBoard({ outbox, page, tools: Object.keys(TOOLS), controls, extend }),
  };
  const sheets = SHEETS.map((name) =>
    html("link", { rel: "stylesheet", href: new URL(`${name}.css`, import.meta.url) }),
  );
  const frame = html("div", { style: "container-type: inline-size" });
  parent.replaceChildren(...sheets, frame);
  const loaded = (sheet) => new Promise((resolve) => sheet.addEventListener("load", resolve));
  Promise.all(sheets.map(loaded)).then(() => frame.append(mount.board.root));
  return mount;
}

export default function ({ data, parentElement, setTriggerValue }) {
  // The server leaves out a scene that the board has. A board mounted afresh must ask for it.
  if (!data.scene && !mounted.has(parentElement)) {
    setTriggerValue("message", {});
    return undefined;
  }
  if (!mounted.has(parentElement)) mounted.set(parentElement, open(parentElement, data.root));
  const mount = mounted.get(parentElement);
  mount.send = setTriggerValue;
  const { lesson, setColours } = mount.board;
  lesson.questions.route = { address: `${data.root}board/question`, token: data.token };
  setColours(data.colours);
  lesson.receive(data);
  return () => {
    mounted.delete(parentElement);
    mount.board.close();
  };
}
