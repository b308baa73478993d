"""The examples in the library's docstrings give what they show."""

import doctest
import importlib
import pkgutil

import pytest

import fitcore as fc

MODULES = [importlib.import_module(m.name) for m in pkgutil.walk_packages(fc.__path__, "fitcore.")]
EXAMPLES = [
    test
    for module in MODULES
    for test in doctest.DocTestFinder().find(module, extraglobs={"fc": fc})
    if test.examples
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda test: test.name)
def test_an_example_gives_what_it_shows(example):
    assert doctest.DocTestRunner().run(example).failed == 0
