// Locks the page while the server cannot be reached, since a change made then would be lost.

import { tr } from "../text/gettext.js";

const HEALTH = new URL("../../_stcore/health", import.meta.url);
// A cut network leaves the socket looking open for minutes, so the page also asks the server.
const ASK_EVERY = 2000;
const PATIENCE = 10_000;

const OWN_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

const app = document.querySelector('[data-testid="stApp"]');
const notice = document.body.appendChild(document.createElement("dialog"));
notice.className = "connection-lost";
notice.role = "alertdialog";

let answering = true;
let answeredAt = 0;
let actedAt = 0;

export const isConnected = () => app.dataset.testConnectionState === "CONNECTED";

export function onAttribute(name, listener) {
  new MutationObserver(listener).observe(app, { attributeFilter: [name] });
}

/** The title, and then each paragraph. */
function words() {
  return [
    tr("Fit Explorer is not answering"),
    OWN_COMPUTER
      ? tr("If it has stopped, run the fit-explorer command again.")
      : tr(
          "Check that you are on the network, and that it is still running on the computer that serves it.",
        ),
    tr("Keep this tab open. It is locked for now, and carries on by itself with your work."),
    actedAt > answeredAt &&
      tr("The last thing that you did may not have arrived, so check it then."),
  ].filter(Boolean);
}

function update() {
  if (answering && isConnected()) {
    notice.close();
  } else if (!notice.open) {
    const { backgroundColor, color, fontFamily } = getComputedStyle(app);
    Object.assign(notice.style, { backgroundColor, color, fontFamily });
    const parts = words().map((textContent, place) =>
      Object.assign(document.createElement(place ? "p" : "h2"), { textContent }),
    );
    notice.replaceChildren(...parts);
    notice.ariaLabel = parts[0].textContent;
    notice.showModal();
  }
}

async function ask() {
  const asked = performance.now();
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await fetch(HEALTH, { cache: "no-store", signal }).catch(() => null);
  answering = Boolean(response?.ok);
  if (answering) answeredAt = asked;
  update();
}

async function keepAsking() {
  if (!document.hidden) await ask();
  setTimeout(keepAsking, ASK_EVERY);
}

function noteAction(event) {
  // A second Escape closes the notice for a moment, so its being open is no guide.
  if (answering && isConnected()) actedAt = performance.now();
  else if (event.type === "keydown") event.stopImmediatePropagation(); // Shortcuts are locked too.
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, noteAction, true);
for (const type of ["offline", "online"]) addEventListener(type, ask);
notice.addEventListener("cancel", (event) => event.preventDefault());
notice.addEventListener("close", update);
onAttribute("data-test-connection-state", update);
keepAsking();
