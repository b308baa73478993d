"""Slow libraries load only when needed. `lint-imports` checks the direction of imports."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BARRED = ("streamlit", "plotly", "pages", "app", "scipy.stats")


def imported_by(code):
    report = f"{code}\nimport sys; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", report], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return set(run.stdout.split())


def test_no_module_of_fitcore_loads_the_app_or_its_libraries():
    loaded = imported_by(
        "import fitcore, importlib, pkgutil\n"
        "for found in pkgutil.walk_packages(fitcore.__path__, 'fitcore.'):\n"
        "    importlib.import_module(found.name)"
    )
    assert "fitcore.formula.parser" in loaded
    assert not loaded.intersection(BARRED)


@pytest.mark.parametrize("slow", ["scipy.stats", "plotly.express"])
def test_the_app_starts_without(slow):
    assert slow not in imported_by("import app, pages.ui.shell.frame")
