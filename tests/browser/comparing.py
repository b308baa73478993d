"""What the Compare page's browser tests and its benchmark share."""

from fitcore.examples import EXAMPLES

SIX = EXAMPLES["ten-points"].models


def pick(app, *names):
    """Add catalogue models on the Compare page."""
    box = app.main.get_by_test_id("stMultiSelect").locator("input")
    for name in names:
        box.click()
        box.fill(name)
        app.page.get_by_role("option", name=name, exact=True).click()
        ranking(app).get_by_text(name, exact=True).wait_for()
        app.idle()
    app.page.keyboard.press("Escape")
    return app


def pick_the_six(app):
    """Add to the line the other five models of the ten-point example."""
    return pick(app, *SIX[1:-1]).fill("Add a formula", SIX[-1])


def ranking(app):
    # Not by role: an open list of options hides the rest of the page from assistive technology.
    return app.main.locator('[aria-label^="The models and their scores"] tbody tr')


def scores(app, title):
    """The cells after the first, in the row of the model with that title."""
    named = app.page.get_by_text(title, exact=True)
    return ranking(app).filter(has=named).locator("td:not(:first-child)")


def verdict(app):
    return app.main.locator(".st-key-compare-verdict")
