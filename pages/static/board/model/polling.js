// Following something on the server by long polling, through sleep and a lost network.

/** In milliseconds: the rest between answers, after a failure, and the longest wait for one. */
const [REST, RETRY, TIMEOUT] = [150, 2000, 35_000];

export const wait = (length) => new Promise((done) => setTimeout(done, length));

/** The JSON that an address answers with. A refusal throws an error that has its `status`. */
export async function request(address, settings) {
  const response = await fetch(address, { cache: "no-store", ...settings });
  if (response.ok) return response.json();
  const { error } = await response.json();
  throw Object.assign(new Error(error), { status: response.status });
}

/** Call `onState` with each new state and `onFailure` with each error. Returns a way to stop. */
export function poll(address, headers, onState, onFailure) {
  let [version, stopped, flight] = [-1, false, null];
  // A phone that wakes may hold a dead connection, and would wait on it.
  const wake = () => document.hidden || flight?.abort();
  document.addEventListener("visibilitychange", wake);

  async function once() {
    flight = new AbortController();
    const { signal } = flight;
    const timer = setTimeout(() => flight.abort(), TIMEOUT);
    const state = await request(`${address}?after=${version}`, { headers, signal }).catch((e) => e);
    clearTimeout(timer);
    if (stopped || signal.aborted) return 0;
    const failed = state instanceof Error;
    version = failed ? -1 : state.version;
    (failed ? onFailure : onState)(state);
    return failed ? RETRY : REST;
  }

  (async () => {
    while (!stopped) await wait(await once());
  })();
  return () => {
    stopped = true;
    flight.abort();
    document.removeEventListener("visibilitychange", wake);
  };
}
