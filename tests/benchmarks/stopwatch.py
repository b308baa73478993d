"""How long a visitor waits, measured in the page."""

# The clock starts at a click, or when an upload is answered. It stops after the frame that
# follows the last of these: the script's end, and a change in what is drawn.
STOPWATCH = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const start = () => { window.began = performance.now(); };
  const stop = () =>
    requestAnimationFrame(() => setTimeout(() => { window.ended = performance.now(); }));
  addEventListener("click", start, true);
  new PerformanceObserver((list) => {
    for (const { name, responseEnd } of list.getEntries())
      if (name.includes("upload_file")) window.began = responseEnd;
  }).observe({ type: "resource" });
  new MutationObserver(stop).observe(app, { attributeFilter: ["data-test-script-state"] });
  const drawn = ({ target }) => target.closest?.(".js-plotly-plot, table");
  new MutationObserver((changes) => changes.some(drawn) && stop())
    .observe(app, { subtree: true, childList: true, attributeFilter: ["d", "aria-busy"] });
}"""


def seconds(app):
    app.page.wait_for_function("window.ended > window.began")
    return app.idle().page.evaluate("window.ended - window.began") / 1000


def timed_click(app, target):
    """Playwright's own polling runs on the page's thread, so it is held off for a while."""
    target.hover()
    app.page.wait_for_timeout(200)
    app.page.mouse.down()
    app.page.mouse.up()
    app.page.wait_for_timeout(600)
    return seconds(app)
