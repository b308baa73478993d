"""The first view of the Squares page."""

import time

import numpy as np
import pytest
from playwright.sync_api import expect

import fitcore as fc
from tests.browser.squares import TEN_X, TEN_Y, Board, csv, middle

WEIGHTS = np.array([48, 57, 50, 54, 64, 61, 43, 59])
HEIGHTS = np.array([165, 165, 157, 170, 175, 165, 155, 170])
# How many of a canvas's pixels are painted.
INKED = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
  .data.filter((value, i) => i % 4 === 3 && value).length"""


def fitcore_total(board, x, y, **options):
    fixed = dict(zip("ab", board.line, strict=True))
    return pytest.approx(fc.fit("line", x, y, fixed=fixed, **options).chi2, rel=1e-5)


def test_the_first_view_is_a_flat_line_that_fits_a_projector(visit):
    board = Board(visit("/"))
    assert board.line == (0, pytest.approx(TEN_Y.mean()))
    expect(board["best-equation"]).to_be_hidden()
    expect(board.root.get_by_role("button", name="Landscape")).to_be_hidden()
    expect(board.root.get_by_role("heading", name="Least squares")).to_be_in_viewport()
    expect(board["equation"]).to_have_text("y = 5.436")
    assert board.root.locator("button, input").locator("visible=true").count() <= 10
    plot = board.area.bounding_box()
    assert plot["width"] * plot["height"] > 1366 * 768 / 3
    board.open("Landscape", "Best fit")
    for part in (board.area, board.slider("Intercept"), board["sse"], board["contour-dot"]):
        expect(part).to_be_in_viewport(ratio=1)
    assert board.app.main.evaluate("main => main.scrollHeight <= main.clientHeight")


def test_everything_moves_before_a_slider_is_released(visit):
    board = Board(visit("/").upload("lab.csv", csv(t=TEN_X, v=100 * TEN_Y)))
    axes = board.root.locator(".plot .axes").inner_html()
    for name, by in (("Slope", 40), ("Intercept", -50)):
        total, equation = board.total, board["equation"].inner_text()
        board.grab(middle(board.slider(name)), (by, 0))
        assert board.total != total
        assert board["equation"].inner_text() != equation
        assert board.total == fitcore_total(board, TEN_X, 100 * TEN_Y)
        assert board.root.locator(".plot .axes").inner_html() == axes
        board.mouse.up()
    boxes = board.squares.evaluate_all("all => all.map(rect => rect.getBoundingClientRect())")
    assert [box["width"] for box in boxes] == pytest.approx([b["height"] for b in boxes], abs=0.01)
    # On a rising line, a square is to the left of a point above it, and to the right of one below.
    slope, intercept = board.line
    above = slope * TEN_X + intercept < 100 * TEN_Y
    for box, (x, y), up in zip(boxes, board.points(), above, strict=True):
        corner = (box["right"], box["top"]) if up else (box["left"], box["bottom"])
        assert corner == pytest.approx((x, y), abs=1.5)


def test_handles_shift_and_turn_the_line_and_a_point_tells_its_residual(visit):
    board = Board(visit("/").paste("(1,6) (2,5) (3,7) (4,10)"))
    board.mouse.move(*board.points()[3])
    expect(board["point-facts"]).to_have_text("(4, 10)Residual 3Square’s area 9")
    board.drag(middle(board.root.locator(".handle.shift")), (0, 60))
    slope, height = board.line
    assert slope == 0
    assert height < 7
    board.drag(middle(board.root.locator(".handle.turn").last), (0, -90))
    slope, intercept = board.line
    assert slope > 0
    assert slope * 2.5 + intercept == pytest.approx(height, abs=0.01)
    assert board.total == fitcore_total(board, [1, 2, 3, 4], [6, 5, 7, 10])


def test_far_from_zero_the_line_turns_about_the_centre(visit):
    board = Board(visit("/").upload("people.csv", csv(height=HEIGHTS, weight=WEIGHTS)))
    board.drag(middle(board.slider("Slope")), (50, 0))
    slope, intercept = board.line
    assert slope * HEIGHTS.mean() + intercept == pytest.approx(WEIGHTS.mean(), abs=0.02)
    assert board.type(Slope=0.85).line == (0.85, intercept)
    board.type(Intercept=500).press("Your line is above the plot. Bring it back")
    assert board.line == pytest.approx((0.85, WEIGHTS.mean() - 0.85 * HEIGHTS.mean()), abs=0.01)
    assert board.type(Intercept=-85.5).line == (0.85, -85.5)
    board.open("Options", "Intercept").slider("Slope").press("ArrowRight")
    assert board.value("Slope") > 0.85
    assert board.value("Intercept") == -85.5


def test_reveal_snap_reset_and_come_back(visit):
    app = visit("/")
    board, best = Board(app), fc.fit("line", TEN_X, TEN_Y)
    board.open("Options", "Best fit", "Mean line", "Squares")
    expect(board.squares).to_have_count(0)
    assert board.number("least") == pytest.approx(best.sse, rel=1e-5)
    assert board.number("extra") == pytest.approx(best.tss - best.sse, rel=1e-3)
    board.press("Snap to best")
    assert board.line == pytest.approx(tuple(best.params.values()), rel=1e-4)
    assert board.number("extra") == 0
    board.type(Slope=0.5)
    board = Board(app.goto("Data").goto("Squares"))
    assert board.value("Slope") == 0.5
    expect(board["best-equation"]).to_be_visible()
    board.press("Reset")
    assert board.line == (0, pytest.approx(TEN_Y.mean()))
    expect(board["best-equation"]).to_be_hidden()


def test_a_line_is_kept_when_the_page_changes_in_the_same_moment(visit):
    app = visit("/")
    leave = """([box, link]) => {
      const press = () => link.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
      // The second value is typed while the first is still on its way.
      for (const value of [0.25, 0.5]) {
        box.value = value;
        box.dispatchEvent(new Event("input", { bubbles: true }));
        press();
      }
      link.click();
    }"""
    link = app.page.get_by_role("link", name="Data", exact=True).locator("visible=true").first
    app.page.evaluate(leave, [Board(app).box("Slope").element_handle(), link.element_handle()])
    expect(app.main.get_by_text("Swap rows and columns")).to_be_visible()
    assert Board(app.idle().goto("Squares")).value("Slope") == 0.5


def test_a_late_reply_never_moves_the_line(visit):
    app, late, sockets = visit("/"), None, []

    def relay(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        server.on_message(lambda data: socket.send(data) if late is None else late.append(data))

    app.page.route_web_socket("**/_stcore/stream", relay)
    board = Board(app.open("/"))
    late = []
    board.type(Slope=-1)
    deadline = time.monotonic() + 60
    while not any(b"guess" in data for data in late):
        assert time.monotonic() < deadline
        board.drawn()
    held = board.grab(middle(board.slider("Slope")), (60, 0)).line
    replies, late = late, None
    for data in replies:
        sockets[-1].send(data)
    app.idle()
    assert board.line == held != (-1, held[1])
    board.mouse.up()
    assert board.settle().line == held
    assert Board(app.idle().open("/")).line == held


@pytest.mark.parametrize("lost", ["change", "reply"])
def test_a_change_is_sent_again_if_it_or_its_reply_is_lost(visit, lost):
    app, losing, sent = visit("/"), False, []

    def relay(socket):
        server = socket.connect_to_server()

        def forward(data):
            nonlocal losing
            if b"guess" in data:
                sent.append(data)
                losing = len(sent) == 1
            if not (losing and lost == "change"):
                server.send(data)

        socket.on_message(forward)
        server.on_message(lambda data: (losing and lost == "reply") or socket.send(data))

    app.page.route_web_socket("**/_stcore/stream", relay)
    board = Board(app.open("/")).type(Slope=-1).settle()
    assert len(sent) >= 2
    board.area.press("Control+z")
    assert board.settle().value("Slope") == 0
    board.area.press("Control+y")
    assert board.settle().value("Slope") == -1


def test_awkward_data_snap_to_their_own_best_line(visit):
    app, steps = visit("/"), np.arange(10.0)
    cases = {
        "years": (1990 + steps, TEN_Y),
        "timestamps": (1.7e9 + 60 * steps, TEN_Y),
        "tiny": (TEN_X * 1e-9, TEN_Y * 1e-9),
        "huge": (TEN_X * 1e15, TEN_Y * 1e15),
        "far": (1e15 + steps, TEN_Y),
        "two": ([1, 4], [2, 3]),
        "level": (steps, np.full(10, 3.3)),
    }
    for name, (x, y) in cases.items():
        board = Board(app.upload(f"{name}.csv", csv(x=x, y=y)))
        expect(board["best-equation"]).to_be_hidden()
        start = board.total
        assert board.drag(middle(board.slider("Slope")), (30, 0)).total != start
        board.press("Snap to best")
        best = fc.fit("line", x, y)
        assert board.total == pytest.approx(best.sse, rel=1e-5, abs=1e-24 * best.tss), name
        for slider in ("Slope", "Intercept"):
            assert 0 < float(board.slider(slider).input_value()) < 1000, name
    for text, words in (("(2,1) (2,5) (2,6)", "Every x is the same"), ("(2,1)", "lone point")):
        expect(Board(app.paste(text)).press("Snap to best")["remark"]).to_contain_text(words)


def test_dates_show_as_dates_and_names_as_text(visit):
    name, days = "<img src=x onerror=alert(1)>", np.arange(0, 300, 30)
    board = Board(
        visit("/").upload("a.csv", csv(day=np.datetime64("2021-01-05") + days, **{name: TEN_Y}))
    )
    expect(board.root.locator(".plot .name.y")).to_have_text(name)
    expect(board.root.locator(".plot .axes")).to_contain_text("2021-07")
    expect(board["footnote"]).to_contain_text("days since 2021-01-05")
    assert board.type(Slope=0.01).total == fitcore_total(board, days, TEN_Y)


def test_error_bars_weight_the_sum(visit):
    sigma = np.linspace(0.2, 2, 10)
    app = visit("/").upload("bars.csv", csv(x=TEN_X, y=TEN_Y, dy=sigma))
    app.click("Uncertainty and more").choose(
        "How uncertain are the points?", "By the ± in a column"
    )
    app.choose("Uncertainty column", "dy")
    board = Board(app)
    expect(board.root.get_by_text("Chi-squared, χ²", exact=True)).to_be_visible()
    assert board.area.locator(".bars").get_attribute("d").count("V") == 10
    assert board.type(Slope=0.3).total == fitcore_total(board, TEN_X, TEN_Y, sigma=sigma)
    best = fc.fit("line", TEN_X, TEN_Y, sigma=sigma)
    assert board.press("Snap to best").line == pytest.approx(tuple(best.params.values()), rel=1e-3)


def test_rows_left_out_stay_hollow_and_count_for_nothing(visit):
    app, kept = visit("/data"), TEN_X < 7
    for row in np.flatnonzero(~kept):
        app.main.get_by_label(f"Leave out row {row + 1}", exact=True).check()
        app.idle()
    board = Board(app.goto("Squares"))
    assert board.area.locator(".holes").get_attribute("d").count("M") == 3
    assert board.total == fitcore_total(board, TEN_X[kept], TEN_Y[kept])


def test_with_many_points_the_total_still_covers_them_all(visit):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 30_000).round(4)
    y = (x**2 / 10 + rng.normal(size=len(x))).round(4)
    board = Board(visit("/").upload("many.csv", csv(x=x, y=y)))
    expect(board["footnote"]).to_contain_text("1,000 squares is drawn; the total covers all 30,000")
    picture = board.area.locator("canvas.yours").evaluate(INKED)
    assert picture > 10_000
    board.grab(middle(board.slider("Slope")), (40, 0))
    assert board.total == fitcore_total(board, x, y)
    assert 0 < board.area.locator("canvas.yours").evaluate(INKED) != picture
    board.mouse.up()
    board.open("Any model").pick("quadratic")
    a, b, c = (board.settle().value(name) for name in "abc")
    total = board.total
    board.grab(middle(board.slider("a")), (20, 0))
    expect(board["sse"]).to_have_attribute("aria-busy", "false")
    a = board.value("a")
    assert total != board.total == pytest.approx(np.sum((y - np.polyval([a, b, c], x)) ** 2), 1e-5)

    board.mouse.up()
    board.settle().page.route("**/board/question", lambda route: route.abort(), times=1)
    board.type(a=0.25).settle()  # A total that is lost on its way is asked for again.
    assert board.total == pytest.approx(np.sum((y - np.polyval([0.25, b, c], x)) ** 2), 1e-5)
