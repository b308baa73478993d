"""Fit Explorer: the app, and the launcher behind the `fit-explorer` command."""

import argparse
import asyncio
import os
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

# Visitors share the cores, so one large fit must not take them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import streamlit as st
from streamlit import runtime

HERE = Path(__file__).resolve().parent
if str(HERE) not in sys.path:
    sys.path.insert(0, str(HERE))

from pages.ui.platform import patches  # noqa: E402
from pages.ui.platform.network import network_addresses  # noqa: E402
from pages.ui.platform.routes import ROUTES  # noqa: E402
from pages.ui.platform.turns import in_turn  # noqa: E402

_loading = threading.Lock()


def main() -> None:
    with _loading:
        from pages.ui.shell import frame

    with in_turn():
        frame.run()


def _preload() -> None:
    """Import the app while the first visitor's browser is still loading."""
    with _loading:
        import pages.ui.shell.frame  # noqa: F401

    # Otherwise the first check of a fit would keep a whole class waiting while this loads.
    import scipy.stats  # noqa: F401


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    patches.apply()
    # A long computation hands over to other visitors' threads this often.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_preload, daemon=True).start()
    freeing = asyncio.create_task(patches.free_departed_sessions())
    yield
    freeing.cancel()


def _on_script_error(error: Exception) -> bool:
    from pages.ui.components import guard

    return guard.on_script_error(error)


app = st.App(main, routes=ROUTES, lifespan=_lifespan, on_script_error=_on_script_error)


def _announce(addresses: list[str], serving: bool, browse: bool) -> None:
    """Once the port is settled, print the address and open it."""
    from streamlit.web.server.server_util import get_url

    while not runtime.exists():
        time.sleep(0.02)
    host = st.get_option("browser.serverAddress")
    lines = [f"Fit Explorer is running at {get_url(host)}"]
    if serving and host != "localhost":
        lines.append("Hand out that address: anyone on your network can open it.")
        lines += [f"If students cannot, try {get_url(a)}" for a in addresses if a != host]
    elif serving:
        lines.append("This computer is on no network, so nobody else can open it yet.")
    elif st.get_option("server.address") == "127.0.0.1":
        lines.append("It is for this computer only. To serve a room: fit-explorer --class")
    print("", *lines, "Press Ctrl+C to stop.\n", sep="\n  ", flush=True)
    if browse:
        webbrowser.open(get_url(host))


def launch() -> None:
    """The `fit-explorer` command."""
    from streamlit.web import cli

    parser = argparse.ArgumentParser(
        prog="fit-explorer",
        description="Explore least-squares fits on your own data.",
        epilog="Any flag of `streamlit run`, such as --server.port 8080, is passed on.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--class", dest="serving", action="store_true", help="serve everyone on your network"
    )
    parser.add_argument(
        "--server.headless",
        dest="headless",
        metavar="true",
        default=os.environ.get("STREAMLIT_SERVER_HEADLESS", "false"),
        help="do not open a browser",
    )
    options, passed = parser.parse_known_args()
    flags, addresses = ["--logger.hideWelcomeMessage=true"], []
    if options.serving:
        addresses = network_addresses()
        flags.append("--server.address=0.0.0.0")
        flags += [f"--browser.serverAddress={address}" for address in addresses[:1]]
    browse = options.headless.lower() in ("false", "0", "no", "off")
    threading.Thread(
        target=_announce, args=(addresses, options.serving, browse), daemon=True
    ).start()
    cli.main(["run", str(HERE / "app.py"), *flags, *passed], prog_name="fit-explorer")


if __name__ == "__main__":
    launch()
