// The browser's storage. Where a browser forbids it, nothing is kept.

/** What `action` returns, or null if the storage that it uses is forbidden or full. */
export function tryStorage(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** One value, kept as JSON. `area` is "localStorage" or "sessionStorage". */
export function stored(area, name) {
  const key = `fit-explorer:${name}`;
  return {
    read: () => tryStorage(() => JSON.parse(window[area].getItem(key))),
    write: (value) => tryStorage(() => window[area].setItem(key, JSON.stringify(value))),
  };
}
