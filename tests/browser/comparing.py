"""What the Compare page's browser tests and its benchmark share."""

from fitcore import lookup
from fitcore.examples import EXAMPLES

SIX = EXAMPLES["ten-points"].models


def add(app, *models):
    """Add catalogue models or formulas on the Compare page."""
    for model in models:
        app.click("Add a model")
        if entry := lookup(model):
            app.choose("Model", entry.title)
        else:
            app.fill("Formula", model)
    return app


def ranking(app):
    # Not by role: an open list of options hides the rest of the page from assistive technology.
    return app.main.locator(".model-list li")


def row(app, title):
    return ranking(app).filter(has=app.page.get_by_text(title, exact=True))


def current(app):
    return app.main.locator(".model-list .current .title")


def menu(app, title, item):
    row(app, title).locator(".more").click()
    return app.click(item, row(app, title))


def verdict(app):
    return app.main.locator(".st-key-compare-verdict strong")
