"""A run's messages wait for each other, but not for long, and none is lost."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSessionState
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue

from pages.ui.platform import patches


class Running(SimpleNamespace):
    def __init__(self):
        self.woken, self._browser_queue = asyncio.Event(), ForwardMsgQueue()
        self._state = AppSessionState.APP_IS_RUNNING
        self._message_enqueued_callback = self.woken.set

    def send(self, *kinds):
        for kind in kinds:
            self._browser_queue.enqueue(ForwardMsg(**{kind: {}}))
        return [message.WhichOneof("type") for message in patches._flush_together(self)]


def in_own_loop(coroutine):
    """Playwright keeps a loop running on this thread once a browser test has run."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()


def test_a_quick_run_is_announced_and_then_sent_whole(monkeypatch):
    monkeypatch.setattr(patches, "HOLD", 60)

    async def run():
        session = Running()
        assert session.send("new_session", "navigation") == ["new_session"]
        assert session.send("delta") == []
        session._browser_queue.clear()  # As the next run does.
        assert session.send("new_session") == []
        session._state = AppSessionState.APP_NOT_RUNNING
        assert session.send() == ["navigation", "delta", "new_session"]
        assert session.send() == []

    in_own_loop(run())


def test_a_slow_run_shows_what_it_has_without_another_message():
    async def run():
        session = Running()
        sent = session.send("delta")
        while not sent:
            await asyncio.wait_for(session.woken.wait(), 30)
            session.woken.clear()
            sent = session.send()
        assert sent == ["delta"]

    in_own_loop(run())
