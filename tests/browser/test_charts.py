"""The charts' mount: crowds of dots, zooming, selecting, touch and saving."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.data import PLOT, click_point, drag_box, on_plot

COUNT, OUTLIER = 300, (15.1, 60)
X = np.arange(1, COUNT + 1) / 10
Y = np.where(OUTLIER[0] == X, OUTLIER[1], (2 * X + 5 + 3 * np.sin(100 * X**2)).round(3))
# Where the dots of the first crowd are in the window, and where Plotly's axes put its points.
PLACES = """plot => {
  const { xaxis, yaxis } = plot._fullLayout;
  const box = plot.getBoundingClientRect();
  const { x, y } = plot._fullData.find((trace) => trace.meta === "cloud");
  const drawn = [...plot.querySelector(".cloud").children].flatMap((path) =>
    [...path.getAttribute("d").matchAll(/M(\\S+) (\\S+?)h/g)].map(([, x, y]) =>
      new DOMPoint(+x, +y).matrixTransform(path.getScreenCTM())));
  const wanted = Array.from(y, (y, i) =>
    [box.x + xaxis._offset + xaxis.d2p(x[i]), box.y + yaxis._offset + yaxis.d2p(y)]);
  return [drawn.map(({ x, y }) => [x, y]), wanted];
}"""


def crowd(x=X):
    return pd.DataFrame({"x": x, "y": Y, "error": 2}).to_csv(index=False)


def plot(app):
    return app.main.locator(PLOT).first


def ranges(app):
    find = "({ _fullLayout: { xaxis, yaxis } }) => [...xaxis.range, ...yaxis.range]"
    return plot(app.idle()).evaluate(find)


def assert_dots_in_place(app):
    drawn, wanted = map(np.array, plot(app.idle()).evaluate(PLACES))
    assert len(drawn) == len(wanted) > 100
    assert np.linalg.norm(drawn[:, None] - wanted, axis=2).min(axis=0).max() < 0.2


def tool(app, title):
    plot(app).hover()
    plot(app).locator(f'[data-title="{title}"]').click()


def expect_selected(app, text):
    expect(app.main.locator(".st-key-data-selection")).to_contain_text(text)
    app.idle().page.wait_for_timeout(300)  # Or the next press would be a double-click.


def test_a_crowd_follows_the_axes_through_zoom_pan_and_resize(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    assert_dots_in_place(app)
    expect(plot(app).locator(".point")).to_have_count(0)
    drag_box(app, (10, 62), (20, 10))
    assert ranges(app) == pytest.approx([10, 20, 10, 62], abs=0.5)
    assert_dots_in_place(app)
    tool(app, "Pan")
    drag_box(app, (15, 40), (17, 40))
    assert ranges(app)[:2] == pytest.approx([8, 18], abs=0.5)
    assert_dots_in_place(app)
    app.page.set_viewport_size({"width": 1100, "height": 768})
    assert_dots_in_place(app)


def test_a_crowd_on_log_axes_and_dates_with_error_bars(visit):
    app = visit("/compare").upload("crowd.csv", crowd()).click("Uncertainty and more")
    app.choose("Uncertainty of y", "A column of uncertainties")
    app.choose("Uncertainty column", "error")
    assert plot(app).locator(".cloud path").first.get_attribute("d").count("V") == COUNT
    app.click("Show").click("Log x axis").click("Log y axis").page.keyboard.press("Escape")
    assert_dots_in_place(app)
    app.upload("days.csv", crowd(pd.date_range("2024-01-01", periods=COUNT)))
    expect(plot(app).locator(".x2tick, .xtick").first).to_contain_text("2024")
    assert_dots_in_place(app)


def test_a_reset_goes_to_the_axes_of_the_present_data(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    whole = ranges(app)
    for reset in (
        lambda: tool(app, "Reset axes"),
        lambda: app.page.mouse.dblclick(*on_plot(app, 11, 55)),
    ):
        drag_box(app, (10, 62), (20, 10))
        assert ranges(app) != whole
        app.page.wait_for_timeout(300)
        reset()
        assert ranges(app) == whole
        assert_dots_in_place(app)
        app.page.wait_for_timeout(300)


def test_selecting_keeps_the_zoom_and_leaves_no_box(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    drag_box(app, (10, 62), (20, 10))
    zoomed = ranges(app)
    expect_selected(app, "Click points")
    for text in "Leave out 1 point", "Click points":
        click_point(app, *OUTLIER)
        expect_selected(app, text)
    app.click("Drag a box")
    full, empty = ((12.05, 45), (16.05, 15)), ((11, 58), (13, 50))
    for box in full, full, empty, empty, full:
        drag_box(app, *box)
        expect_selected(app, "Leave out 39 points" if box == full else "Drag round points")
        expect(plot(app).locator(".selectionlayer path, .select-outline")).to_have_count(0)
        assert not plot(app).evaluate("plot => plot._fullData.some((t) => t.selectedpoints)")
    assert ranges(app) == zoomed

    app.click("Leave out 39 points").goto("Compare")
    expect(plot(app).locator(".scatterlayer .point")).to_have_count(39)
    plot(app).locator(".legendtoggle").first.click()
    expect(plot(app).locator(".scatterlayer .point")).to_have_count(0)
    assert_dots_in_place(app)


def test_a_point_in_a_crowd_can_be_examined_on_diagnose(visit):
    app = visit("/diagnose").upload("crowd.csv", crowd())
    plot(app).scroll_into_view_if_needed()
    fitted = np.polyval(np.polyfit(X, Y, 1), OUTLIER[0])
    app.page.mouse.move(*plot(app.idle()).evaluate(PLACES)[1][150])
    expect(app.main.locator(".hovertext")).to_contain_text(f"Row 151{fitted:.5g}")
    app.page.mouse.down()
    app.page.mouse.up()
    expect(app.main.get_by_role("button", name="Leave out row 151")).to_be_visible()


def test_a_saved_picture_holds_every_point(visit):
    app = visit("/data").upload("crowd.csv", crowd())
    app.page.evaluate("""() => {
      const save = Plotly.downloadImage;
      Plotly.downloadImage = (figure, options) => {
        window.saved = Plotly.toImage(figure, { ...options, format: "svg", imageDataOnly: true });
        return save(figure, options);
      };
    }""")
    with app.page.expect_download() as waiting:
        tool(app, "Save as a picture")
    assert waiting.value.path().read_bytes().startswith(b"\x89PNG")
    assert app.page.evaluate("window.saved").count('<path class="point') == COUNT


def test_a_finger_taps_points_and_scrolls_the_page(visit):
    app = visit("/data", phone=True)
    plot(app).scroll_into_view_if_needed()
    for point, count in ((9.1, 10.5), "1 point"), ((2.5, 1.98), "2"), ((9.1, 10.5), "1 point"):
        app.idle().page.touchscreen.tap(*on_plot(app, *point))
        expect_selected(app, f"Leave out {count}")

    whole, scrolled = ranges(app), app.main.evaluate("main => main.scrollTop")
    x, y = on_plot(app, 4, 9)
    touch = app.context.new_cdp_session(app.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
        points = [{"x": x, "y": y + 10 * step}] * (kind != "touchEnd")
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert ranges(app) == whole
    assert app.main.evaluate("main => main.scrollTop") < scrolled
    expect_selected(app, "Leave out 1 point")


def test_on_a_phone_a_tap_brings_the_toolbar(visit):
    app = visit("/data", phone=True)
    plot(app).scroll_into_view_if_needed()
    zoom = app.main.get_by_role("button", name="Zoom", exact=True)
    expect(zoom).to_be_hidden()
    app.idle().page.touchscreen.tap(*on_plot(app, 4, 9))
    zoom.tap()
    assert plot(app).evaluate("plot => plot.layout.dragmode") == "zoom"


@pytest.mark.parametrize("page", ["/data", "/compare", "/diagnose"])
def test_long_axis_titles_stay_on_the_chart_with_their_units(visit, page):
    name = "经过校正之后的生成物在溶液当中的<摩尔>浓度测量值以及其他"
    app = visit(page, phone=True)
    app.upload("long.csv", crowd().replace("x,y", f"{name} (s),{name} (mM)"))
    expect(plot(app).locator(".xtitle")).to_contain_text("…")
    expect(plot(app).locator(".xtitle")).to_contain_text("(mM)" if page == "/diagnose" else "(s)")
    chart = plot(app).bounding_box()
    for title in ".xtitle", ".ytitle":
        box = plot(app).locator(title).bounding_box()
        for start, size in ("x", "width"), ("y", "height"):
            assert chart[start] <= box[start] <= chart[start] + chart[size] - box[size]


def test_charts_below_the_window_are_drawn_without_scrolling(visit):
    app = visit("/diagnose", phone=True)
    expect(app.main.locator(PLOT)).to_have_count(4)
    expect(app.main.locator(PLOT).last).not_to_be_in_viewport()


def test_usual_labels_fit_the_margins_so_that_a_chart_is_drawn_once(visit):
    widened = """plots => plots.flatMap(({ layout, _fullLayout }) =>
      [..."lrtb"].filter((side) => _fullLayout._size[side] !== layout.margin[side]))"""
    app = visit("/")
    for title in "Compare", "Diagnose", "Simulate", "Data", "Report":
        expect(plot(app.goto(title))).to_be_visible()
        assert app.main.locator(PLOT).evaluate_all(widened) == [], title


def test_ticks_that_differ_in_their_last_digits_are_written_exactly(visit):
    app = visit("/compare").paste("".join(f"{x},{10**15 + 7 * x}\n" for x in range(6)))
    ticks = plot(app).locator(".ytick").all_text_contents()
    assert ticks == [str(10**15 + rest) for rest in range(0, 36, 5)]


def test_a_log_axis_of_everyday_numbers_is_labelled_in_full(visit):
    app = visit("/compare").paste("(1, 9) (2, 30) (3, 70) (4, 220)").click("Show")
    ticks = plot(app.click("Log y axis")).locator(".ytick")
    expect(ticks).to_have_text(["10", "20", "50", "100", "200"])
