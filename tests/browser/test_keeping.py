"""Nothing is lost, and work travels by link and by file."""

import json

from playwright.sync_api import expect

from pages.ui.shell.pages import PAGES
from tests.browser import harness

POINTS = "x,y\n1,6\n2,5\n3,7\n4,10"


def total(app):
    return app.page.get_by_test_id("sse")


def start_a_lesson(app):
    """Type four points and tilt the line. Returns the sum of squares that then shows."""
    app.paste(POINTS)
    expect(total(app)).to_contain_text("14")
    flat = total(app).inner_text()
    before = app.kept()
    app.page.get_by_role("slider", name="Slope").press("PageUp")
    expect(total(app)).not_to_have_text(flat)
    app.kept(other_than=before)
    return total(app).inner_text()


def copy_link(app):
    app.click("Share and save")
    app.page.get_by_role("button", name="Copy link").click()
    expect(app.page.get_by_role("button", name="Link copied")).to_be_visible()
    return app.page.evaluate("navigator.clipboard.readText()")


def test_a_refresh_and_the_back_button_bring_the_work_back_in_that_tab_only(visit):
    app = visit()
    shown = start_a_lesson(app)
    app.page.reload()
    expect(total(app)).to_have_text(shown)
    expect(app.page.get_by_role("textbox", name="Type or paste points")).to_have_value(POINTS)
    app.idle().goto("Compare").page.goto("about:blank")
    app.page.go_back()
    app.idle().page.go_back()
    expect(total(app)).to_have_text(shown)
    assert app.page.url.rstrip("/") == app.url

    other_tab = app.context.new_page()
    other_tab.goto(app.url)
    expect(other_tab.get_by_test_id("stSidebar")).to_contain_text("10 rows")


def test_a_dropped_connection_loses_nothing(visit):
    app = visit()
    shown = start_a_lesson(app)
    app.page.evaluate("window.dropped = socket; socket.close()")
    app.page.wait_for_function("socket !== dropped")
    expect(total(app.idle().goto("Compare").goto("Squares"))).to_have_text(shown)


def test_a_server_restart_loses_nothing(browser):
    with harness.Server() as server, harness.visitors(browser, server) as visit:
        app = visit()
        shown = start_a_lesson(app)
        server.stop()
        server.start()
        # The new session has no history, which tells it from the page that the old one drew.
        expect(app.sidebar.get_by_role("button", name="Undo").first).to_be_disabled()
        app.idle().goto("Compare").goto("Squares")
        expect(total(app)).to_have_text(shown)


def test_data_too_large_to_keep_say_so_and_can_be_saved(visit):
    rows = "".join(f"{i},{i % 7},{i % 3},{i % 5}\n" for i in range(110_000))
    app = visit().paste(POINTS).upload("big.csv", "a,b,c,d\n" + rows)
    expect(app.sidebar).to_contain_text("too large to keep")
    content = app.download("Save")
    app.page.reload()
    expect(app.main).to_contain_text("too large to keep")
    app.idle().upload("big.fit.json.gz", content)
    expect(app.sidebar).to_contain_text("110,000 rows")


def test_a_link_opens_the_same_lesson_and_leaves_the_address_bar(visit):
    teacher = visit()
    shown = start_a_lesson(teacher)
    link = copy_link(teacher.goto("Compare"))
    expect(teacher.page.get_by_text("for this computer only")).to_be_visible()

    student = visit(link.removeprefix(teacher.url))
    expect(student.sidebar).to_contain_text("4 rows")
    expect(student.page).to_have_url(f"{student.url}/compare")
    expect(total(student.goto("Squares"))).to_have_text(shown)


def test_a_link_that_is_cut_short_changes_nothing(visit):
    app = visit()
    link = copy_link(app)
    app.page.keyboard.press("Escape")
    shown = start_a_lesson(app)
    app.open(link.removeprefix(app.url)[:-40])
    expect(app.main.get_by_test_id("stAlert")).to_contain_text("cut short")
    expect(total(app)).to_have_text(shown)


def test_an_example_opens_by_name_once(visit):
    app = visit("/?example=four-points")
    expect(app.sidebar).to_contain_text("4 rows")
    before = app.kept()
    app.paste("x,y\n1,1\n2,3\n3,4").kept(other_than=before)
    app.page.reload()
    expect(app.sidebar).to_contain_text("3 rows")
    app.open("/?example=nothing")
    expect(app.main.get_by_test_id("stAlert")).to_contain_text("no example named")
    expect(app.sidebar).to_contain_text("3 rows")


def test_save_and_open(visit):
    teacher = visit()
    shown = start_a_lesson(teacher)
    teacher.goto("Compare").click("Share and save")
    content = teacher.download("Save", within=teacher.page.get_by_role("dialog"))

    student = visit().click("Share and save")
    later = json.dumps({**json.loads(content), "version": 2})
    student.upload("later.json", later, within=student.page.get_by_role("dialog"))
    expect(student.page.get_by_role("dialog")).to_contain_text("later Fit Explorer")
    student.upload("lesson.json", content, within=student.page.get_by_role("dialog"))
    expect(student.page).to_have_url(f"{student.url}/compare")
    expect(total(student.goto("Squares"))).to_have_text(shown)


def test_the_version_1_link_opens_on_every_page(visit):
    link = (harness.ROOT / "tests/pages/workspace/samples/version-1.link").read_text().strip()
    app = visit(link.removeprefix("http://localhost:8501"))
    for page in PAGES:
        expect(app.goto(page.title()).sidebar).to_contain_text("pendulum.csv")
        expect(app.main).not_to_contain_text("Something went wrong")
