"""One pass over every page in a real browser, which a plain `pytest` includes."""

import re

import pytest
from playwright.sync_api import expect

from pages.ui.shell.pages import PAGES

# Wikipedia's example of linear least squares, whose line is y = 1.4x + 3.5.
POINTS = "x,y\n1,6\n2,5\n3,7\n4,10"


@pytest.mark.quick
def test_every_page_draws_typed_points(visit):
    app = visit().paste(POINTS)
    expect(app.page.get_by_test_id("sse")).to_have_text(re.compile(r"^14(\.0*)?$"))
    for page in [page for page in PAGES if page != "squares"]:
        app.goto(page.title())
        expect(app.main.get_by_test_id("stAlertContentError")).to_have_count(0)
        if page == "steps":
            expect(app.main).to_contain_text("1.4")
        else:
            expect(app.main.locator(".scatterlayer .trace").first).to_be_attached()
