from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

import fitcore as fc
from fitcore.text import listed, name_rows, sentences

X, Y = [1, 2, 3, 4, 5, 6, 7, 8], [2.1, 3.9, 6.2, 7.9, 10.1, 11.8, 14.2, 15.9]


def verdict():
    return fc.compare(["line", "mean"], X, Y).verdict.headline


def test_the_library_speaks_english_unless_asked():
    with fc.language("zh_Hans"):
        assert verdict() == "数据支持直线。"
    assert verdict() == "The data support the line."


def test_an_unknown_language_is_refused_with_the_known_ones():
    with pytest.raises(fc.FitError, match=r"no language 'xx'.*en, zh_Hans"), fc.language("xx"):
        pass


def test_two_threads_keep_their_own_languages():
    together = Barrier(2)

    def speak(code):
        with fc.language(code):
            together.wait()
            said = name_rows([2, 7])
            together.wait()
        return said

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(speak, ["en", "zh_Hans"])) == ["rows 3 and 8", "第 3 和 8 行"]


def test_lists_and_sentences_are_joined_as_each_language_does():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert sentences("One.", "", "Two.") == "One. Two."
    assert sentences("一。", "二。") == "一。二。"
    with fc.language("zh_Hans"):
        assert listed("abc") == "a、b 和 c"
