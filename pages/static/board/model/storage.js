// One value in the browser's storage. Where a browser forbids storage, nothing is kept.

/** `area` is "localStorage" or "sessionStorage". */
export function stored(area, name) {
  const key = `fit-explorer:${name}`;
  const attempt = (action) => {
    try {
      return action(window[area]);
    } catch {
      return null;
    }
  };
  return {
    read: () => attempt((storage) => JSON.parse(storage.getItem(key))),
    write: (value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
  };
}
