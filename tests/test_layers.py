"""fitcore stands alone, and the app starts without its slowest imports."""

import ast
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


def test_no_function_of_fitcore_imports_them_later():
    for path in (ROOT / "fitcore").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                stem = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    name = f"{stem}{alias.name}."
                    if (path.name, name) != ("notebook.py", "plotly.graph_objects."):
                        assert not name.startswith(tuple(f"{b}." for b in BARRED[:-1])), path


@pytest.mark.parametrize("slow", ["scipy.stats", "plotly.express"])
def test_the_app_starts_without(slow):
    assert slow not in imported_by("import app, pages.ui.shell.frame")
