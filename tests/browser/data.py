"""A visitor's hands and eyes on the Data page."""

import numpy as np
from playwright.sync_api import expect

from fitcore.text.rounding import format_number

PLOT = ".js-plotly-plot"


def cell(app, column, row):
    """A cell's text box. `row` counts from 1, and None is the empty row at the end."""
    place = "new row" if row is None else f"row {row}"
    return app.main.get_by_label(f"{column}, {place}", exact=True)


def heading(app, number):
    return app.main.get_by_label(f"Name of column {number}", exact=True)


def saved(app):
    expect(app.main.locator("[data-saving]")).to_have_attribute("data-saving", "false")
    return app.idle()


def type_from(app, box, keys):
    """Click a cell and type without a pause. A tab or a line end presses Tab or Enter."""
    box.click()
    for key in keys:
        app.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
    return saved(app)


def column_texts(app, index):
    boxes = app.main.locator(f'tbody tr:not(.blank) [data-column="{index}"]')
    return boxes.evaluate_all("boxes => boxes.map((box) => box.value)")


def expect_line(app, x, y, degree=1):
    """The page shows the sum of squares that NumPy finds for a line, or for a quadratic."""
    sse, title = np.polyfit(x, y, degree, full=True)[1][0], {1: "Line", 2: "Quadratic"}[degree]
    facts = f"{title} · {len(x):,} points · Sum of squares {format_number(sse)} "
    expect(app.main.locator(".st-key-data-fit")).to_contain_text(facts)


def expect_hollow(app, count):
    hollow = """([plot, count]) => {
      const traces = document.querySelector(plot)?._fullData;
      const open = traces?.find((trace) => trace.marker?.symbol === "circle-open");
      return traces && (open?.y.length ?? 0) === count;
    }"""
    app.page.wait_for_function(hollow, arg=[PLOT, count])


def on_plot(app, x, y):
    """The place in the window of a point on the plot."""
    find = """(plot, [x, y]) => {
      const { xaxis, yaxis } = plot._fullLayout;
      const box = plot.getBoundingClientRect();
      return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
    }"""
    return app.page.locator(PLOT).evaluate(find, [x, y])


def click_point(app, x, y):
    app.page.mouse.move(*on_plot(app, x, y))
    expect(app.main.locator(".hovertext")).to_be_visible()
    app.page.mouse.down()
    app.page.mouse.up()


def drag_box(app, corner, opposite):
    start, end = on_plot(app, *corner), on_plot(app, *opposite)
    app.page.mouse.move(*start)
    app.page.mouse.down()
    app.page.mouse.move(*end, steps=4)
    app.page.mouse.up()
