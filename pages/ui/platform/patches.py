"""The changes to Streamlit that no setting offers. Each prevents a loss or a leak."""

import asyncio
from typing import Any

from streamlit import get_option, net_util, runtime
from streamlit.runtime.state.safe_session_state import SafeSessionState

from pages.ui.platform import memory, rooms

_run_callbacks = SafeSessionState.on_script_will_rerun


def _run_callbacks_to_the_end(self: SafeSessionState, *args: Any, **options: Any) -> None:
    """Streamlit stops a callback when the next click arrives, and never runs it again.

    That would lose a file that is still being read, or text typed just before a change of page.
    """
    own = vars(self)
    interrupt, own["_yield_callback"] = own["_yield_callback"], lambda: None
    try:
        _run_callbacks(self, *args, **options)
    finally:
        own["_yield_callback"] = interrupt


def apply() -> None:
    SafeSessionState.on_script_will_rerun = _run_callbacks_to_the_end  # type: ignore[method-assign]
    # On seeing a strange origin, Streamlit would ask an outside host for this computer's address.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


async def free_departed_sessions() -> None:
    """Free what departed visitors held, for as long as the server runs.

    Streamlit drops an expired session only when another visitor leaves, and even then its tables
    wait in a reference cycle for a full collection, which may be hours away. It holds on to the
    last visitor's session until the next one comes, so each is emptied here.
    """
    while True:
        await asyncio.sleep(max(get_option("server.disconnectedSessionTTL") / 4, 1))
        server: Any = runtime.get_instance()
        for _, departed in server._session_mgr._session_storage._cache.expire():
            departed.session.shutdown()  # This lets go of its downloads.
            departed.session.session_state.clear()
        rooms.expire_rooms()
        memory.release()
