// Once the first page is drawn, readies the browser for the others. See pages/ui/ahead.py.

const BUSY = `:active, [aria-busy=true], [data-testid=stSkeleton],
  [data-test-script-state]:not([data-test-script-state=notRunning])`;
// In milliseconds: by then any run that a click or a key asked for has shown itself.
const QUIET = 500;
const PATIENCE = 3000;
const FONTS = ["1em KaTeX_Main", "italic 1em KaTeX_Math"];
const MODULES = ["../data/main.js", "../report/main.js"];
const DRAWS = 8;
let latest;
let figure;
let acted = -QUIET;

for (const type of ["pointerup", "keyup", "change"])
  addEventListener(type, (event) => (acted = event.timeStamp), true);

/** Waits until the visitor and the app are at rest and, if it does not take long, `ready()`. */
async function atRest(ready = () => true) {
  const late = performance.now() + PATIENCE;
  const busy = (now) => now < acted + QUIET || document.querySelector(BUSY);
  do await new Promise((resolve) => setTimeout(resolve, 30));
  while (busy(performance.now()) || (!ready() && performance.now() < late));
}

async function rehearseElements() {
  await atRest();
  document.body.classList.add("rehearsing");
  latest.setTriggerValue("samples", "show");
  await atRest(() => figure);
  // The visitor's own run may have taken them away.
  if (latest.data.figure) latest.setTriggerValue("samples", "hide");
  await atRest(() => !latest.data.figure);
  document.body.classList.remove("rehearsing");
}

async function rehearseChart(show, data) {
  const host = document.body.appendChild(document.createElement("div"));
  host.style.cssText = "position: fixed; top: 0; width: 20rem; visibility: hidden";
  const parentElement = document.createElement("div");
  host.attachShadow({ mode: "closed" }).append(parentElement);
  for (let draws = 0; draws < DRAWS; draws++) {
    const close = show({ data, parentElement });
    await atRest();
    close();
  }
  host.remove();
}

async function prepare({ library }) {
  await new Promise((resolve) => setTimeout(resolve, 200)); // The board's styles follow its script.
  await atRest();
  const { default: show, loadPlotly } = await import("../chart/main.js");
  // A failure here is met again by the page that needs the script.
  await Promise.allSettled([
    loadPlotly(library),
    rehearseElements(),
    ...MODULES.map((address) => import(address)),
    ...FONTS.map((font) => document.fonts.load(font)),
  ]);
  if (window.Plotly && figure) await rehearseChart(show, { library, figure });
  performance.mark("loaded ahead");
}

export default function (component) {
  if (!latest) prepare(component.data);
  latest = component;
  figure ??= component.data.figure;
}
