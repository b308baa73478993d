// Streamlit remembers light or dark for the address that was loaded. This shares it with every page.

const ROOT = new URL("../..", import.meta.url).pathname;
const LOADED = new URL(performance.getEntriesByType("navigation")[0].name).pathname;
const key = (path) => `stActiveTheme-${path}-v2`;

export function shareTheme(pages) {
  document.addEventListener("visibilitychange", () => {
    try {
      const theme = localStorage.getItem(key(LOADED));
      if (theme) for (const page of ["", ...pages]) localStorage.setItem(key(ROOT + page), theme);
    } catch {
      // The browser forbids storage.
    }
  });
}
