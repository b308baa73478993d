"""The common actions on every page: `python -m tests.benchmarks.actions [ROWS ...]`.

One visitor works through the pages in turn, so each action is timed once, with nothing cached for
it. A time runs from the click or the key until the script has ended and all is drawn.
"""

import sys
import time

import numpy as np
import pandas as pd

from tests.benchmarks.stopwatch import (
    change_page,
    seconds,
    timed,
    timed_choice,
    timed_click,
    timed_visit,
)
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
    return app.page.get_by_text(text, exact=True).locator("visible=true").first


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


def add(app, title):
    return timed_choice(app.click("Add a model"), "Model", title)


def dialog(app, text):
    taken = click(app, text)
    app.page.keyboard.press("Escape")
    app.idle()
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
    "Squares": [(press, "Best fit"), (click, "Swap"), (click, "Undo")],
    "Compare": [
        (add, "Cubic"),
        (show, "Prediction band"),
        (click, "Side by side"),
        (dialog, "Why?"),
        (dialog, "Suggest"),
    ],
    "Diagnose": [
        (timed_choice, "Model", "Exponential with offset"),
        (click, "Residuals"),
        (click, "Statistics"),
        (click, "Predict"),
        (fill, "New time", "12"),
    ],
    "Steps": [
        (click, "By calculus"),
        (click, "By matrices"),
        (click, "By likelihood"),
        (nudge, "Turn the line"),
    ],
    "Simulate": [
        (timed_choice, "True curve", "A decay"),
        (click, "Many samples"),
        (click, "Overfitting"),
    ],
    "Report": [
        (fill, "Work out a result", "doubling = ln(2)/b"),
        (download, "Figure as PNG"),
        (download, "Download the report"),
        (click, "More files"),
        (download, "Points and residuals (CSV)"),
    ],
    "Data": [
        (fill, "size, row 2", "20"),
        (tick, "Leave out row 3"),
        (click, "Compute"),
        (submit, "Column formula", "size/dose", "Add column"),
        (click, "Groups"),
        (timed_choice, "Split by", "run"),
    ],
}


def walk(app, rows):
    """Each action's page and name, with its seconds."""
    yield ("Squares", "upload"), seconds(app.upload("lab.csv", lab_file(rows)))
    for page, actions in ACTIONS.items():
        if page != "Squares":
            yield (page, "open"), change_page(app, page)
        for act, *words in actions:
            print(page, *words, file=sys.stderr)
            yield (page, ": ".join(words[:2])), act(app, *words)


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
    main([int(rows) for rows in sys.argv[1:]] or [1000])
