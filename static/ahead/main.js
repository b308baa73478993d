// Once the first page is drawn, loads what the other pages need. See pages/ui/ahead.py.

const BUSY =
  ":active, [aria-busy=true], [data-testid=stSkeleton], [data-test-script-state=running]";
const FONTS = ["1em KaTeX_Main", "italic 1em KaTeX_Math"];
const MODULES = ["../data/main.js", "../report/main.js"];
let latest;
let figure;

async function atRest() {
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (document.querySelector(BUSY));
}

async function rehearseChart(library) {
  const { default: show, loadPlotly } = await import("../chart/main.js");
  await loadPlotly(library);
  const host = document.body.appendChild(document.createElement("div"));
  host.style.cssText = "position: fixed; top: 0; width: 20rem; visibility: hidden";
  const parentElement = document.createElement("div");
  host.attachShadow({ mode: "closed" }).append(parentElement);
  for (let times = 0; times < 2; times++) {
    await atRest();
    const close = figure && show({ data: { library, figure }, parentElement });
    await atRest();
    close?.();
  }
  host.remove();
}

async function prepare() {
  await atRest();
  await atRest(); // The board's style sheets come after its script.
  latest.setTriggerValue("samples", "show");
  // A failure here is met again by the page that needs the script.
  await Promise.allSettled([
    rehearseChart(latest.data.library),
    ...MODULES.map((address) => import(address)),
    ...FONTS.map((font) => document.fonts.load(font)),
  ]);
  await atRest();
  if (latest.data.figure) latest.setTriggerValue("samples", "hide");
  performance.mark("loaded ahead");
}

export default function (component) {
  if (!latest) prepare();
  latest = component;
  figure ??= component.data.figure;
}
