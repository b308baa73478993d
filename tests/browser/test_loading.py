"""What the browser fetches, and when."""

SCRIPTS = """() => performance.getEntriesByType("resource")
  .map(({ name }) => name).filter((name) => /\\.js($|\\?)/.test(name))"""


def readied(visit):
    app = visit("/")
    app.page.wait_for_function("performance.getEntriesByName('loaded ahead').length")
    return app.idle()


def test_after_the_first_page_no_other_waits_for_a_script(visit):
    app = readied(visit)
    app.page.evaluate("performance.clearResourceTimings()")
    for title in "Compare", "Diagnose", "Steps", "Simulate", "Data", "Report":
        assert app.goto(title).page.evaluate(SCRIPTS) == [], title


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
