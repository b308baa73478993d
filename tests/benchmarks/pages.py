"""Every page in a browser, at every size: `python -m tests.benchmarks.pages [ROWS ...]`.

A time runs from the click, or the upload's end, until the script has ended and all is drawn.
"""

import sys
import time

from pages.ui.shell import PAGES
from tests.benchmarks.classroom import growth_file
from tests.benchmarks.stopwatch import change_page, seconds, timed_visit
from tests.browser import harness


def main(sizes):
    titles = [page.title() for page in (*PAGES[1:], PAGES[0])]
    with harness.chromium() as browser:
        first = harness.Visitor(browser, "")
        first.context.unroute_all()
        start = time.perf_counter()
        with harness.Server() as server, harness.visitors(browser, server) as visit:
            first.url = server.url
            first.page.goto(server.url)
            first.page.get_by_test_id("sse").wait_for()
            print(f"From the command to the first squares: {time.perf_counter() - start:.2f} s")
            first.close()
            print(f"{'Seconds':22}", *(f"{title:>9}" for title in ("Upload", *titles)))
            for rows in sizes:
                app = timed_visit(visit)
                upload = f"{seconds(app.upload('data.csv', growth_file('y', rows, 0))):9.2f}"
                for label, cell in ("first", upload), ("again", " " * 9):
                    changes = [f"{change_page(app, title):9.2f}" for title in titles]
                    print(f"{rows:>9,} rows, {label} ", cell, *changes)
                app.close()


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [10, 1000, 100_000, 1_000_000])
