"""A wheel, and an install from the repository, each give the library and the command."""

import os
import shutil
import subprocess
import sys
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser import harness

OFFLINE = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
SOURCES = {"fitcore": "", "pages": "fit_explorer/"}


def pip(command, *arguments):
    subprocess.run([sys.executable, "-m", "pip", command, *OFFLINE, *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--wheel-dir", folder, harness.ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_file_and_no_litter(wheel):
    wanted = {"fit_explorer/app.py", "fit_explorer/.streamlit/config.toml"} | {
        prefix + path.relative_to(harness.ROOT).as_posix()
        for folder, prefix in SOURCES.items()
        for path in (harness.ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_runs_from_any_folder(source, wheel, browser, tmp_path):
    if source == "git" and not (shutil.which("git") and (harness.ROOT / ".git").exists()):
        pytest.skip("This is not a git repository.")
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    pip("install", "--target", site, wheel if source == "wheel" else f"git+{harness.ROOT.as_uri()}")
    (elsewhere / "pages").mkdir(parents=True)
    (elsewhere / "app.py").write_text("raise SystemExit('The wrong app.py')")

    # A stand-in for the user's browser, which notes the address that it is given.
    opened, recorder = tmp_path / "opened", tmp_path / "recorder.py"
    recorder.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    env = {
        "PYTHONPATH": str(site),
        "BROWSER": f'"{sys.executable}" "{recorder}" %s',
        "STREAMLIT_SERVER_HEADLESS": "false",
    }
    library = [sys.executable, "-c", "import fitcore; print(fitcore.__file__)"]
    found = subprocess.check_output(library, cwd=elsewhere, env=os.environ | env, text=True)
    assert found.startswith(str(site))

    command = [site / "bin" / "fit-explorer"]
    with (
        harness.Server(command=command, cwd=elsewhere, env=env) as server,
        harness.visitors(browser, server) as visit,
    ):
        app = visit("/compare").goto("Squares").upload("lab.csv", "x,y\n1,6\n2,5\n3,7\n4,10\n")
        expect(app.page.get_by_test_id("sse")).to_contain_text("14")
        expect(app.sidebar).to_have_css("background-color", "rgb(242, 245, 249)")
        assert opened.read_text() == f"http://localhost:{server.port}"
        assert "for this computer only" in server.log
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
