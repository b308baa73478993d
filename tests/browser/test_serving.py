"""The documented nginx set-up, with two processes under a URL prefix, all on loopback."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import harness

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def nginx(folder, first, second):
    """nginx with the manual's own configuration, on free ports."""
    manual = (harness.ROOT / "docs/serving.md").read_text(encoding="utf-8")
    port, site = harness.free_port(), re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
    site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors; events {{}}"
        f"http {{ access_log {folder}/access; {paths} {site} }}"
    )
    process = subprocess.Popen([NGINX, "-e", folder / "errors", "-c", folder / "nginx.conf"])
    try:
        url = f"http://127.0.0.1:{port}/fit"
        assert harness.wait_for_health(url, process), (folder / "errors").read_text()
        yield url
    finally:
        process.terminate()
        process.wait()


@pytest.mark.skipif(NGINX is None, reason="nginx is not installed.")
def test_uploads_the_board_and_links_work_behind_nginx(browser, tmp_path):
    with (
        harness.Server(prefix="fit") as first,
        harness.Server(prefix="fit") as second,
        nginx(tmp_path, first, second) as url,
        harness.visitors(browser, first, url) as visit,
    ):
        # Each visitor's upload must reach the process that holds their session.
        for number in range(3):
            app = visit().upload(f"lab{number}.csv", "x,y\n1,6\n2,5\n3,7\n4,10\n")
            total = app.page.get_by_test_id("sse")
            expect(total).to_have_text(re.compile(r"^14(\.0*)?$"))
        flat = total.inner_text()
        app.page.get_by_role("slider", name="Slope").press("PageUp")
        expect(total).not_to_have_text(flat)

        app.goto("Compare").click("Share and save")
        link = app.page.get_by_label("Link to this work").input_value()
        assert link.startswith(f"{url}/compare?")
        expect(visit(link.removeprefix(url)).sidebar).to_contain_text("lab2.csv")
        assert link[-40:] not in (tmp_path / "access").read_text() + first.log + second.log
        assert "Traceback" not in second.log
