"""Page changes in a browser: `python -m tests.benchmarks.pages [ROWS ...]`.

A time runs from the click until the script has ended and all in the window is drawn. Each is the
median of several new visitors. 0 rows stands for the opening example.
"""

import sys
import time

import pandas as pd

from pages.ui.shell.pages import FIRST_PAGE, PAGES
from tests.benchmarks.classroom import growth_file
from tests.benchmarks.stopwatch import change_page, timed_visit
from tests.browser import harness

TITLES = [PAGES[name].title for name in sorted(PAGES, key=lambda name: name == FIRST_PAGE)]
VISITORS = 3
TARGET = 0.5


def start_up(browser):
    first = harness.Visitor(browser, "")
    start = time.perf_counter()
    with harness.Server() as server:
        first.page.goto(server.url)
        first.page.get_by_test_id("sse").wait_for()
        taken = time.perf_counter() - start
        first.close()
    return taken


def tour(visit, rows, seed):
    """Twice round the pages."""
    app = timed_visit(visit)
    if rows:
        app.upload("data.csv", growth_file("y", rows, seed))
    for turn in "first", "again":
        yield {"rows": rows, "visit": turn} | {title: change_page(app, title) for title in TITLES}
    app.close()


def main(sizes):
    with harness.chromium() as browser:
        starts = pd.Series(start_up(browser) for _ in range(VISITORS))
        print(f"From the command to the first squares: {starts.median():.2f} s")
        with harness.Server() as server, harness.visitors(browser, server) as visit:
            tours = (tour(visit, rows, seed) for seed in range(VISITORS) for rows in sizes)
            times = pd.DataFrame(turn for turns in tours for turn in turns)
    print(times.groupby(["rows", "visit"], sort=False).median().round(2).to_string())
    small = times.loc[times["rows"] <= 1000, TITLES].to_numpy()
    if small.size:
        print(
            f"Up to 1,000 rows: {(small <= TARGET).sum()} of {small.size} changes within "
            f"{TARGET} s; the slowest took {small.max():.2f} s"
        )


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [1000])
