import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pages.ui.platform import turns


def test_short_runs_never_overlap(monkeypatch):
    monkeypatch.setattr(turns, "MAX_TURN_SECONDS", 60)
    events = []

    def run(_):
        with turns.in_turn():
            events.append("start")
            time.sleep(0.002)
            events.append("end")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run, range(24)))
    assert events == ["start", "end"] * 24


def test_a_long_run_holds_up_nobody():
    served = threading.Event()

    def other():
        with turns.in_turn():
            served.set()

    with turns.in_turn():
        threading.Thread(target=other).start()
        assert served.wait(30)


def test_a_run_that_fails_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(turns, "MAX_TURN_SECONDS", 3600)
    with pytest.raises(KeyError), turns.in_turn():
        raise KeyError
    served = threading.Event()

    def other():
        with turns.in_turn():
            served.set()

    threading.Thread(target=other, daemon=True).start()
    assert served.wait(30)
