"""A real server gives back the memory of a visitor who has left."""

import time

from playwright.sync_api import expect

from tests.benchmarks.classroom import Client, growth_file, megabytes
from tests.benchmarks.memory import large_file
from tests.browser import harness


def test_a_refused_upload_is_taken_once_the_visitor_before_has_left(browser):
    content = growth_file("y", 120_000, 0)  # 1.9 MB
    server = harness.Server("--server.disconnectedSessionTTL=2", env={"FIT_EXPLORER_TOTAL_MB": "3"})
    with server, harness.visitors(browser, server) as visit:
        first, second = visit().upload("first.csv", content), visit()
        expect(second.upload("second.csv", content).sidebar).to_contain_text("at most 3 MB")
        first.close()
        for _ in range(15):
            time.sleep(2)
            if "120,000 rows" in second.upload("second.csv", content).sidebar.inner_text():
                break
        expect(second.sidebar).to_contain_text("120,000 rows")


def test_the_last_visitor_to_leave_takes_their_data_with_them():
    with harness.Server("--server.disconnectedSessionTTL=2") as server:
        client = Client(server, 0)
        with client.socket:
            client.run("diagnose")
            before = megabytes(server)
            client.upload(large_file())
            time.sleep(3)  # What reading alone needed is given back meanwhile.
            grown = megabytes(server) - before
        assert grown > 100 and not client.faults
        deadline = time.monotonic() + 30
        while megabytes(server) - before > grown / 3 and time.monotonic() < deadline:
            time.sleep(1)
        assert megabytes(server) - before <= grown / 3
