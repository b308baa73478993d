"""The chart's script on figures from the builder, in a bare page with no server."""

import struct
from importlib import resources
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from fitcore.figures import Display, overlay, panels
from pages.ui.components.charts import as_json
from tests.browser.harness import PROJECTOR, ROOT
from tests.fitcore.figures.drawn import dataset, layers_of

DATA = dataset([1, 2, 3, 5, 6, 8, 9], [2, 4, 6, 5, 5.5, 7, 10])
MODELS = ("line", "quadratic", "cubic", "exponential")
FULL = Display(residuals=True, squares=True)
PAGE = '<body style="margin: 0; --st-background-color: #fff; --st-font: Arial"><div></div>'
MOUNT = """async (data) => {
  const chart = await import("/chart/main.js");
  chart.default({ data, parentElement: document.querySelector("div") });
}"""
BOXES = """all => all.map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return [left, top, right, bottom];
})"""


@pytest.fixture
def show(browser):
    page, errors = browser.new_page(viewport=PROJECTOR), []
    page.on("pageerror", lambda error: errors.append(error))

    def serve(route):
        path = urlsplit(route.request.url).path[1:]
        if not path:
            route.fulfill(body=PAGE, content_type="text/html")
        elif path == "plotly.js":
            route.fulfill(path=resources.files("plotly") / "package_data/plotly.min.js")
        else:
            route.fulfill(path=ROOT / "pages/static" / path)

    def mount(figure, width=1366, reserve=None):
        page.set_viewport_size(PROJECTOR | {"width": width})
        page.goto("http://127.0.0.1/")
        page.evaluate(
            MOUNT, {"figure": as_json(figure), "library": "/plotly.js", "reserve": reserve}
        )
        page.wait_for_selector(".js-plotly-plot:not([aria-busy])")
        return page

    page.route("**/*", serve)
    yield mount
    page.close()
    assert not errors


def boxes(page, selector):
    return np.array(page.locator(selector).evaluate_all(BOXES))


def trace(figure, name, slot):
    """The selector for a trace's element."""
    (index,) = (
        index
        for index, own in enumerate(figure.traces)
        if own.get("name") == name and own.get("meta", {}).get("model") == slot
    )
    return f".tracen{index}"


def overlap(one, other):
    return (one[:2] < other[2:]).all() and (other[:2] < one[2:]).all()


def test_pointing_at_a_model_lights_its_curve_squares_and_residuals_and_no_others(show):
    figure = overlay([DATA], layers_of(DATA, *MODELS), Display(residuals=True))
    page = show(figure)
    parts = [(name, slot) for slot in (0, 2) for name in (MODELS[slot], "Squares", "Residuals")]
    point = """([slot, selectors]) => {
      dispatchEvent(new CustomEvent("fit-explorer:point", { detail: slot }));
      return selectors.map((each) => +getComputedStyle(document.querySelector(each)).opacity);
    }"""
    selectors = [trace(figure, *part) for part in parts]
    assert page.evaluate(point, [2, selectors]) == [0.18, 0, 0, 1, 1, 1]
    assert page.evaluate(point, [0, selectors]) == [1, 1, 1, 0.18, 0, 0]
    assert page.evaluate(point, [None, selectors]) == [1, 0, 1, 1, 0, 0]


def assert_squares_stand_on_the_points(page, figure):
    points = boxes(page, f".tracen{[t.get('name') for t in figure.traces].index('Points')} .point")
    centres = (points[:, :2] + points[:, 2:]) / 2
    squares = boxes(page, f"{trace(figure, 'Squares', 0)} .point")
    residuals = DATA.y - np.polyval(np.polyfit(DATA.x, DATA.y, 1), DATA.x)
    per_unit = (centres[0, 1] - centres[1, 1]) / (DATA.y[1] - DATA.y[0])
    assert squares[:, 2:] - squares[:, :2] == pytest.approx(
        np.outer(np.abs(residuals), [per_unit] * 2), abs=1
    )
    # The line rises, so a square hangs left of a point above it, and stands right of one below.
    corners = np.where(residuals[:, None] > 0, squares[:, [2, 1]], squares[:, [0, 3]])
    assert corners == pytest.approx(centres, abs=1)


@pytest.mark.parametrize(("width", "columns"), [(1366, 4), (1000, 2), (390, 1)])
def test_panels_fill_any_width_and_their_squares_stay_square(show, width, columns):
    figure = panels([DATA], layers_of(DATA, *MODELS), FULL)
    page = show(figure, width, reserve=100)
    plots = boxes(page, ".nsewdrag")
    assert (len(plots), len(set(plots[:, 0].round()))) == (8, columns)
    assert plots[:, 2].max() > width - 30
    assert_squares_stand_on_the_points(page, figure)


def test_squares_follow_a_zoom_and_the_chart_grows_to_the_window(show):
    figure = overlay([DATA], layers_of(DATA, "line"), FULL)
    page = show(figure, reserve=168)
    assert page.get_by_test_id("chart").bounding_box()["height"] == 600
    page.get_by_test_id("chart").evaluate(
        "plot => Plotly.relayout(plot, {'yaxis.range': [-9, 20]})"
    )
    assert_squares_stand_on_the_points(page, figure)


def test_the_whole_grid_is_saved_as_one_picture(show):
    page = show(panels([DATA], layers_of(DATA, *MODELS), FULL), 1000)
    size = page.get_by_test_id("chart").bounding_box()
    page.get_by_test_id("chart").hover()
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Save as a picture").click()
    png = waiting.value.path().read_bytes()
    assert struct.unpack_from(">II", png, 16) == (2 * size["width"], 2 * size["height"])


@pytest.mark.parametrize("width", [900, 390])
def test_neither_the_toolbar_nor_a_label_covers_any_words(show, width):
    page = show(overlay([DATA], layers_of(DATA, *MODELS), FULL), width)
    page.get_by_test_id("chart").hover()
    labels, tools = boxes(page, ".annotation-text"), boxes(page, ".modebar-btn")
    others = boxes(page, ".xtitle, .ytitle, .y2title, .xtick text, .ytick text, .y2tick text")
    assert (len(labels), len(tools)) == (4, 4)
    assert labels[:, 2].max() <= width
    for number, label in enumerate(labels):
        assert not any(overlap(label, other) for other in [*labels[:number], *others])
    covered = [*labels, *others, *boxes(page, ".nsewdrag")]
    assert not any(overlap(tool, other) for tool in tools for other in covered)


@pytest.mark.parametrize(
    ("y", "log", "ticks"),
    [
        (10**15 + 7 * np.arange(6), False, [str(10**15 + rest) for rest in range(0, 36, 5)]),
        ([9, 30, 70, 220], True, ["10", "20", "50", "100", "200"]),
        ([1e-6, 2e-6, 3e-6, 8e-6], False, [f"{digit}×10−6" for digit in range(1, 9)]),
        ([1e-9, 1e-8, 1e-7, 1e-6], True, [f"10−{power}" for power in (9, 8, 7, 6)]),
    ],
)
def test_ticks_read_well(show, y, log, ticks):
    page = show(overlay([dataset(range(len(y)), y)], display=Display(log_y=log)))
    found = page.locator(".ytick").all_text_contents()
    assert [tick.replace("\u200b", "") for tick in found] == ticks


def test_error_bars_on_dates_span_their_days(show):
    data = dataset([0, 10], [1, 2], sigma_x=np.ones(2), origin=pd.Timestamp("2024-01-01"))
    page = show(overlay([data]))
    expect(page.locator(".xtick").first).to_contain_text("202")
    first, second = boxes(page, ".xerror")
    assert first[2] - first[0] == pytest.approx((second[0] - first[0]) / 5, abs=2)
