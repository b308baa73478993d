"""The names, titles and search words of the built-in models."""

import pickle

import pytest

import fitcore as fc
from fitcore.fitting.catalogue import FAMILIES, MENU, find_models, lookup
from fitcore.fitting.model import make_model


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("EC50", "dose-response"),
        ("ic50", "dose-response"),
        ("4PL", "dose-response"),
        ("sigmoid", "logistic"),
        ("peak", "gaussians"),
        ("decay", "exponential"),
        ("half life", "exponential"),
        ("michaelis", "michaelis-menten"),
        ("line", "line"),
    ],
)
def test_a_model_is_found_by_what_people_call_it(query, name):
    assert name in [choice.name for choice in find_models(query)[:2]]


def test_no_words_find_the_whole_menu_and_strange_ones_nothing():
    assert find_models(" ") == list(MENU)
    assert find_models("zebra") == []


def test_every_entry_is_a_model_with_a_title_of_its_own():
    assert len({entry.title for entry in fc.CATALOGUE.values()}) == len(fc.CATALOGUE)
    assert all(make_model(name).entry == entry for name, entry in fc.CATALOGUE.items())


@pytest.mark.parametrize("text", ["3 gaussians", "3 Gaussian", "3_gaussians", "3gaussians"])
def test_a_family_member_knows_its_family_and_count(text):
    entry = lookup(text)
    assert (entry.family, entry.count, entry.title) == (
        FAMILIES["gaussians"],
        3,
        "3 Gaussian peaks",
    )
    assert make_model(text).params[:4] == ("a1", "mu1", "s1", "a2")


@pytest.mark.parametrize("text", ["gaussians", "0 gaussians", "9 lorentzians", "voigt"])
def test_a_number_of_peaks_out_of_range_is_refused(text):
    with pytest.raises(fc.FormulaError, match="number of peaks from 1 to 8"):
        lookup(text)


@pytest.mark.parametrize(
    ("query", "name"),
    [("米氏", "michaelis-menten"), ("半衰期", "exponential"), ("冷却", "exponential with offset")],
)
def test_a_model_is_found_by_its_chinese_names(query, name):
    assert find_models(query)[0].name == name


def test_in_chinese_the_words_change_and_the_ids_do_not():
    with fc.language("zh_Hans"):
        entry = lookup("3 gaussians")
        assert (entry.name, entry.title) == ("3 gaussians", "3 个高斯峰")
        assert entry.family.label == "峰的个数"
        assert {"光谱", "spectrum", "(Gaussian)"} <= set(entry.words.split())
        assert find_models("ic50")[0].name == "dose-response"
        assert len({each.title for each in fc.CATALOGUE.values()}) == len(fc.CATALOGUE)
    assert entry.title == "3 Gaussian peaks"


def test_every_entry_can_be_pickled():
    assert pickle.loads(pickle.dumps(fc.CATALOGUE)) == fc.CATALOGUE
