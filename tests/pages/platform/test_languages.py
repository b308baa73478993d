import pytest

from pages.ui.platform.languages import preferred


@pytest.mark.parametrize(
    ("chosen", "accepted", "code"),
    [
        (None, "zh-CN,zh;q=0.9,en;q=0.8", "zh_Hans"),
        (None, "zh-TW", "zh_Hans"),
        (None, "en-GB,zh;q=0.5", "en"),
        (None, "de-DE, ZH;q=0.8", "zh_Hans"),
        (None, "de-DE", "en"),
        (None, "", "en"),
        ("en", "zh-CN", "en"),
        ("zh_Hans", "en-US", "zh_Hans"),
        ("../other", "en-US", "en"),
    ],
)
def test_a_choice_comes_first_and_then_the_browsers_order(chosen, accepted, code):
    assert preferred(chosen, accepted) == code
