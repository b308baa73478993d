// Streamlit remembers light or dark for the address that was loaded. This shares it with every page.

import { tryStorage } from "../autosave/storage.js";

const ROOT = new URL("../..", import.meta.url).pathname;
const LOADED = new URL(performance.getEntriesByType("navigation")[0].name).pathname;
const key = (path) => `stActiveTheme-${path}-v2`;

export function shareTheme(pages) {
  const share = () => {
    const theme = localStorage.getItem(key(LOADED));
    if (theme) for (const page of ["", ...pages]) localStorage.setItem(key(ROOT + page), theme);
  };
  document.addEventListener("visibilitychange", () => tryStorage(share));
}
