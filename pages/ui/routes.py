"""What the browser asks for outside Streamlit's own protocol."""

from importlib import resources

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

PLOTLY = "library/plotly.js"
_LONGEST_QUESTION = 1000


async def _plotly(_: Request) -> Response:
    """The copy that the plotly package ships. Its address holds the version, so it never ages."""
    path = resources.files("plotly") / "package_data" / "plotly.min.js"
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return FileResponse(str(path), media_type="text/javascript", headers=headers)


async def _refit(request: Request) -> Response:
    from pages.ui.squares import refits  # The server starts before fitcore has loaded.

    if not 0 < int(request.headers.get("content-length", 0)) < _LONGEST_QUESTION:
        return Response(status_code=413)
    try:
        question = await request.body()
    except ClientDisconnect:
        return Response(status_code=400)
    answer = await run_in_threadpool(refits.reply_to, question)
    return Response(answer, media_type="application/json")


# Each takes any URL prefix, which is not known until the flags have been read.
ROUTES = [
    Route(f"/{{prefix:path}}{PLOTLY}", _plotly),
    Route("/{prefix:path}board/refit", _refit, methods=["POST"]),
]
