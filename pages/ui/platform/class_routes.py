"""A live class over HTTP. A student's page needs no Streamlit session, so one process holds many.

A request with `?after=VERSION` is answered as soon as there is something newer. No route reveals,
removes or ends anything: only the teacher's own session does.
"""

import re
from collections.abc import Awaitable, Callable

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from fitcore.text import language, tr
from pages.ui.platform.languages import language_of
from pages.ui.platform.rooms import Room, RoomError, find_room, room_with_code
from pages.ui.platform.standalone import student_page

WAIT_SECONDS = 25  # Proxies and phones drop a request that is silent for much longer.
MAX_BODY_BYTES = 1000
_TOKEN = re.compile(r"[0-9a-f]{32}")


class _Sent(msgspec.Struct):
    round: int
    name: str
    values: tuple[float, float]


def _found(room: Room | None) -> Room:
    if room is None:
        raise RoomError(tr("There is no class at this address. It may have ended."), 404)
    return room


def _student_room(request: Request) -> Room:
    return _found(room_with_code(request.path_params["code"]))


def _teacher_room(request: Request) -> Room:
    return _found(find_room(request.path_params["code"], request.headers.get("x-teacher", "")))


def _token(request: Request) -> str:
    token = request.headers.get("x-student", "")
    if not _TOKEN.fullmatch(token):
        raise RoomError(tr("This page did not say which student it belongs to. Reload it."))
    return token


async def _state(request: Request) -> object:
    room, token = _student_room(request), _token(request)
    await room.for_students.wait(request.query_params.get("after"), WAIT_SECONDS)
    return _student_room(request).student_view(token)  # The class may have ended meanwhile.


async def _entries(request: Request) -> object:
    await _teacher_room(request).for_teacher.wait(request.query_params.get("after"), WAIT_SECONDS)
    return _teacher_room(request).teacher_view()


async def _send(request: Request) -> object:
    room, token, body = _student_room(request), _token(request), b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_BODY_BYTES:
                raise RoomError(
                    tr("An entry may have at most {most:,} bytes.", most=MAX_BODY_BYTES), 413
                )
        sent = msgspec.json.decode(body, type=_Sent)
    except (msgspec.DecodeError, UnicodeError, ClientDisconnect):
        raise RoomError(tr("An entry needs a name and two numbers.")) from None
    room.receive(token, sent.round, sent.name, sent.values)
    return {}


def _route(name: str, method: str, answer: Callable[[Request], Awaitable[object]]) -> Route:
    async def respond(request: Request) -> Response:
        try:
            with language(language_of(request)):
                content, status = await answer(request), 200
        except RoomError as error:
            content, status = {"error": str(error)}, error.status
        headers = {"Cache-Control": "no-store"}
        return Response(msgspec.json.encode(content), status, headers, "application/json")

    return Route(f"/{{prefix:path}}c/{{code}}/{name}", respond, methods=[method])


def _page(request: Request) -> Response:
    """The same page for any code. It asks for its class, and says if there is none."""
    return HTMLResponse(student_page(language_of(request)), headers={"Cache-Control": "no-cache"})


CLASS_ROUTES = [
    Route("/c/{code}", _page),
    Route("/{prefix:path}/c/{code}", _page),
    _route("state", "GET", _state),
    _route("send", "POST", _send),
    _route("entries", "GET", _entries),
]
