"""A class at once: `python -m tests.benchmarks.classroom [--visitors 30] [--hog]`.

It starts its own server on loopback. Visitors arrive, upload files of their own, then add a
model or change page every few seconds. They speak the browser's protocol without a browser, so
a response's time runs from the request to the end of the script, and leaves out painting.
"""

import argparse
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from pages.ui.shell.pages import PAGES
from tests.browser.harness import Server

MODELS = ["line", "quadratic", "cubic", "exponential", "power", "logistic", "michaelis-menten"]
HOPELESS = " + ".join(f"a{i}*sin(b{i}*x^c{i})" for i in range(10))
PAUSE = 3
PATIENCE = 120


class Client:
    """One tab. `times` holds each response's seconds, and `faults` whatever went wrong."""

    def __init__(self, server, number):
        self.url, self.name = server.url, f"visitor{number:03}q"
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.get(f"{self.url}/_stcore/health", timeout=PATIENCE)
        self.token = self.http.cookies["_streamlit_xsrf"]
        self.socket = connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream",
            subprotocols=["streamlit", self.token],
            max_size=None,
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
        )
        self.page, self.widgets, self.times, self.faults = "", {}, [], []

    def _messages(self, request):
        self.socket.send(request.SerializeToString())
        self.response = bytearray()
        while True:
            raw = self.socket.recv(PATIENCE)
            self.response += raw
            if others := set(re.findall(rb"visitor\d{3}q", raw)) - {self.name.encode()}:
                self.faults.append(f"saw the data of {others}")
            yield ForwardMsg.FromString(raw)

    def run(self, page=None, change=None):
        """Ask for a page, or report a widget's change, and read until the script ends."""
        self.page = self.page if page is None else page
        request, start = BackMsg(), time.perf_counter()
        request.rerun_script.page_name = "" if self.page == "squares" else self.page
        request.rerun_script.widget_states.widgets.extend([change] if change else [])
        for message in self._messages(request):
            if message.new_session.initialize.session_id:
                self.session = message.new_session.initialize.session_id
            if kind := message.delta.new_element.WhichOneof("type"):
                self._note(kind, getattr(message.delta.new_element, kind))
            ended = message.WhichOneof("type") == "script_finished"
            if ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                break
        self.times.append((self.page, time.perf_counter() - start))

    def _note(self, kind, element):
        if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
            self.faults.append(f"{self.page}: {str(element)[:200]}")
        elif hasattr(element, "label") and hasattr(element, "id"):
            self.widgets[kind, element.label] = element.id

    def upload(self, content):
        request = BackMsg()
        request.file_urls_request.request_id = "1"
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name := f"{self.name}.csv")
        reply = next(m for m in self._messages(request) if m.HasField("file_urls_response"))
        urls = reply.file_urls_response.file_urls[0]
        self.http.put(
            self.url + urls.upload_url,
            files={"file": (name, content)},
            headers={"X-Xsrftoken": self.token},
            timeout=PATIENCE,
        ).raise_for_status()
        change = WidgetState(id=self.widgets["file_uploader", "Upload a file"])
        files = change.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        self.run(change=change)

    def add_model(self, text):
        """Type it under "Add a model" on Compare."""
        if self.page != "compare":
            self.run("compare")
        self.run(change=WidgetState(id=self.widgets["text_input", "Formula"], string_value=text))
        if text.encode() not in self.response.lower():
            self.faults.append(f"compare: {text} was not added")


def growth_file(name, rows, seed):
    noise = np.random.default_rng(seed)
    x = noise.uniform(1, 10, rows)
    y = 3 * np.exp(0.25 * x) + noise.normal(0, 1, rows) + 5
    return (f"time,{name}\n" + "".join(map("{:.5f},{:.4f}\n".format, x, y))).encode()


def student(server, number, options, end):
    choices = random.Random(number)
    time.sleep(options.arrival * number / options.visitors)
    client = Client(server, number)
    with client.socket:
        client.run("squares")
        client.upload(growth_file(client.name, choices.randint(10, 500), number))
        while time.monotonic() + PAUSE < end:
            time.sleep(PAUSE * choices.uniform(0.8, 1.2))
            if choices.random() < 0.5:
                client.add_model(choices.choice(MODELS))
            else:
                client.run(choices.choice(list(PAGES)))
    return client


def hog(server, content, end):
    """A million rows, on every page, and a formula that has no good fit."""
    client = Client(server, 999)
    with client.socket:
        client.run("squares")
        client.upload(content)
        for page in PAGES:
            if time.monotonic() < end:
                client.run(page)
        for text in (*MODELS, HOPELESS):
            if time.monotonic() < end:
                client.add_model(text)


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def lesson(server, options, large):
    """One lesson. Returns whether it met the target."""
    end = time.monotonic() + options.arrival + options.seconds
    with ThreadPoolExecutor(options.visitors + 1) as pool:
        heavy = pool.submit(hog, server, large, end) if large else None
        jobs = [pool.submit(student, server, n, options, end) for n in range(options.visitors)]
        clients = [job.result() for job in jobs]
        if heavy:
            heavy.result()
    times = [pair for client in clients for pair in client.times]
    faults = [fault for client in clients for fault in client.faults]
    for page in (*PAGES, "all"):
        if seconds := [taken for where, taken in times if page in (where, "all")]:
            median, slow, worst = np.percentile(seconds, [50, 95, 100])
            spread = f"median {median:.2f} s, 95% {slow:.2f} s, worst {worst:.2f} s"
            print(f"{page:9}{len(seconds):5} responses: {spread}")
    memory = megabytes(server)
    print(f"{len(faults)} faults; the server holds {memory:.0f} MB", *faults[:5], "", sep="\n")
    return slow <= 1 and not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--arrival", type=float, default=30, help="seconds in which all arrive")
    parser.add_argument("--seconds", type=float, default=45, help="how long all then work")
    parser.add_argument("--lessons", type=int, default=1, help="repeat, to see memory level off")
    parser.add_argument("--hog", action="store_true", help=hog.__doc__)
    options = parser.parse_args()
    large = growth_file("y", 1_000_000, 0) if options.hog else None
    # Between lessons, those who left must be forgotten sooner than the usual two minutes.
    flags = ["--server.disconnectedSessionTTL=20"] if options.lessons > 1 else []
    with Server(*flags) as server:
        met = all([lesson(server, options, large) for _ in range(options.lessons)])  # noqa: C419
        if "Traceback" in server.log:
            sys.exit(server.log)
    sys.exit(0 if met else "The target, 95% within 1 s and no fault, was missed.")


if __name__ == "__main__":
    main()
