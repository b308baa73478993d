"""Some routes on a real server in this process, so that a test can reach what lies behind them."""

import socket
import threading
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette


@contextmanager
def serving(routes):
    """Yields the server's address, on loopback."""
    server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="error", ws="none"))
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()
