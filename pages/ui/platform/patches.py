"""The changes to Streamlit that no setting offers."""

import asyncio
import gc
import socket
import time
from contextlib import suppress
from itertools import takewhile
from typing import Any

from streamlit import get_option, net_util, runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession, AppSessionState
from streamlit.runtime.state.safe_session_state import SafeSessionState
from streamlit.web.server.starlette import starlette_gzip_middleware as packing
from uvicorn.protocols.http.auto import AutoHTTPProtocol

# In seconds: the longest that a message waits for the rest of its run.
HOLD = 0.1
_NEWS = ("new_session", "session_status_changed")

_flush = AppSession.flush_browser_queue
_run_callbacks = SafeSessionState.on_script_will_rerun
_sent_unpacked = packing._should_bypass_gzip
_connect = AutoHTTPProtocol.connection_made


def _run_callbacks_to_the_end(self: SafeSessionState, *args: Any, **options: Any) -> None:
    """Streamlit stops a callback when the next click arrives, and never runs it again.

    That would lose a file that is still being read, or text typed just before a change of page.
    """
    own = vars(self)
    interrupt, own["_yield_callback"] = own.get("_yield_callback"), lambda: None
    try:
        _run_callbacks(self, *args, **options)
    finally:
        own["_yield_callback"] = interrupt


def _flush_together(self: AppSession) -> list[ForwardMsg]:
    """The browser renders the whole app for each batch, so a quick run is sent as one.

    The news that it has begun goes at once. The rest waits outside Streamlit's queue, which the
    next run would empty.
    """
    now, own = time.monotonic(), vars(self)
    due, held = own.pop("held", (now + HOLD, []))
    messages: list[ForwardMsg] = held + _flush(self)
    if self._state != AppSessionState.APP_IS_RUNNING or now >= due:
        return messages
    news = list(takewhile(lambda message: message.WhichOneof("type") in _NEWS, messages))
    if rest := messages[len(news) :]:
        own["held"] = due, rest
        asyncio.get_running_loop().call_later(due - now, own["_message_enqueued_callback"])
    return news


def _connect_without_delay(self: Any, transport: asyncio.BaseTransport) -> None:
    """Streamlit's socket keeps Nagle's algorithm, which holds small replies back by 40 ms."""
    with suppress(OSError):  # A Unix socket has no such option.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _connect(self, transport)


def _downloads_too(path: str, base_url: str = "") -> bool:
    """Packing a large download takes ten times as long as making it."""
    return _sent_unpacked(path, base_url) or packing._is_media_path(path, base_url)


def apply() -> None:
    packing._should_bypass_gzip = _downloads_too
    AppSession.flush_browser_queue = _flush_together  # type: ignore[method-assign]
    AutoHTTPProtocol.connection_made = _connect_without_delay  # type: ignore[method-assign]
    SafeSessionState.on_script_will_rerun = _run_callbacks_to_the_end  # type: ignore[method-assign]
    # On seeing a strange origin, Streamlit would ask an outside host for this computer's address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


async def sweep() -> None:
    """Free what departed visitors held, for as long as the server runs.

    Streamlit drops an expired session only when another visitor leaves, and even then its tables
    wait in a reference cycle for a full collection, which may be hours away.
    """
    while True:
        await asyncio.sleep(max(get_option("server.disconnectedSessionTTL") / 4, 1))
        with suppress(AttributeError):  # A later Streamlit may keep them elsewhere.
            server: Any = runtime.get_instance()
            server._session_mgr._session_storage._cache.expire()
        gc.collect()
