// Once the first page is drawn, loads what the other pages need. See pages/ui/ahead.py.

const BUSY =
  ":active, [aria-busy=true], [data-testid=stSkeleton], [data-test-script-state=running]";
const FONTS = ["1em KaTeX_Main", "italic 1em KaTeX_Math"];
const MODULES = ["../data/main.js", "../report/main.js"];
let started = false;

async function atRest() {
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (document.querySelector(BUSY));
}

/** Plotly's first draw is its slowest by far, so it is spent on a figure that nobody sees. */
async function rehearseChart(library, figure) {
  const { default: show, loadPlotly } = await import("../chart/main.js");
  await loadPlotly(library);
  const host = document.body.appendChild(document.createElement("div"));
  host.style.cssText = "position: fixed; top: 0; width: 20rem; visibility: hidden";
  const parentElement = document.createElement("div");
  host.attachShadow({ mode: "closed" }).append(parentElement);
  await atRest();
  const close = show({ data: { library, figure }, parentElement });
  await atRest();
  close();
  host.remove();
}

async function prepare({ library, parts, figure }) {
  await atRest();
  await atRest(); // The board's style sheets come after its script.
  // A failure here is met again by the page that needs the script.
  await Promise.allSettled([
    rehearseChart(library, figure),
    ...[...parts, ...MODULES].map((address) => import(address)),
    ...FONTS.map((font) => document.fonts.load(font)),
  ]);
  performance.mark("loaded ahead");
}

export default function ({ data }) {
  if (!started) prepare(data);
  started = true;
}
