"""Bringing data in through the sidebar."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.comparing import row

LAB = "Length (m),Period (s),Mass (g)\n0.2,0.90,50\n0.4,1.27,51\n0.6,1.55,49\n0.8,1.80,50\n"


def test_an_upload_takes_effect_holds_across_pages_and_can_be_undone(visit):
    app = (
        visit().upload("lab.csv", LAB).choose("y column", "Mass (g)").goto("Compare").open_sidebar()
    )
    expect(app.sidebar).to_contain_text("lab.csv · 4 rows")
    expect(app.main.locator(".ytitle").first).to_have_text("Mass (g)")
    app.click("Swap", app.sidebar)
    expect(app.main.locator(".xtitle").first).to_have_text("Mass (g)")
    app.click("Undo").click("Undo").click("Undo")
    expect(app.sidebar).to_contain_text("10 rows")


def test_input_that_cannot_be_read_leaves_the_work_as_it_was(visit):
    app = visit().paste("(1, 6) (2, 5) (3, 7) (4, 10)")
    expect(app.page.get_by_test_id("sse")).to_have_text(re.compile(r"^14(\.0*)?$"))
    app.upload("paper.pdf", b"%PDF-1.7\n\x00\x01\x02")
    expect(app.sidebar.get_by_role("alert")).to_contain_text("PDF")
    app.paste("no numbers here")
    expect(app.sidebar.get_by_role("alert")).to_have_count(2)
    expect(app.page.get_by_role("textbox", name="Type or paste")).to_have_value("no numbers here")
    expect(app.sidebar).to_contain_text("4 rows")


def test_the_other_reading_is_one_click_away(visit):
    app = visit().upload("days.csv", "day,y\n03/04/2024,1\n04/04/2024,2\n05/04/2024,4\n")
    button = app.sidebar.locator('[class*="alternative"] button:visible')
    offered = button.inner_text()
    button.click()
    expect(button).not_to_have_text(offered)


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "**a** $b$ :red[c] :smile: -> www.d.org `e` &amp;"]
)
def test_a_name_shows_as_it_was_typed(visit, name):
    app = visit("/diagnose").upload(f"{name[:30]}.csv", f'"{name}",y\n1,2\n2,4.1\n3,5.9\n4,8.3\n')
    app.fill("Formula", "k*t + c")
    question = app.main.get_by_text("Which symbol stands for").first
    assert question.inner_text().replace("\u2060", "") == f"Which symbol stands for {name}?"
    app.main.get_by_role("radio", name="t", exact=True).click()
    expect(app.main.get_by_role("radio", name="t", exact=True)).to_be_checked()
    expect(app.main).to_contain_text("2.07")
    expect(app.goto("Compare").main.locator(".xtitle").first).to_have_text(name)


def test_a_click_does_not_cancel_a_file_that_is_still_being_read(visit):
    app = visit()
    rows = "".join(f"{i};{i % 7},5\n" for i in range(300_000))
    # Changes page the moment that the file starts a run.
    app.page.evaluate("""() => {
      const app = document.querySelector('[data-testid="stApp"]');
      new MutationObserver((_, observer) => {
        if (app.dataset.testScriptState !== "running") return;
        observer.disconnect();
        document.querySelector(".st-key-bar-steps a").click();
      }).observe(app, { attributeFilter: ["data-test-script-state"] });
    }""")
    app.upload("large.csv", f"x;y\n{rows}")
    expect(app.page).to_have_url(f"{app.url}/steps")
    expect(app.sidebar).to_contain_text("300,000 rows")


@pytest.mark.parametrize("title", ["spring_" * 9, "实验数据" * 9, "<i title='a'>b &amp; c"])
def test_a_title_shares_one_line_with_the_count_of_rows(visit, title):
    app = visit().upload(f"{title}.csv", LAB)
    shown = app.sidebar.get_by_title(f"{title}.csv")
    expect(shown).to_have_text(f"{title}.csv")
    name, rows = shown.bounding_box(), app.sidebar.get_by_text("4 rows").bounding_box()
    assert (name["y"], name["height"]) == (rows["y"], rows["height"])


def line_through(visit, file):
    app = visit("/compare").open_sidebar().upload("lab.csv", file)
    row(app, "Line").click()
    return app.idle()


def test_a_column_of_uncertainties_is_offered_and_weights_the_fit_once_taken(visit):
    app = line_through(visit, "x,y,sigma\n0,0,1\n1,0,1\n2,6,0.5\n")
    expect(app.main).to_contain_text("slope = 3.0")
    app.click("Use sigma as error bars", app.sidebar)
    # By hand, with weights 1, 1 and 4: Sxy = 12 and Sxx = 3.5.
    expect(app.main).to_contain_text("slope = 3.43 ± 0.53")
    expect(app.sidebar.get_by_text("as error bars")).to_have_count(0)
    app.click("Undo")
    expect(app.main).to_contain_text("slope = 3.0")


def test_error_bars_that_are_named_for_y_change_with_it(visit):
    file = "t,V,V_err,I,I_err,R\n0,0,1,0,2,0\n1,1,1,1,2,0\n2,2,1,2,2,6\n"
    app = line_through(visit, file)
    app.click("Use V_err as error bars", app.sidebar)
    # The slope's error is sigma/√2 for these t, or √6/√2 from the scatter of R.
    expect(app.main).to_contain_text("slope = 1.00 ± 0.71")
    expect(app.choose("y column", "I").main).to_contain_text("slope = 1.0 ± 1.4")
    expect(app.choose("y column", "R").main).to_contain_text("slope = 3.0 ± 1.7")


def test_numbered_trials_are_averaged_by_one_click(visit):
    rows = "1,5,6,7\n2,4,5,6\n3,7,7,7\n4,8,11,11\n"  # Their means are 6, 5, 7 and 10.
    app = line_through(visit, f"Load,Trial 1,Trial 2,Trial 3\n{rows}")
    app.click("Fit the mean of 3 trials", app.sidebar)
    expect(app.main).to_contain_text("slope = 1.40 ± 0.65")
    expect(app.sidebar.get_by_text(re.compile("as error bars|the mean of"))).to_have_count(0)


def test_the_search_is_offered_again_once_the_points_change(visit):
    app = visit().upload("lab.csv", LAB).click("Find the best fit").open_sidebar()
    offer = app.sidebar.get_by_text("Find the best fit")
    expect(offer).to_have_count(0)
    app.click("Swap", app.sidebar)
    expect(offer).to_be_visible()


def test_on_a_phone_the_search_uncovers_its_result(visit):
    app = visit(phone=True).open_sidebar().upload("lab.csv", LAB).click("Find the best fit")
    expect(app.sidebar).to_have_attribute("data-collapsed", "true")
    expect(row(app, "Line")).to_be_visible()


def test_a_scroll_made_while_an_expander_opens_stays(visit):
    app = visit("/").upload("bars.csv", "x,y,dy\n1,2,.1\n2,4,.2\n3,5,.1\n4,9,.3\n")
    scroller = app.page.get_by_test_id("stSidebarContent")
    # The browser does it all, so the scroll comes during the animation however slowly this runs.
    scrolled = scroller.evaluate("""async (scroller) => {
      const expander = [...scroller.querySelectorAll("details")].at(-1);
      expander.firstChild.click();
      await new Promise(requestAnimationFrame);
      const [opening] = expander.getAnimations();
      opening.currentTime = 300;
      scroller.scrollTop = 100;
      await new Promise((done) => opening.addEventListener("finish", done));
      await new Promise(requestAnimationFrame);
      return scroller.scrollTop;
    }""")
    assert scrolled == 100
    app.choose("How uncertain are the points?", "They are counts")
    expect(app.sidebar.get_by_role("combobox", name="How uncertain")).to_have_value(
        "They are counts"
    )
