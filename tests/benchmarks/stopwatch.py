"""How long a visitor waits, measured in the page."""

import re

# The clock starts at a click or a key, or when an upload is answered. It stops after the frame
# that follows the last of these: the script's end, and a change in the page, other than in a chart
# below the window.
STOPWATCH = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const start = () => { window.began = performance.now(); };
  const stop = () =>
    requestAnimationFrame(() => setTimeout(() => { window.ended = performance.now(); }));
  for (const type of ["pointerup", "keydown"]) addEventListener(type, start, true);
  new PerformanceObserver((list) => {
    for (const { name, responseEnd } of list.getEntries())
      if (name.includes("upload_file")) window.began = responseEnd;
  }).observe({ type: "resource" });
  new MutationObserver(stop).observe(app, { attributeFilter: ["data-test-script-state"] });
  const seen = (chart) => !chart || chart.getBoundingClientRect().top <= innerHeight;
  const drawn = ({ target }) =>
    target.closest?.("[data-testid=stMain]") && seen(target.closest("[data-testid=chart]"));
  new MutationObserver((changes) => changes.some(drawn) && stop())
    .observe(app, { subtree: true, childList: true, attributeFilter: ["d", "aria-busy"] });
}"""


def timed_visit(visit, path="/"):
    """A visitor with a stopwatch."""
    app = visit(path)
    app.idle().page.evaluate(STOPWATCH)
    return app


def seconds(app):
    app.page.wait_for_function("window.ended > window.began")
    return app.idle().page.evaluate("window.ended - window.began") / 1000


def timed(app, act):
    """Playwright's own polling runs on the page's thread, so it is held off for a while."""
    app.page.wait_for_timeout(200)
    act()
    app.page.wait_for_timeout(600)
    return seconds(app)


def timed_click(app, target):
    target.hover(force=True)
    return timed(app, lambda: (app.page.mouse.down(), app.page.mouse.up()))


def change_page(app, title):
    link = app.page.get_by_role("link", name=title, exact=True).locator("visible=true").first
    return timed_click(app, link)


def timed_choice(app, label, option):
    """Pick an option in a select box. A model's other names follow its title, after a wide gap."""
    box = app.page.get_by_role("combobox", name=label).locator("visible=true").last
    box.click()
    box.fill(option)
    named = re.compile(f"^{re.escape(option)}(\N{EM SPACE}|$)")
    return timed_click(app, app.page.get_by_role("option").filter(has_text=named).first)
