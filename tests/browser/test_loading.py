"""What the browser fetches and rehearses, and when."""

from playwright.sync_api import expect

from tests.browser.harness import READY

SCRIPTS = """() => performance.getEntriesByType("resource")
  .map(({ name }) => name).filter((name) => /\\.js($|\\?)/.test(name))"""


def readied(visit):
    app = visit("/")
    app.page.wait_for_function(READY)
    return app.idle()


def test_after_the_first_page_no_other_waits_for_a_script(visit):
    app = readied(visit)
    app.page.evaluate("performance.clearResourceTimings()")
    for title in "Compare", "Diagnose", "Steps", "Simulate", "Data", "Report":
        assert app.goto(title).page.evaluate(SCRIPTS) == [], title


def test_the_rehearsal_leaves_nothing_behind(visit):
    app = readied(visit)
    expect(app.page.get_by_text("Sample 0")).to_have_count(0)
    expect(app.page.get_by_test_id("chart")).to_have_count(0)


def arriving(visit):
    """A visitor whose rehearsal waits until the route that is returned with them goes on."""
    app, held = visit("/"), []
    app.page.route("**/ahead/main.js", lambda route: held.append(route))
    app.page.reload()
    while not held:
        app.page.wait_for_timeout(50)
    return app, held[0]


def test_the_rehearsal_leaves_a_dialog_open(visit):
    app, route = arriving(visit)
    app.page.get_by_role("button", name="Share and save").click()
    expect(app.page.get_by_role("dialog")).to_be_visible()
    route.continue_()
    app.page.wait_for_function(READY)
    expect(app.page.get_by_role("dialog")).to_be_visible()
    app.page.keyboard.press("Escape")
    expect(app.idle().goto("Steps").page.get_by_role("dialog")).to_have_count(0)
    app.page.get_by_role("button", name="Share and save").click()
    expect(app.page.get_by_role("dialog")).to_be_visible()


def test_the_rehearsal_leaves_half_typed_points_alone(visit):
    app, route = arriving(visit)
    box = app.page.get_by_role("textbox", name="Type or paste points")
    box.fill("(1, 2) (3,")
    route.continue_()
    app.page.wait_for_function(READY)
    expect(box).to_have_value("(1, 2) (3,")
    expect(box).to_be_focused()


def test_plotly_is_set_up_for_scatter_and_bars_alone(visit):
    kinds = readied(visit).page.evaluate("Object.keys(Plotly.PlotSchema.get().traces)")
    assert sorted(kinds) == ["bar", "scatter"]


def test_a_download_is_sent_as_it_is(visit):
    app = visit("/report").paste("".join(f"{x},{x % 7}\n" for x in range(100)))
    app.click("Tables, equation and script")
    with app.page.expect_download() as waiting:
        app.main.get_by_role("button", name="Points and residuals").click()
    reply = app.context.request.get(waiting.value.url, headers={"Accept-Encoding": "gzip"})
    assert len(reply.body().splitlines()) == 101
    assert "content-encoding" not in reply.headers
