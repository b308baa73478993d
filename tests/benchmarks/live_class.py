"""A live class under load: `python -m tests.benchmarks.live_class [STUDENTS [SECONDS]]`.

It starts the app on loopback with one room open. Each student loads the page, waits for news as a
phone does, and sends a line every 5 s. A time runs from the send until the projector's request
returns with that line, so it leaves out painting.
"""

import http.client
import json
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.browser.harness import Server

SEND_EVERY = 5
PROJECTOR_PAUSE = 0.2  # As the teacher's page makes between requests.
SERVE = """
import app
from pages.ui.platform.rooms import open_room
room = open_room()
room.start_round("line", {"x": list(range(100)), "y": list(range(100))})
print("Room", room.code, room.key)
app.launch()
"""


class Room:
    def __init__(self, server, seconds):
        self.port = server.port
        self.code, self.key = server.log.partition("Room ")[2].split()[:2]
        self.end = time.monotonic() + seconds

    def ask(self, path, headers, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("POST" if body else "GET", f"/c/{self.code}{path}", body, headers)
        reply = connection.getresponse()
        content = reply.read()
        connection.close()
        assert reply.status == 200, content
        return content

    def listen(self, student):
        self.ask("", {"Accept-Encoding": "gzip"})
        version = ""
        while time.monotonic() < self.end:
            version = json.loads(self.ask(f"/state?after={version}", student))["version"]

    def send(self, student):
        """Each line's slope is the time at which it was sent. Returns how many were sent."""
        time.sleep(random.Random(student["X-Student"]).uniform(0, SEND_EVERY))
        count = 0
        while (now := time.monotonic()) < self.end:
            self.ask("/send", student, json.dumps({"round": 1, "name": "A", "values": [now, 0]}))
            count += 1
            time.sleep(max(0, now + SEND_EVERY - time.monotonic()))
        return count

    def project(self):
        delays, version = {}, ""
        while time.monotonic() < self.end + SEND_EVERY:
            news = json.loads(self.ask(f"/entries?after={version}", {"X-Teacher": self.key}))
            version = news["version"]
            for entry in news["entries"]:
                delays.setdefault(entry["serial"], time.monotonic() - entry["values"][0])
            time.sleep(PROJECTOR_PAUSE)
        return list(delays.values())


def main(count=300, seconds=60):
    students = [{"X-Student": f"{number:032x}"} for number in range(count)]
    command = [sys.executable, "-c", SERVE, "--server.headless=true"]
    with Server(command=command) as server, ThreadPoolExecutor(2 * count + 1) as pool:
        room = Room(server, seconds)
        projector = pool.submit(room.project)
        listening = pool.map(room.listen, students)
        sent, delays = sum(pool.map(room.send, students)), projector.result()
        list(listening)
    median, slow, worst = np.percentile(delays, [50, 95, 100])
    print(f"{count} students sent {sent} lines, and {len(delays)} reached the projector:")
    print(f"median {median:.2f} s, 95% {slow:.2f} s, worst {worst:.2f} s")
    sys.exit(0 if slow <= 1 and sent == len(delays) else "The target, 95% within 1 s, was missed.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
