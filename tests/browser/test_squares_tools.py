"""The lesson tools of the Squares page."""

import numpy as np
import pytest
from playwright.sync_api import expect

import fitcore as fc
from fitcore.formula import COMPARISONS, FUNCTIONS, evaluate, parse, to_json
from fitcore.teaching.measures import best_line
from tests.browser.squares import TEN_X, TEN_Y, Board, csv, middle
from tests.browser.test_accessibility import AUDIT, AXE

BEST = fc.fit("line", TEN_X, TEN_Y)
FOUR = "(1,6) (2,5) (3,7) (4,10)"


def chosen(board):
    return [float(board.root.get_by_label(f"The point’s {axis}").input_value()) for axis in "xy"]


def expect_least(board, x, y):
    """Wait for the least possible sum to be that of these points."""
    board.page.wait_for_function(
        "([b, least]) => Math.abs(b.textContent / least - 1) < 1e-5",
        arg=[board["least"].element_handle(), fc.fit("line", x, y).sse],
    )


def test_the_best_fit_follows_a_dragged_point_and_edits_can_be_undone(visit):
    app = visit("/").paste(FOUR)
    board = Board(app).open("Edit points", "Best fit")
    board.grab(board.points()[3], (-30, 200))
    x, y = chosen(board)
    assert x < 4
    assert y < 9
    expect_least(board, [1, 2, 3, x], [6, 5, 7, y])
    board.mouse.up()
    board = Board(board.settle().app.goto("Data").goto("Squares"))
    expect_least(board, [1, 2, 3, x], [6, 5, 7, y])
    assert board.line == (0, 7)

    box = board.area.bounding_box()
    board.mouse.click(box["x"] + 80, box["y"] + 60)
    expect(board.squares).to_have_count(5)
    expect(app.sidebar).to_contain_text("5 rows")
    board.settle().press("Remove")
    expect(board.squares).to_have_count(4)
    board.mouse.dblclick(*board.points()[0])
    expect(board.squares).to_have_count(3)
    for _ in range(4):
        board.settle().travel("undo")
    expect_least(board, [1, 2, 3, 4], [6, 5, 7, 10])


def test_points_are_edited_by_keyboard(visit):
    board = Board(visit("/").paste(FOUR)).open("Edit points", "Best fit")
    for key in ("PageDown", "PageDown", "ArrowUp", "ArrowUp"):
        board.area.press(key)
    x, y = chosen(board.drawn())
    assert x == 2
    assert y > 5
    board.app.fill("The point’s y", 12)
    expect_least(board, [1, 2, 3, 4], [6, 12, 7, 10])
    board.settle().area.press("Delete")
    expect_least(board, [1, 3, 4], [6, 7, 10])
    board.settle().area.press("Enter")
    expect(board.squares).to_have_count(4)


def test_the_line_and_the_points_move_by_touch(visit):
    board = Board(visit("/", phone=True))
    touch = board.app.context.new_cdp_session(board.page)

    def swipe(start, down):
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            at = [{"x": start[0], "y": start[1] + part * down}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        board.settle()

    swipe(middle(board.root.locator(".handle.shift")), -40)
    assert board.value("Intercept") > 6
    board.open("Edit points").area.scroll_into_view_if_needed()
    swipe(board.points()[8], 60)
    assert chosen(board)[1] < 9.5


def test_the_landscape_follows_the_line_and_hides_its_minimum(visit):
    board = Board(visit("/")).open("Landscape", "Options", "Centre of data")
    for minimum in ("lowest", "lowest-slope"):
        expect(board[minimum]).to_be_hidden()
    gradient = -2 * (TEN_X - TEN_X.mean()) @ TEN_Y
    expect(board["tangent"]).to_contain_text(f"{gradient:.3g}")
    dot = middle(board["contour-dot"])
    board.grab(middle(board.slider("Slope")), (-40, 0))
    assert middle(board["contour-dot"])[0] < dot[0]
    board.mouse.up()
    board.press("Best fit")
    start, lowest = middle(board["contour-dot"]), middle(board["lowest"])
    board.drag(start, np.subtract(lowest, start))
    assert board.total == pytest.approx(BEST.sse, rel=0.01)
    expect(board.press("Snap to best")["tangent"]).to_contain_text("flat")


def test_gradient_descent_converges_or_says_that_it_diverges(visit):
    board = Board(visit("/")).open("Descent")
    board.press("Step")
    expect(board["descent"]).to_contain_text("Step 1.")
    assert board.settle().value("Slope") == pytest.approx(0.3 * BEST.params["a"], rel=1e-3)
    board.slider("Learning rate").fill("0.4")
    board.press("Play")
    expect(board["descent"]).to_contain_text("Converged")
    assert board.settle()["equation"].inner_text() == "y = 0.90046x + 0.83106"
    assert board["trail"].get_attribute("d").count("L") >= 4
    board.press("Reset").slider("Learning rate").fill("1.2")
    board.press("Play")
    expect(board["descent"]).to_contain_text("Diverging")
    assert board.settle().total > 10 * BEST.tss


def test_r_squared_is_worked_from_the_areas(visit):
    board = Board(visit("/")).open("R²", "Snap to best")
    expect(board["r2"]).to_have_text(f"R² = 1 − 10.95 / 49.45 = {BEST.r2:.4f}")
    expect(board["correlation"]).to_contain_text(f"{np.corrcoef(TEN_X, TEN_Y)[0, 1]:.4f}")
    area = "all => all.reduce((sum, rect) => sum + rect.width.baseVal.value ** 2, 0)"
    about_mean, about_line = (
        board.root.locator(f".small .{kind} rect").evaluate_all(area) for kind in ("mean", "yours")
    )
    assert 1 - about_line / about_mean == pytest.approx(BEST.r2, rel=1e-3)


def test_pinned_guesses_are_ranked_when_the_best_is_revealed(visit):
    board = Board(visit("/")).open("Guesses")
    for name, slope in (("<b>far</b>", 2), ("near", 0.9), ("middling", 0.5)):
        board.type(Slope=slope, Intercept=1).app.fill("Name of the guess", name)
    names = board["pins"].locator(".who")
    expect(names).to_have_text(["<b>far</b>", "near", "middling"])
    board.press("Reset", "Best fit")
    expect(names).to_have_text(["near", "middling", "<b>far</b>"])
    expect(board.area.locator("path.pin")).to_have_count(3)
    board.root.get_by_role("button", name="Unpin middling").click()
    board.press("near")
    expect(names).to_have_count(2)
    assert board.line == (0.9, 1)


def test_each_measure_has_its_own_best_line_and_prediction(visit):
    weight = np.array([48, 57, 50, 54, 64, 61, 43, 59.0])
    height = np.array([165, 165, 157, 170, 175, 165, 155, 170.0])
    board = Board(visit("/").upload("people.csv", csv(weight=weight, height=height)))
    board.open("Predict", "Why squares?", "Horizontal squares")
    expect(board["sse"]).to_have_text("∞")
    board.app.fill("Predict at x", 60)
    expect(board.press("Snap to best")["prediction"]).to_have_text("171.73")
    expect(board.press("Vertical squares", "Snap to best")["prediction"]).to_have_text("169.38")
    board.press("Absolute residuals", "Snap to best")
    expect(board.squares).to_have_count(0)
    least = best_line(weight, height, measure="absolute").cost
    assert board.total == pytest.approx(least, rel=1e-5)
    board.drag(middle(board.slider("Prediction marker")), (-150, 0))
    x, (slope, intercept) = float(board.root.get_by_label("Predict at x").input_value()), board.line
    assert x < 57
    assert board.number("prediction") == pytest.approx(slope * x + intercept, rel=1e-4)


def test_any_model_gets_a_slider_a_parameter(visit):
    app = visit("/")
    board = Board(app).open("Any model")
    board.pick("cubic")
    expect(board.root.get_by_role("slider")).to_have_count(4)
    app.fill("Formula", "A*exp(x/tau)")
    board.drag(middle(board.slider("tau")), (15, 0))
    curve = board.value("A") * np.exp(TEN_X / board.value("tau"))
    assert board.total == pytest.approx(np.sum((TEN_Y - curve) ** 2), rel=1e-5)
    board.press("Snap to best")
    assert board.total == pytest.approx(fc.fit("A*exp(x/tau)", TEN_X, TEN_Y).sse, rel=1e-5)
    app.fill("Formula", "A/(x - tau)")
    expect(board["equation"]).to_contain_text("/(x")
    board.type(tau=5)
    assert board.area.locator(".guess").get_attribute("d").count("M") == 2, "It breaks at the pole."
    app.fill("Formula", "A*exp(")
    expect(app.main.get_by_test_id("stAlert")).to_be_visible()
    expect(board.slider("tau")).to_be_visible()
    expect(board.press("Any model").slider("Slope")).to_be_visible()


def test_the_browser_evaluates_every_operation_as_fitcore_does(visit):
    page = visit("/").page
    texts = [f"{name}(a*x)" for name in FUNCTIONS]
    texts += ["a + x", "a - x", "-x*a", "a/x", "a^x", "x^a", "x^2", "x^-3", "1^(a/x)", "pi*e^x"]
    texts += ["min(x, a)", "max(ln(x), a)", "if(ln(x) > 0, a, x)", "if(x, 1/x, a)"]
    texts += [f"(sqrt(x) {sign} 1)" for sign in COMPARISONS]
    x = [-700, -7, -2.5, -1, -0.3, 0, 1e-9, 0.4, 1, 2, 3.9, 5.5, 30, 1e15]
    run = """async ([tree, a, x]) => {
      const { compile } = await import("/assets/board/model/formula.js");
      return x.map(compile(tree, new Map([["a", a]])));
    }"""
    for text in texts:
        for a in (0.7, -1.0):
            tree = parse(text).tree
            wanted = evaluate(tree, {"a": a, "x": x})
            got = page.evaluate(run, [to_json(tree), a, x])
            np.testing.assert_allclose(got, wanted, rtol=1e-13, err_msg=text)


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_the_tools_have_no_serious_accessibility_violation(visit, dark):
    board = Board(visit("/", dark=dark))
    board.open("Edit points", "Descent", "Predict", "Why squares?", "Guesses", "Pin", "Best fit")
    board.press("Options")
    board.page.evaluate(AXE.read_text(encoding="utf-8"))
    assert board.page.evaluate(AUDIT) == []
    assert board.press("R²").page.evaluate(AUDIT) == []
    assert board.press("Start a class", "Collect points").page.evaluate(AUDIT) == []


def test_presenter_mode_is_larger_and_takes_the_arrow_keys(visit):
    board = Board(visit("/")).open()
    before = board["sse"].bounding_box()["height"]
    board.press("Present")
    expect(board.root).to_have_class("board presenting")
    assert board.root.bounding_box()["width"] == board.page.evaluate("innerWidth")
    assert board["sse"].bounding_box()["height"] > 1.2 * before
    board.page.keyboard.press("ArrowRight")
    step = board.value("Slope")
    board.page.keyboard.press("Shift+ArrowRight")
    assert board.value("Slope") - step == pytest.approx(step / 10, rel=0.5)
    board.page.keyboard.press("ArrowDown")
    slope, intercept = board.line
    words = f"Slope {slope}, intercept {intercept}. Sum of squares {board.total:.4g}."
    expect(board["spoken"]).to_have_text(words)
    board.press("Edit points", "Add")
    expect(board.squares).to_have_count(11)
    expect(board.root).to_have_class("board presenting")
    board.page.keyboard.press("Escape")
    expect(board.root).to_have_class("board")


def test_a_double_click_on_an_empty_place_adds_one_point(visit):
    app = visit("/").paste(FOUR)
    board = Board(app).open("Edit points")
    box = board.area.bounding_box()
    board.mouse.dblclick(box["x"] + 80, box["y"] + 60)
    expect(app.sidebar).to_contain_text("5 rows")
    expect(board.settle().squares).to_have_count(5)
