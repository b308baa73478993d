"""A real server on loopback, a real Chromium, and a visitor who drives the app."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PROJECTOR = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
# By this Streamlit knows to close the sidebar when a page is picked.
PHONE_AGENT = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/150.0 Mobile Safari/537.36"
)
PATIENCE = int(os.environ.get("PATIENCE_MS", 90_000))
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# A busy server is slow to say that a run has begun, so the page notes that it is owed an answer.
WATCH_SOCKET = """{
  const send = WebSocket.prototype.send;
  const answered = () => { window.unanswered = false; };
  WebSocket.prototype.send = function (message) {
    window.socket = this;
    window.unanswered = true;
    window.restingPolls = 0;
    for (const type of ["message", "close"]) this.addEventListener(type, answered);
    send.call(this, message);
  };
}"""
# True once the app has been connected, at rest and fully drawn for several polls in a row.
IDLE = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const resting = !window.unanswered && app?.dataset.testScriptState === "notRunning"
    && app.dataset.testConnectionState === "CONNECTED"
    && document.querySelector('[data-testid="stSidebar"]')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton], [aria-busy=true]');
  window.restingPolls = resting ? (window.restingPolls ?? 0) + 1 : 0;
  return window.restingPolls > 5;
}"""
POLL_MS = 50
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

expect.set_options(timeout=PATIENCE / 2)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def chromium_path():
    """The headless shell comes first, since it needs less processor time."""
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (first, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def wait_for_health(url, process):
    """Whether the app answers at `url` before its process ends or two minutes pass."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        try:
            with direct.open(f"{url}/_stcore/health", timeout=5):
                return True
        except OSError:
            time.sleep(0.1)
    return False


class Server:
    """The app from this source tree, or another `command` that takes Streamlit's flags."""

    def __init__(self, *flags, port=None, prefix="", command=None, cwd=ROOT, env=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}" + (f"/{prefix}" if prefix else "")
        self.command = [
            *(command or [sys.executable, "-m", "streamlit", "run", ROOT / "app.py"]),
            f"--server.port={self.port}",
            f"--server.baseUrlPath={prefix}",
            *flags,
        ]
        self.cwd, self.env = cwd, {**os.environ, "PYTHONUNBUFFERED": "1", **(env or {})}

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory()
        self.log_path = Path(self.folder.name, "server.log")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.folder.cleanup()

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.env, stdout=log, stderr=log
            )
        if not wait_for_health(self.url, self.process):
            self.stop()
            raise RuntimeError(f"The server did not start:\n{self.log}")

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        yield browser
        browser.close()


class Visitor:
    """One person in a browser of their own. `page` is Playwright's."""

    def __init__(self, browser, url, *, phone=False, dark=False, locale="en-US"):
        self.url, self.problems = url, []
        self.context = browser.new_context(
            viewport=PHONE if phone else PROJECTOR,
            locale=locale,
            has_touch=phone,
            user_agent=PHONE_AGENT if phone else None,
            color_scheme="dark" if dark else "light",
            permissions=["clipboard-read", "clipboard-write"],
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(WATCH_SOCKET)
        self.context.on("request", self._note_if_foreign)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(f"Script error: {error}"))
        self.page.on("dialog", self._dismiss)
        self.sidebar = self.page.get_by_test_id("stSidebar")
        self.main = self.page.get_by_test_id("stMain")

    def _note_if_foreign(self, request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.netloc != urlsplit(self.url).netloc:
            self.problems.append(f"Request to another host: {request.url}")

    def _dismiss(self, dialog):
        self.problems.append(f"Dialog: {dialog.message}")
        dialog.dismiss()

    def idle(self):
        """Wait until no script runs. Assert with `expect`, which waits for the result itself."""
        self.page.evaluate("window.restingPolls = 0")
        self.page.wait_for_function(IDLE, polling=POLL_MS)
        return self

    def open(self, path="/"):
        """Load an address afresh, such as `/compare` or `/?example=four-points`."""
        self.page.goto(self.url + path)
        return self.idle()

    def goto(self, title):
        """Change page through the top bar."""
        link = self.page.get_by_role("link", name=title, exact=True)
        link.locator("visible=true").first.click()
        path = "/?" if title == "Squares" else f"/{title.lower()}"
        expect(self.page).to_have_url(re.compile(f"^{re.escape(self.url)}{path}$"))
        return self.idle()

    def open_sidebar(self):
        if (button := self.page.get_by_test_id("stExpandSidebarButton")).count():
            button.click()
        return self

    def _reach(self, control):
        """Open the sidebar if the control is in it, as a visitor would."""
        if control.evaluate("element => !!element.closest('[data-testid=stSidebar]')"):
            self.open_sidebar()
        return control

    def upload(self, file, content=None, within=None):
        """Upload a path, or `content` (text or bytes) under the name `file`."""
        content = Path(file).read_bytes() if content is None else content
        buffer = content.encode() if isinstance(content, str) else content
        if within is None and self.page.viewport_size != PHONE:
            self.open_sidebar()
        field = (within or self.sidebar).locator("input[type=file]").first.element_handle()
        field.set_input_files({"name": Path(file).name, "mimeType": "text/plain", "buffer": buffer})
        self.page.wait_for_function("field => !field.isConnected", arg=field, polling=POLL_MS)
        return self.idle()

    def paste(self, text):
        box = self.open_sidebar().page.get_by_role("textbox", name="Type or paste points")
        box.fill(text)
        box.press("Control+Enter")
        return self.idle()

    def choose(self, label, option, within=None):
        """Pick an option in the select box with that label."""
        box = self._reach((within or self.page).get_by_role("combobox", name=label).first)
        # Any scroll closes the list, even the late report of one that brought the box into view.
        box.scroll_into_view_if_needed()
        self.page.evaluate(NEXT_FRAME)
        box.click()
        if box.is_editable():  # On a phone a short list takes no typing.
            box.fill(option)
        # A model's other names follow its title, after a wide gap.
        named = re.compile(f"^{re.escape(option)}(\N{EM SPACE}|$)", re.IGNORECASE)
        self.page.get_by_role("option").filter(has_text=named).first.click()
        return self.idle()

    def fill(self, label, text, within=None):
        """Type in a text or number box, and press Enter."""
        box = (within or self.page).get_by_label(label, exact=True).and_(self.page.locator("input"))
        self._reach(box.first).fill(str(text))
        box.first.press("Enter")
        return self.idle()

    def click(self, text, within=None):
        """Press the button, tab, toggle or expander that shows this text."""
        shown = (within or self.page).get_by_text(text, exact=True).locator("visible=true")
        self._reach(shown.first).click()
        return self.idle()

    def download(self, text, within=None):
        """Press a button, and return the bytes of the file that it gives."""
        with self.page.expect_download() as waiting:
            (within or self.page).get_by_role("button", name=text).locator(
                "visible=true"
            ).first.click()
        return waiting.value.path().read_bytes()

    def kept(self, other_than=None):
        """Wait until the tab holds a copy of the work, other than the one given, and return it."""
        copy = """([root, old]) => {
          const ending = `:${root}/${history.state?.copy ?? ""}work`;
          const key = Object.keys(sessionStorage).find((key) => key.endsWith(ending));
          return key && sessionStorage[key] !== old && sessionStorage[key];
        }"""
        known = [urlsplit(self.url).path, other_than]
        return self.page.wait_for_function(copy, arg=known, polling=POLL_MS).json_value()

    def screenshot(self, path, height=None):
        """Save a picture of the window, made `height` pixels tall for the moment if given."""
        size = self.page.viewport_size
        self.page.set_viewport_size({**size, "height": height or size["height"]})
        self.idle().page.screenshot(path=path)
        self.page.set_viewport_size(size)
        return self

    def close(self):
        self.context.close()


@contextmanager
def visitors(browser, server, url=None):
    """Yields a maker of visitors. Fails on a traceback, a script error or a foreign request."""
    made, start = [], len(server.log)

    def visit(path="/", **options):
        made.append(Visitor(browser, url or server.url, **options))
        return made[-1].open(path)

    try:
        yield visit
    finally:
        for visitor in made:
            visitor.close()
        log = server.log[start:]
        problems = [problem for visitor in made for problem in visitor.problems]
        assert not problems, problems
        assert "Traceback" not in log, log


@contextmanager
def running(port=None):
    """For scripts: `with running() as visit: visit("/compare", dark=True).screenshot(path)`."""
    with Server(port=port) as server, chromium() as browser, visitors(browser, server) as visit:
        yield visit
