"""Sends CSV downloads as they are. Compressing a large one takes far longer than making it."""

from starlette.types import ASGIApp, Receive, Scope, Send


def uncompressed_csv(app: ASGIApp) -> ASGIApp:
    """Middleware that hides the browser's offer to take gzip, if it asks for a CSV file."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].endswith(".csv"):
            headers = [pair for pair in scope["headers"] if pair[0] != b"accept-encoding"]
            scope = {**scope, "headers": headers}
        await app(scope, receive, send)

    return serve
