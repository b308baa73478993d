"""Which tests a command runs, repeatable random cases, and no silent skips in CI."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

BROWSER_TESTS = Path(__file__).parent / "browser"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def _names_paths(config):
    return config.args_source == pytest.Config.ArgsSource.ARGS


def pytest_xdist_auto_num_workers(config):
    """Named files run in this process. Otherwise xdist starts a worker for each core."""
    return 0 if _names_paths(config) else None


def pytest_configure(config):
    if not (_names_paths(config) or config.option.markexpr or config.option.keyword):
        config.option.markexpr = "not slow"


def pytest_itemcollected(item):
    if item.path.is_relative_to(BROWSER_TESTS) and not item.get_closest_marker("quick"):
        item.add_marker(pytest.mark.slow)


def _fail_if_skipped(report):
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
