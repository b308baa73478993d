"""Each change on the board is one step of the app's Undo, and none is lost."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.squares import Board, middle

FOUR = "(1,6) (2,5) (3,7) (4,10)"


def test_a_drag_a_tick_and_a_snap_are_one_step_each(visit):
    board = Board(visit("/")).open("Landscape")
    undo = board.page.locator(".st-key-undo button").locator("visible=true")
    expect(undo).to_be_disabled()
    start = board.line
    dragged = board.drag(middle(board.slider("Slope")), (40, 0)).line
    best = board.press("Best fit", "Snap to best").line
    assert len({start, dragged, best}) == 3
    assert board.travel("undo").line == dragged
    expect(board["best-equation"]).to_be_visible()
    expect(board.travel("undo")["best-equation"]).to_be_hidden()
    assert board.travel("undo").line == start
    expect(undo).to_be_disabled()
    expect(board["contour-dot"]).to_be_visible()
    assert board.travel("redo").line == dragged


def test_ctrl_z_takes_back_keys_that_were_not_yet_sent_and_works_in_present(visit):
    board = Board(visit("/")).type(Slope=0.5).settle()
    for key in "ArrowRight", "ArrowRight", "Control+z":
        board.slider("Slope").press(key)
    assert board.settle().value("Slope") == 0.5
    board.open("Present").page.keyboard.press("Control+y")
    assert board.settle().value("Slope") > 0.5
    expect(board.root.get_by_text("Undo")).to_have_attribute("title", "Undo: move the line")
    assert board.press("Undo", "Undo").value("Slope") == 0


def test_the_pin_buttons_stay_put_and_unpinning_can_be_undone(visit):
    board = Board(visit("/").paste(FOUR)).open("Guesses")
    buttons = [board.root.get_by_role("button", name=n) for n in ("Pin this guess", "Unpin all")]
    places = [button.bounding_box() for button in buttons]
    board.pin("Ana", 1.3, 3.7).pin("Ben", 1.5, 3.3).pin("Cy", 1, 1).press("Best fit")
    assert [button.bounding_box() for button in buttons] == places
    ranks = board["pins"].locator(".rank")
    expect(ranks).to_have_text(["1.", "1.", "3."])
    board.press("Unpin all")
    expect(ranks).to_have_count(0)
    board.page.keyboard.press("Control+z")
    expect(ranks).to_have_count(3)

    board.app.idle().click("Swap")
    expect(ranks).to_have_count(0)
    board.settle().press("Best fit").travel("undo").travel("undo")
    expect(ranks).to_have_count(3)
    board.press("Any model").pick("quadratic").type(a=2).press("Any model")
    assert board.line == (1, 1)
    expect(ranks).to_have_count(3)


def test_a_value_typed_for_one_point_never_goes_to_the_next(visit):
    board = Board(visit("/").paste(FOUR)).open("Edit points")
    y = board.root.get_by_label("The point’s y")
    board.mouse.click(*board.points()[0])
    y.fill("8")
    board.mouse.click(*board.points()[3])
    expect(y).to_have_value("10")
    board.settle().mouse.click(*board.points()[0])
    expect(y).to_have_value("8")


def test_undo_brings_back_the_axes(visit):
    board = Board(visit("/").paste(FOUR)).open("Edit points")
    places = board.points()
    board.mouse.click(*places[0])
    board.app.fill("The point’s y", 500)
    assert board.settle().points()[1] != places[1]
    assert board.travel("undo").points() == places


def test_snap_waits_for_the_measure_that_was_just_chosen(visit):
    board = Board(visit("/").paste(FOUR)).open("Why squares?")
    board.root.evaluate("""root => {
      root.querySelector("[value=horizontal]").click();
      root.querySelector("button.main").click();
    }""")
    expect(board["best-equation"]).to_be_visible()
    run, start = np.polyfit([6, 5, 7, 10], [1, 2, 3, 4], 1)
    np.testing.assert_allclose(board.settle().line, (1 / run, -start / run))
