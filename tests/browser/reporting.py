"""A visitor's hands and eyes on the Report page, and on the files that it gives."""

import runpy
from contextlib import chdir, contextmanager, redirect_stdout
from io import StringIO
from xml.etree import ElementTree

import pandas as pd

# The usual figure, 17 cm wide, in pixels.
WIDTH = 643


def pick(app, label, *options):
    app.main.get_by_role("combobox", name=label).click()
    for option in options:
        app.page.get_by_role("option", name=option, exact=True).click()
    app.page.keyboard.press("Escape")
    return app.idle()


def split_by(app, column):
    app.goto("Data").click("Groups", app.main)
    return app.choose("Split by", column).goto("Report")


def row(place, label):
    return place.get_by_role("row").filter(has_text=label).first


@contextmanager
def opened_report(app, folder, button="Download the report"):
    """Download the report, and open it from the disk with the network off."""
    path = folder / "report.html"
    path.write_bytes(app.download(button))
    with app.context.browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        assert page.locator("img").evaluate("image => image.naturalWidth") == WIDTH
        assert page.evaluate("performance.getEntriesByType('resource').length") == 0
        yield page.locator("html")


def run_script(app, folder, tab="More files", button="Python script"):
    """Download the script and run it. Returns its variables, and its output as `printed`."""
    (folder / "fit.py").write_bytes(app.click(tab).download(button))
    with chdir(folder), redirect_stdout(StringIO()) as output:
        variables = runpy.run_path("fit.py")
    return variables | {"printed": output.getvalue()}


def through_a_link(app, visit):
    """Another visitor, who has opened a link to this work."""
    app.page.get_by_role("button", name="Share and save").click()
    app.page.get_by_role("button", name="Copy link").click()
    app.page.get_by_role("button", name="Link copied").wait_for()
    link = app.page.evaluate("navigator.clipboard.readText()")
    app.page.keyboard.press("Escape")
    app.idle()
    return visit(link.removeprefix(app.url))


def words_in(svg):
    return " ".join("".join(ElementTree.fromstring(svg).itertext()).replace("\u200b", "").split())


def csv_of(columns):
    return pd.DataFrame(columns).to_csv(index=False)
