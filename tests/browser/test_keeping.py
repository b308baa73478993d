"""Nothing is lost, and work travels by link and by file."""

import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from pages.ui.shell.pages import PAGES
from tests.browser import harness

POINTS = "x,y\n1,6\n2,5\n3,7\n4,10"
DARK = "rgb(17, 22, 30)"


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
        expect(app.page.get_by_role("alertdialog")).to_contain_text("run the fit-explorer command")
        server.start()
        # The new session has no history, which tells it from the page that the old one drew.
        expect(app.page.get_by_role("alertdialog")).to_be_hidden()
        expect(app.page.get_by_role("button", name="Undo").first).to_be_disabled()
        app.idle().goto("Compare").goto("Squares")
        expect(total(app)).to_have_text(shown)


def test_a_cut_network_locks_the_page_until_it_is_back(visit):
    app = visit()
    shown = start_a_lesson(app)
    slider = app.page.get_by_role("slider", name="Slope").bounding_box()
    app.context.set_offline(True)
    expect(app.page.get_by_role("alertdialog")).to_contain_text("locked")
    for key in "Escape", "Escape", "Control+z":
        app.page.keyboard.press(key)
    expect(app.page.get_by_role("alertdialog")).to_be_visible()
    app.page.mouse.click(slider["x"] + 5, slider["y"] + slider["height"] / 2)
    app.context.set_offline(False)
    expect(app.page.get_by_role("alertdialog")).to_be_hidden()
    expect(total(app.idle())).to_have_text(shown)


def test_a_restart_during_an_upload_says_so(browser):
    with harness.Server() as server, harness.visitors(browser, server) as visit:
        app = visit()
        app.page.route("**/upload_file/**", lambda route: (server.stop(), route.abort()))
        file = {"name": "lab.csv", "mimeType": "text/plain", "buffer": POINTS.encode()}
        app.sidebar.locator("input[type=file]").set_input_files(file)
        expect(app.page.get_by_role("alertdialog")).to_be_visible()
        app.page.unroute_all()
        server.start()
        expect(app.main).to_contain_text("lost before your file was read")
        expect(app.idle().upload("lab.csv", POINTS).sidebar).to_contain_text("4 rows")


@pytest.mark.parametrize("query", ["?link", ""], ids=["a new page", "the same page"])
def test_back_from_a_link_brings_ones_own_data_back(visit, query):
    link = copy_link(visit().paste("x,y\n1,1\n2,3\n3,4")).replace("?link", query)
    app = visit()
    shown = start_a_lesson(app)
    app.page.goto(link)
    expect(app.sidebar).to_contain_text("3 rows")
    app.idle().kept()
    for _ in range(2):
        app.page.go_back()
        expect(total(app)).to_have_text(shown)
        app.idle().page.go_forward()
        expect(app.sidebar).to_contain_text("3 rows")
        app.idle()
    app.page.reload()
    expect(app.sidebar).to_contain_text("3 rows")


def test_a_link_whose_hash_was_encoded_says_so(visit):
    teacher = visit()
    app = visit(copy_link(teacher).removeprefix(teacher.url).replace("#", "%23"))
    expect(app.main.get_by_test_id("stAlert")).to_contain_text("its # became %23")


def test_a_link_holds_only_the_columns_in_use_unless_asked(visit):
    app = visit().upload("class.csv", "pupil,hours,mark\nAda,1,52\nBo,2,61\nCy,4,78\n")

    def held(link):
        return zlib.decompress(base64.urlsafe_b64decode(link.partition("#work=")[2] + "=="))

    link = copy_link(app)
    assert b"hours" in held(link)
    assert b"Ada" not in held(link) and b"pupil" not in held(link)
    expect(visit(link.removeprefix(app.url)).sidebar).to_contain_text("3 rows")
    field = app.click("Put the unused columns in the link too").page.get_by_label("Link to this")
    expect(field).not_to_have_value(link)
    assert b"Ada" in held(field.input_value())


def test_saved_work_that_cannot_be_opened_names_the_cause_and_changes_nothing(visit):
    app = visit().paste(POINTS).click("Share and save")
    dialog = app.page.get_by_role("dialog")
    work = json.loads(app.download("Save", within=dialog))
    misspelt = {key.replace("table", "tabel"): value for key, value in work.items()}
    crowded = work | {"models": [{"text": f"a*x^{power}"} for power in range(25)]}
    for content, cause in (misspelt, "'tabel' is not a field"), (crowded, "has 25 models"):
        app.upload("work.json", json.dumps(content), within=dialog)
        expect(dialog).to_contain_text(cause)
        expect(app.sidebar).to_contain_text("4 rows")


def test_the_app_refuses_the_size_that_the_library_does(visit, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(100_000_001)
    app = visit()
    app.sidebar.locator("input[type=file]").set_input_files(file.name)
    refusal = app.sidebar.get_by_role("alert")
    expect(refusal).to_contain_text(re.compile(r"100(\.0)? ?MB"))


def test_the_copy_the_theme_and_the_lock_work_under_a_url_prefix(browser):
    with harness.Server(prefix="fit") as server, harness.visitors(browser, server) as visit:
        app = visit("/squares")
        shown = start_a_lesson(app)
        choose_dark(app).goto("Compare").page.reload()
        expect(app.idle().page.get_by_test_id("stApp")).to_have_css("background-color", DARK)
        server.stop()
        expect(app.page.get_by_role("alertdialog")).to_be_visible()
        server.start()
        expect(app.page.get_by_role("alertdialog")).to_be_hidden()
        expect(total(app.idle().goto("Squares"))).to_have_text(shown)


def test_the_lock_speaks_the_visitors_language(visit):
    app = visit(locale="zh-CN")
    app.context.set_offline(True)
    expect(app.page.get_by_role("alertdialog")).to_contain_text("页面暂时锁定")


def choose_dark(app):
    app.page.get_by_test_id("stMainMenu").get_by_role("button").click()
    dark = app.page.get_by_role("menuitemradio", name="Dark")
    expect(dark).to_be_visible()
    expect(app.page.get_by_text("Record screen")).to_have_count(0)
    dark.click()
    app.page.keyboard.press("Escape")
    return app.idle()


def test_dark_mode_outlasts_a_refresh_of_another_page(visit):
    app = visit("/squares?example=four-points")
    expect(app.sidebar).to_contain_text("4 rows")
    expect(app.page).to_have_url(f"{app.url}/")
    choose_dark(app).goto("Steps").page.reload()
    expect(app.idle().page.get_by_test_id("stApp")).to_have_css("background-color", DARK)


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
    later = json.dumps({**json.loads(content), "version": 99})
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
