// Keeps the visitor's work in this tab's sessionStorage, and hands it to each new server session.
// Every mount shares this module, so its state belongs to the tab.

import { isConnected, onAttribute } from "../shell/connection.js";
import { shareTheme } from "../shell/theme.js";
import { markEntry, read, remove, startCopy, write } from "./copies.js";
import "../shell/leaving.js";

const MARK = "#work=";
const PATIENCE = 2000;

let post = null;
let cookie = "";
let session = null;
let unheard = null;
let retry = 0;
let work = null;
let table = null;
let storedTable = null;
let uploading = null; // An upload's field is replaced once its file has been read.

/** Clears the address bar, so that a refresh does not open its link or its example again. */
function takeLink() {
  const link = location.hash.startsWith(MARK) ? location.hash.slice(MARK.length) : null;
  if (link !== null || location.search) history.replaceState(history.state, "", location.pathname);
  return link;
}

function greet(message) {
  unheard = { ...message, id: Math.random().toString(36).slice(2) };
  const send = (attempt) => {
    post("hello", { ...unheard, attempt });
    clearTimeout(retry);
    retry = setTimeout(() => send(attempt + 1), PATIENCE * (attempt + 1));
  };
  send(0);
}

function meet(greeting) {
  cookie = greeting.cookie;
  if (greeting.session !== session) {
    if (session === null) shareTheme(greeting.pages);
    session = greeting.session;
    const asked = location.search.slice(0, 20);
    const link = takeLink();
    const message = { asked, link, work: read("work"), table: read("table") };
    if (asked || link !== null) startCopy();
    message.lostUpload = Boolean(uploading?.isConnected);
    uploading = null;
    // A session that ended before it answered leaves its greeting to the next.
    if (unheard) greet({ ...message, ...unheard });
    else if (greeting.waiting || Object.values(message).some(Boolean)) greet(message);
  } else if (unheard && greeting.heard === unheard.id) {
    clearTimeout(retry);
    unheard = null;
    // What the session sent before it heard is older than the copy.
    if (work?.revision < greeting.revision) work = null;
  }
}

function store() {
  const current = work?.session === session && table?.session === session;
  if (unheard || !current || work.table !== table.name || !work.revision) return;
  try {
    if (storedTable !== table) {
      remove("table");
      storedTable = table;
      write("work", work.text);
      if (table.text) write("table", table.text);
    } else {
      write("work", work.text);
    }
    // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is absent on plain http.
    document.cookie = `${cookie}=1; path=/; SameSite=Strict`;
  } catch {
    if (table.text) post("full", table.name);
  }
}

addEventListener("hashchange", () => {
  const link = takeLink();
  if (link === null) return;
  startCopy();
  storedTable = null;
  greet({ link });
});

// After a restart the page looks alive but has no session. Ask for a run before the visitor does.
onAttribute("data-test-connection-state", () => isConnected() && post?.("wake", Date.now()));
onAttribute("data-test-script-state", markEntry);
addEventListener("pagehide", markEntry);

function noteUpload({ target }) {
  uploading = target.closest?.('[data-testid="stFileUploader"]') ?? uploading;
}
for (const type of ["change", "drop"]) addEventListener(type, noteUpload, true);

export default function ({ data, setTriggerValue }) {
  if (data.greeting) {
    post = setTriggerValue;
    meet(data.greeting);
  }
  if (data.table && (data.table.name !== table?.name || data.table.session !== table.session)) {
    table = data.table;
  }
  if (data.work && (data.work.session !== work?.session || data.work.revision >= work.revision)) {
    work = data.work;
  }
  store();
}
