"""The Compare page in a browser, against its targets: `python -m tests.benchmarks.compare`.

A time runs from the click, or from the upload's end, until the script has ended and the chart is
drawn. Two sizes may be given in the place of 1,000 and 1,000,000 rows.
"""

import statistics
import sys

from tests.benchmarks.classroom import growth_file
from tests.benchmarks.stopwatch import seconds, timed_click, timed_visit
from tests.browser import harness
from tests.browser.comparing import pick_the_six, ranking

ADDED = ("quadratic", "cubic", "reciprocal", "exponential with offset", "power", "logistic")
VISITORS = 5


def report(what, taken, target=None):
    against = f"  target {target:g} s, ratio {taken / target:.2f}" if target else ""
    print(f"{what:58}{taken:6.2f} s{against}")


def opened(visit, rows, seed=0):
    return timed_visit(visit, "/compare").upload("data.csv", growth_file("y", rows, seed))


def add(app, name):
    box = app.main.get_by_test_id("stMultiSelect").locator("input")
    box.click()
    box.fill(name)
    taken = timed_click(app, app.page.get_by_role("option", name=name, exact=True))
    assert ranking(app).get_by_text(name, exact=True).count()
    return taken


def main(few=1000, many=1_000_000):
    with harness.running() as visit:
        times = []
        for seed in range(VISITORS):
            app = opened(visit, few, seed)
            times += [add(app, name) for name in ADDED]
            app.close()
        adding = f"Adding a model, {few:,} points"
        report(f"{adding}: median of {len(times)}", statistics.median(times), 0.3)
        report(f"{adding}: 9 in 10 within", statistics.quantiles(times, n=10)[-1], 0.3)
        report(f"{adding}: slowest", max(times), 0.3)

        app = opened(visit, few)
        report(f"The whole catalogue, {few:,} points", seconds(app.click("Try every model")), 3)
        pick_the_six(app.click("Close")).upload("large.csv", growth_file("y", many, 1))
        app.main.get_by_text(f"of {many:,} points drawn").wait_for()
        assert ranking(app).count() == 6
        report(f"Six models, from the end of a {many:,}-row upload", seconds(app), 5)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
