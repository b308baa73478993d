"""The board as a browser test drives it."""

import numpy as np
from playwright.sync_api import expect

TEN_X = np.array([6.19, 2.51, 7.29, 7.01, 5.7, 2.66, 3.98, 2.5, 9.1, 4.2])
TEN_Y = np.array([5.25, 2.83, 6.41, 6.71, 5.1, 4.23, 5.05, 1.98, 10.5, 6.3])
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def csv(**columns):
    rows = zip(*(np.asarray(column).tolist() for column in columns.values()), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Board:
    def __init__(self, app):
        self.app, self.page, self.mouse = app, app.page, app.page.mouse
        self.root = self.page.get_by_test_id("board")
        self.area = self.root.locator(".plot .area")
        self.squares = self.area.locator(".squares rect")
        self.settle()

    def __getitem__(self, test_id):
        return self.root.get_by_test_id(test_id)

    def drawn(self):
        self.page.evaluate(TWO_FRAMES)
        return self

    def settle(self):
        """Wait until nothing moves and the server has heard everything."""
        expect(self.drawn().root).to_have_attribute("data-settled", "true")
        return self

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def box(self, name):
        return self.root.get_by_label(f"{name} value", exact=True)

    def value(self, name):
        return float(self.drawn().box(name).input_value())

    def number(self, test_id):
        return float(self.drawn()[test_id].inner_text().replace("∞", "inf"))

    @property
    def line(self):
        return self.value("Slope"), self.value("Intercept")

    @property
    def total(self):
        return self.number("sse")

    def type(self, **values):
        for name, value in values.items():
            self.box(name).fill(str(value))
            self.box(name).press("Enter")
        return self.drawn()

    def press(self, *labels):
        for label in labels:
            self.root.get_by_text(label, exact=True).locator("visible=true").and_(
                self.page.locator("button, label:not([for])")
            ).click()
            self.settle()
        return self

    def open(self, *tools):
        return self.press("Lesson tools", *tools)

    def travel(self, way):
        """Press the top bar's "undo" or "redo"."""
        self.app.idle().page.locator(f".st-key-{way} button").locator("visible=true").click()
        self.app.idle()
        return self.settle()

    def pin(self, name, slope, intercept):
        self.type(Slope=slope, Intercept=intercept).root.get_by_label("Name of the guess").fill(
            name
        )
        return self.press("Pin")

    def pick(self, model):
        """Make a model current, with Any model open."""
        self.app.idle().fill("Formula", model)
        return self.settle()

    def grab(self, start, by):
        """Press at `start` and move `by`, leaving the button down."""
        self.mouse.move(*start)
        self.mouse.down()
        self.mouse.move(start[0] + by[0], start[1] + by[1], steps=4)
        return self.drawn()

    def drag(self, start, by):
        self.grab(start, by).mouse.up()
        return self.settle()

    def points(self):
        """Where on the screen each point is drawn."""
        box, path = self.area.bounding_box(), self.area.locator(".dots").get_attribute("d")
        pairs = (part.removesuffix("h0").split() for part in path.split("M")[1:])
        return [(box["x"] + float(x), box["y"] + float(y)) for x, y in pairs]
