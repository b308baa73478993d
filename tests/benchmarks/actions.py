"""Every kind of action, at every size: `python -m tests.benchmarks.actions [ROWS ...]`.

One visitor works through the pages in turn, so each action is timed once, with nothing cached for
it. A time runs from the click or the key until the script has ended and all is drawn.
"""

import sys
import time

import numpy as np
import pandas as pd

from tests.benchmarks.stopwatch import change_page, seconds, timed, timed_click, timed_visit
from tests.browser import harness

FIRST_FRAME = """board => addEventListener("click", () => {
  new MutationObserver((_, watching) => {
    watching.disconnect();
    setTimeout(() => { window.drawn = window.ended = performance.now(); });
  }).observe(board, { subtree: true, attributes: true });
}, { once: true, capture: true })"""


def lab_file(rows):
    noise = np.random.default_rng(rows)
    x, dose = noise.uniform(1, 10, (2, rows))
    y = 3 * np.exp(0.25 * x) + noise.normal(0, 1, rows) + 5
    table = pd.DataFrame({"time": x, "size": y, "dose": dose, "run": np.arange(rows) % 2})
    return table.round(4).to_csv(index=False)


def _text(app, text):
    return app.page.get_by_text(text, exact=True).locator("visible=true").last


def click(app, text):
    return timed_click(app, _text(app, text))


def press(app, text):
    """On the board, which draws at once and tells the server later."""
    app.page.get_by_test_id("board").evaluate(FIRST_FRAME)
    click(app, text)
    return app.page.evaluate("window.drawn - window.began") / 1000


def show(app, text):
    """A switch in Compare's Show menu."""
    taken = click(app.click("Show"), text)
    app.page.keyboard.press("Escape")
    return taken


def choose(app, label, option):
    box = app.page.get_by_role("combobox", name=label).locator("visible=true").last
    box.click()
    box.fill(option)
    taken = timed_click(app, app.page.get_by_role("option", name=option, exact=True))
    app.page.keyboard.press("Escape")
    return taken


def fill(app, label, text):
    app.page.get_by_label(label, exact=True).and_(app.page.locator("input")).first.fill(text)
    return timed(app, lambda: app.page.keyboard.press("Enter"))


def submit(app, label, text, button):
    """Type in a form, and press its button."""
    app.page.get_by_label(label, exact=True).and_(app.page.locator("input")).first.fill(text)
    return timed_click(app, app.main.get_by_role("button", name=button, exact=True).first)


def nudge(app, label):
    app.main.get_by_role("slider", name=label).focus()
    return timed(app, lambda: app.page.keyboard.press("ArrowLeft"))


def tick(app, label):
    return timed_click(app, app.main.get_by_label(label, exact=True))


def download(app, text):
    """Until the file begins to arrive, by the clock outside the browser."""
    _text(app, text).hover()
    with app.page.expect_download():
        start = time.perf_counter()
        app.page.mouse.down()
        app.page.mouse.up()
    taken = time.perf_counter() - start
    app.idle()
    return taken


ACTIONS = {
    "Squares": [
        (press, "Lesson tools"),
        (press, "Best fit"),
        (press, "Landscape"),
        (press, "Why squares?"),
        (click, "Any model"),
        (choose, "Model", "exponential"),
        (click, "Swap"),
        (click, "Undo"),
    ],
    "Compare": [
        (choose, "Models", "cubic"),
        (fill, "Add a formula", "a*exp(x/tau) + c"),
        (choose, "Rank by", "Ranked by: Left-out error"),
        (choose, "Chosen model", "Chosen: cubic"),
        (show, "Prediction band"),
        (show, "Log y axis"),
        (show, "Extend past the data"),
        (click, "All scores"),
        (click, "Panels"),
        (click, "Overlaid"),
        (click, "Fitting error against left-out error"),
        (click, "F tests for nested models"),
        (click, "Starts, bounds and fixed values"),
        (submit, "Lowest of a", "0.05", "Apply"),
        (click, "Try every model"),
    ],
    "Diagnose": [
        (choose, "Model", "exponential with offset"),
        (click, "Statistics"),
        (click, "Everything as text"),
        (click, "Predict"),
        (fill, "New time", "12"),
        (fill, "Measured size", "31.7"),
        (click, "Leave out"),
    ],
    "Steps": [
        (click, "By calculus"),
        (click, "By matrices"),
        (nudge, "Show step"),
        (click, "By likelihood"),
        (nudge, "Turn the line"),
    ],
    "Simulate": [
        (click, "New sample"),
        (choose, "True curve", "A decay"),
        (click, "Many samples"),
        (click, "Overfitting"),
        (nudge, "Degree of the polynomial"),
    ],
    "Data": [
        (fill, "size, row 2", "20"),
        (tick, "Leave out row 3"),
        (click, "Range of x"),
        (submit, "From", "9.5", "Leave out this range"),
        (click, "Columns"),
        (submit, "New column", "note", "Add column"),
        (click, "Compute"),
        (submit, "Column formula", "size/dose", "Add column"),
    ],
    "Report": [
        (fill, "Work out a result", "doubling = ln(2)/b"),
        (click, "Edit the figure"),
        (fill, "x label", "Time (s)"),
        (download, "Figure as PNG"),
        (download, "Download the report"),
        (click, "Tables, equation and script"),
        (download, "Points and residuals (CSV)"),
        (download, "Python script"),
        (click, "Groups"),
        (choose, "Split by", "run"),
        (click, "Share and save"),
        (download, "Save"),
    ],
}


def walk(app, rows):
    """Each action's page and name, with its seconds."""
    yield ("Squares", "upload"), seconds(app.upload("lab.csv", lab_file(rows)))
    for page, actions in ACTIONS.items():
        if page != "Squares":
            yield (page, "open"), change_page(app, page)
        for act, *words in actions:
            yield (page, f"{act.__name__} {': '.join(words[:2])}"), act(app, *words)


def main(sizes):
    columns = {}
    with harness.running() as visit:
        for rows in sizes:
            app = timed_visit(visit)
            columns[f"{rows:,}"] = dict(walk(app, rows))
            app.close()
    table = pd.DataFrame(columns)
    print(table.to_string(float_format="{:.2f}".format), end="\n\n")
    print(table.agg(["median", "max"]).round(2))


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [10, 1000, 100_000, 1_000_000])
