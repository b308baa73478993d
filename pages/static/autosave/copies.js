// The tab's copies of the work, in sessionStorage. Opening a link starts a new copy, and each entry
// of the tab's history names its own, so that Back returns to the work that the link replaced.

import { tryStorage } from "./storage.js";

const STORE = `fit-explorer:${new URL("../..", import.meta.url).pathname}`;
const PARTS = ["work", "table"];

const stored = (key) => tryStorage(() => sessionStorage.getItem(STORE + key));

// Any other entry, such as an address typed afresh, carries on from the latest copy.
const named = history.state?.copy;
let copy = named !== undefined && stored(`${named}work`) ? named : (stored("latest") ?? "");

// The present entry then belongs to another copy, and must keep that name until the page is gone.
let reloading = false;

export const read = (part) => stored(copy + part);

export function remove(part) {
  sessionStorage.removeItem(STORE + copy + part);
}

/** Throws if there is no room for the text, even without the other copies. */
export function write(part, text) {
  try {
    sessionStorage.setItem(STORE + copy + part, text);
  } catch {
    const own = PARTS.map((name) => STORE + copy + name);
    for (const key of Object.keys(sessionStorage)) {
      const isCopy =
        key.startsWith(STORE) && /^(\d+\/)?(work|table)$/.test(key.slice(STORE.length));
      if (isCopy && !own.includes(key)) sessionStorage.removeItem(key);
    }
    sessionStorage.setItem(STORE + copy + part, text);
  }
  sessionStorage.setItem(`${STORE}latest`, copy);
}

/** Leaves the present copy to the earlier entries of the history. */
export function startCopy() {
  if (read("work")) copy = `${Date.now()}/`;
  markEntry();
}

/** Call after each run, since Streamlit makes entries of its own. */
export function markEntry() {
  if (!reloading && history.state?.copy !== copy)
    history.replaceState({ ...history.state, copy }, "");
}

addEventListener("popstate", ({ state }) => {
  if (state?.copy === undefined || state.copy === copy) return;
  reloading = true;
  location.reload();
});
