"""The changes to Streamlit that no setting offers."""

import asyncio
import gc
import socket
from contextlib import suppress
from typing import Any

from streamlit import get_option, net_util, runtime
from streamlit.runtime.state.safe_session_state import SafeSessionState
from streamlit.web.server.starlette import starlette_gzip_middleware as packing
from uvicorn.protocols.http.auto import AutoHTTPProtocol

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
