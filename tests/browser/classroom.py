"""A live class as a browser test drives it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.harness import Visitor
from tests.browser.squares import Board


class Phone(Visitor):
    """A student. `answers` has the text of every answer that the server has given the page."""

    def __init__(self, browser, address, name, **options):
        super().__init__(browser, address, phone=True, **options)
        self.name, self.answers = name, []
        self.status = self.page.get_by_test_id("sent")
        self.page.on("requestfinished", self._record)
        self.page.goto(address)

    def _record(self, request):
        if request.resource_type == "fetch":
            self.answers.append(request.response().text())

    def send(self, what):
        self.page.get_by_role("textbox", name="Your name").fill(self.name)
        with self.page.expect_response("**/send"):
            self.page.get_by_role("button", name=f"Send my {what}").click()
        expect(self.status).to_contain_text(f"Your {what} is in.")

    def send_line(self, slope, intercept):
        Board(self).type(Slope=slope, Intercept=intercept)
        self.send("line")

    def send_point(self, values):
        for label, value in values.items():
            self.page.get_by_role("textbox", name=label, exact=True).fill(str(value))
        self.send("point")


@contextmanager
def phones(browser, board, *names):
    """Start a class on the teacher's board, and yield a phone for each name."""
    board.press("Start a class")
    address = board["join-url"].inner_text()
    made = [Phone(browser, address, name) for name in names]
    try:
        yield made
    finally:
        for phone in made:
            phone.close()
    assert [problem for phone in made for problem in phone.problems] == []
