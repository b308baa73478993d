"""The Compare page in a browser: `python -m tests.benchmarks.compare`.

A time runs from the click, or from the upload's end, until the script has ended and the chart is
drawn. Two sizes may be given in the place of 1,000 and 1,000,000 rows.
"""

import statistics
import sys

from tests.benchmarks.classroom import growth_file
from tests.benchmarks.stopwatch import seconds, timed_choice, timed_click, timed_visit
from tests.browser import harness
from tests.browser.comparing import ranking, row

ADDED = ("Cubic", "Reciprocal", "Exponential with offset")
VISITORS = 3


def add(app, title):
    taken = timed_choice(app.click("Add a model"), "Model", title)
    assert row(app, title).count() == 1
    return taken


def main(few=1000, many=1_000_000):
    with harness.running() as visit:
        times = []
        for seed in range(VISITORS):
            app = timed_visit(visit, "/compare").upload("data.csv", growth_file("y", few, seed))
            times += [add(app, title) for title in ADDED]
        print(
            f"Adding a model, {few:,} points: {statistics.median(times):.2f} s "
            f"(median of {len(times)}; slowest {max(times):.2f} s)"
        )
        taken = timed_click(app, app.main.get_by_role("button", name="Suggest"))
        assert app.page.locator(".st-key-gallery img").count()
        print(f"Suggest, {few:,} points: {taken:.2f} s")

        app.page.keyboard.press("Escape")
        app.idle().upload("large.csv", growth_file("y", many, 1))
        assert ranking(app).count() == 6
        print(f"Six models, from the end of a {many:,}-row upload: {seconds(app):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
