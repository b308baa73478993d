"""What the board shows, and keeps in sight, with awkward data and little room."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from fitcore.figures import colour
from pages.ui.workspace.examples import example_workspace
from pages.ui.workspace.record import ModelSpec
from tests.browser.harness import ROOT
from tests.browser.squares import TEN_X, TEN_Y, Board, csv

LONG_NAME = "实验开始以后经过的时间长度非常长的列名称"


def rgb(slot):
    return f"rgb{tuple(bytes.fromhex(colour(slot)[1:]))}"


def test_an_endless_total_has_an_endless_extra(visit):
    board = Board(visit("/")).open("Why squares?", "Horizontal squares", "Best fit")
    assert board.total == board.number("extra") == np.inf


def test_the_best_fit_has_its_models_colour(visit):
    app = visit("/?example=ten-points")
    board = Board(app).open("Any model")
    board.pick("quadratic")
    expect(board.slider("c")).to_be_visible()
    best = board.settle().press("Best fit").area.locator(".named.best")
    expect(best).not_to_have_css("stroke", rgb(0))
    model = example_workspace("ten-points").placed(ModelSpec("quadratic"))
    expect(best).to_have_css("stroke", rgb(model.slot))


def test_the_marker_takes_whole_dates_in_a_box_that_shows_them(visit):
    days = np.datetime64("2024-03-01") + 2 * np.arange(10)
    board = Board(visit("/").upload("a.csv", csv(**{LONG_NAME: days, "y": TEN_Y}))).open("Predict")
    box = board.root.get_by_label("Predict at x")
    expect(box).to_have_attribute("type", "date")
    assert box.bounding_box()["width"] > 120
    before = np.datetime64(box.input_value())
    board.slider("Prediction marker").press("Shift+ArrowRight")
    expect(box).to_have_value(str(before + 1))


def test_the_latest_card_stays_in_sight_when_the_best_fit_takes_its_room(visit):
    board = Board(visit("/")).open("Descent", "Guesses", "Predict", "Best fit")
    expect(board["best-prediction"]).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_descent_beside_the_line_that_it_moves(visit):
    board = Board(visit("/", phone=True)).open("Descent")
    top, play = board.area.bounding_box(), board.root.get_by_text("Play").bounding_box()
    assert play["y"] + play["height"] - top["y"] < board.page.viewport_size["height"] - 60


def test_no_point_covers_the_name_of_the_best_fit(visit):
    board = Board(visit("/")).open("Why squares?", "Horizontal squares", "Best fit")
    name = board.area.locator("text.best").bounding_box()
    for x, y in board.points():
        assert not (0 < x - name["x"] < name["width"] and 0 < y - name["y"] < name["height"])


@pytest.mark.parametrize("phone", [False, True], ids=["projector", "phone"])
def test_the_marker_never_covers_the_name_of_the_best_fit(visit, phone):
    board = Board(visit("/", phone=phone)).open("Predict", "Snap to best")
    covering = """(area) => {
      const name = area.querySelector("text.best");
      const letters = [...name.textContent].map((_, i) => {
        const { x, y, width, height } = name.getExtentOfChar(i);
        return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(name.getScreenCTM());
      });
      return [".marker", ".flag"].filter((part) => {
        const { left, top, right, bottom } = area.querySelector(part).getBoundingClientRect();
        return letters.some(({ x, y }) => Math.max(left - x, top - y, x - right, y - bottom) < 3);
      });
    }"""
    for x in np.arange(0, 10.1, 0.5):
        board.root.get_by_label("Predict at x").fill(str(x))
        assert board.drawn().area.evaluate(covering) == [], x


def test_a_negative_value_is_bracketed_under_a_power(visit):
    write = """async () => {
      const { equation } = await import("/assets/board/model/words.js");
      return equation({ pieces: ["y = ", 0, "²*x + ", 0, "^x"] }, [-3]);
    }"""
    assert visit("/").page.evaluate(write) == "y = (−3)²·x + (−3)^x"


def test_squares_that_a_projector_fills_are_outlines_on_a_phone(visit):
    x = np.arange(144)
    table = csv(x=x, y=x + 9 * np.sin(x))
    for phone, filled in (False, 144), (True, 0):
        app = visit("/", phone=phone)
        app.open_sidebar()
        expect(Board(app.upload("a.csv", table)).squares).to_have_count(filled)


def test_an_exact_fit_has_readable_digits_and_no_extra(visit):
    app = visit("/")
    board = Board(app).open("Any model")
    board.pick("polynomial 9")
    expect(board.slider("c9")).to_be_attached()
    board.settle().press("Snap to best")
    assert board.total == board.number("extra") == 0
    for text in board["equation"].inner_text(), board["best-equation"].inner_text():
        assert max(len(n.replace(".", "").lstrip("0")) for n in re.findall(r"[0-9.]+", text)) <= 11
    values = [board.value(f"c{power}") for power in range(10)]
    assert np.polyval(values[::-1], TEN_X) == pytest.approx(TEN_Y, abs=1e-3 * np.ptp(TEN_Y))
    assert board["equation"].evaluate("e => e.scrollHeight <= e.parentElement.clientHeight")

    board.press("Any model")
    app.paste("(0, 0) (3, 1)")
    expect(board.settle().press("Snap to best")["equation"]).to_have_text("y = 0.333333x")
    assert board.total == 0


def test_a_phone_shows_the_sum_with_the_plot_and_the_landscape(visit):
    board = Board(visit("/", phone=True)).open("Landscape")
    board.app.main.evaluate("main => main.scrollTo(0, 0)")
    for part in board.area, board["sse"], board["contour-dot"], board.slider("Slope"):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_pins_are_told_apart_and_in_sight_on_a_small_projector(visit):
    app = visit("/")
    app.page.set_viewport_size({"width": 1024, "height": 768})
    board = Board(app).open("Guesses")
    for slope, intercept in (0.2, 4), (0.5, 3), (1.5, -2), (1.1, 1):
        board.pin("", slope, intercept)
    board.root.get_by_role("button", name="Unpin Guess 1").click()
    board.pin("", -0.3, 7).press("Best fit", "Present")
    expect(board.area.locator("text.pin")).to_have_text([f"Guess {n}" for n in (2, 3, 4, 5)])
    for row in board["pins"].get_by_role("listitem").all():
        expect(row).to_be_in_viewport(ratio=0.99)
    strokes = "all => all.map(path => getComputedStyle(path).stroke)"
    assert len(set(board.area.locator("path.pin").evaluate_all(strokes))) == 4
    own_lines = """area => [...area.querySelectorAll("text.pin")].map((name) => {
      const { e, f } = name.transform.baseVal.consolidate().matrix;
      const paths = [...area.querySelectorAll("path.pin")];
      return paths.flatMap((path, i) => (path.isPointInStroke(new DOMPoint(e, f)) ? [i] : []));
    })"""
    assert board.area.evaluate(own_lines) == [[0], [1], [2], [3]]


def test_no_colour_needs_light_dark_which_older_phones_lack():
    sheets = list((ROOT / "pages/static/board").rglob("*.css"))
    assert sheets
    assert not [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text("utf-8")]


def test_dense_squares_are_outlined_and_cut_off_at_the_edge_of_the_canvas(visit):
    paint = """async (boxes) => {
      const { outlineLayer } = await import("/assets/board/view/outlines.js");
      const layer = outlineLayer({ area: document.body, width: 7, height: 5 }, "yours");
      layer.draw([[0, 0, 6, 4]]);
      layer.draw(boxes);
      const { data } = layer.element.getContext("2d").getImageData(0, 0, 7, 5);
      const alphas = data.filter((_, i) => i % 4 === 3);
      return Array.from(alphas, (alpha) => (alpha ? "#" : ".")).join("").match(/.{7}/g);
    }"""
    boxes = [[0, 0, 2, 2], [5, 3, 900, 900], [4, -9, 4, 1], [-9, -9, -1, 3]]
    assert visit("/").page.evaluate(paint, boxes) == [
        "###.#..",
        "#.#.#..",
        "###....",
        ".....##",
        ".....#.",
    ]
