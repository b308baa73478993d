"""What the browser asks for outside Streamlit's own protocol."""

from contextlib import suppress
from typing import Protocol
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from fitcore.text import language
from pages.ui.platform.assets import PLOTLY, STATIC, packed_plotly
from pages.ui.platform.class_routes import CLASS_ROUTES
from pages.ui.platform.languages import language_of, preferred, script_messages

_FILES = StaticFiles(directory=STATIC)
MAX_QUESTION_BYTES = 50_000


class Answerer(Protocol):
    def reply_to(self, question: bytes) -> bytes: ...


# By a token that only that visitor's board knows. An entry goes with its session.
BOARDS: WeakValueDictionary[str, Answerer] = WeakValueDictionary()


async def _plotly(_: Request) -> Response:
    # The address holds the version, so a browser may keep it for good.
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    script = await run_in_threadpool(packed_plotly)
    return Response(script, media_type="text/javascript", headers=headers)


async def _asset(request: Request) -> Response:
    response = await _FILES.get_response(request.path_params["file"], request.scope)
    response.headers["Cache-Control"] = "no-cache"  # Or an upgrade would mix old and new modules.
    return response


def _messages(request: Request) -> Response:
    messages = script_messages(preferred(request.path_params["code"], ""))
    return Response(messages, media_type="application/json", headers={"Cache-Control": "no-cache"})


async def _board_question(request: Request) -> Response:
    board = BOARDS.get(request.headers.get("x-board", ""))
    answer = b"null"
    if board and 0 < int(request.headers.get("content-length", 0)) < MAX_QUESTION_BYTES:
        with suppress(ClientDisconnect), language(language_of(request)):
            answer = await run_in_threadpool(board.reply_to, await request.body())
    return Response(answer, media_type="application/json")


async def _first_page(request: Request) -> Response:
    """Streamlit gives the first page no address but the app's own."""
    return RedirectResponse(f"./?{request.url.query}".removesuffix("?"))


# Each takes any URL prefix, which is not known until the flags have been read.
ROUTES = [
    Route(f"/{{prefix:path}}{PLOTLY}", _plotly),
    Route("/{prefix:path}assets/messages/{code}.json", _messages),
    Route("/{prefix:path}assets/{file:path}", _asset),
    Route("/{prefix:path}board/question", _board_question, methods=["POST"]),
    Route("/squares", _first_page),
    Route("/{prefix:path}/squares", _first_page),
    *CLASS_ROUTES,
]
