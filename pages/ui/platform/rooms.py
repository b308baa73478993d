"""Live classes: a room passes a lesson to the students, and their entries to the teacher.

A room knows nothing of fitting. The teacher's script calls it from its own thread, and the routes
call it from the server's event loop, so every change is made under the room's lock.
"""

import asyncio
import secrets
import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from fitcore import FitError
from fitcore.text import tr

MAX_ROOMS = 50
MAX_STUDENTS = 400
MAX_NAME = 40
MAX_VALUE = 1e100
MAX_SENDS = 5  # By one student, in SEND_SECONDS.
SEND_SECONDS = 5
MAX_WAITING = 3 * MAX_STUDENTS  # A reloaded page leaves its last request waiting for a while.
IDLE_SECONDS = 2 * 60 * 60
# No two of these look alike. Eight of them make 850 billion codes.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 8


class RoomError(FitError):
    """A refusal, with the HTTP status that goes with it."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class StudentEntry:
    """A student's line or point. `id` is the student's number; `serial` rises with each send."""

    id: int
    name: str
    values: tuple[float, float]
    serial: int


# From the entries, the answer for everyone and each student's own result, by the entry's id.
Judge = Callable[[list[StudentEntry]], tuple[Any, Mapping[int, Any]]]


@dataclass
class _Seat:
    id: int
    sends: deque[float] = field(default_factory=lambda: deque(maxlen=MAX_SENDS))


class Changes:
    """A count of changes, which any thread may raise and a request may wait on."""

    def __init__(self) -> None:
        self.version = 0
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def announce(self) -> None:
        self.version += 1
        for event, loop in self._waiting.copy().items():
            loop.call_soon_threadsafe(event.set)

    async def wait(self, seen: str | None, seconds: float) -> None:
        """Return once the version is not the one seen, or after so many seconds."""
        if len(self._waiting) >= MAX_WAITING:
            raise RoomError(
                tr("Too many devices are following this class. Try again shortly."), 429
            )
        event = asyncio.Event()
        self._waiting[event] = asyncio.get_running_loop()
        try:
            if seen == str(self.version):
                with suppress(TimeoutError):
                    await asyncio.wait_for(event.wait(), seconds)
        finally:
            del self._waiting[event]


class Room:
    """One class. Students know its `code`; only the teacher's tab knows its `key`."""

    def __init__(self) -> None:
        self.code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        self.key = secrets.token_hex(16)
        self.round = 0
        self.mode = "line"
        self.lesson: Any = None
        self.revealed = False
        self.last_taught = monotonic()
        self.for_students, self.for_teacher = Changes(), Changes()
        self._lock = threading.RLock()
        self._seats: dict[str, _Seat] = {}  # By the secret token of each student's browser.
        self._entries: dict[int, StudentEntry] = {}
        self._answer: Any = None
        self._results: Mapping[int, Any] = {}
        self._seated = self._sent = 0

    def start_round(self, mode: str, lesson: Any) -> None:
        """Clear the entries and any answer. Every student receives the whole of `lesson`."""
        with self._lock:
            self.round += 1
            self.mode, self.lesson, self.revealed = mode, lesson, False
            self._entries, self._answer, self._results = {}, None, {}
            self._announce()

    def reveal(self, judge: Judge) -> None:
        """Close the round. Each student receives the answer, and their own result alone."""
        with self._lock:
            self._answer, self._results = judge(self.entries())
            self.revealed = True
            self._announce()

    def remove(self, entry_id: int) -> None:
        """Take an entry out, and free its student's place."""
        with self._lock:
            self._entries.pop(entry_id, None)
            self._seats = {token: s for token, s in self._seats.items() if s.id != entry_id}
            self._announce()

    def end(self) -> None:
        _ROOMS.pop(self.code, None)
        with self._lock:
            self._announce()

    def entries(self) -> list[StudentEntry]:
        with self._lock:
            return list(self._entries.values())

    def receive(self, token: str, round_: int, name: str, values: tuple[float, float]) -> None:
        """Take a student's entry, in the place of any that they sent before."""
        name = _tidy_name(name)
        if not all(abs(value) < MAX_VALUE for value in values):
            raise RoomError(tr("Each number must be smaller than {most:g}.", most=MAX_VALUE))
        with self._lock:
            if not self.round:
                raise RoomError(tr("The class has not started yet."), 409)
            if round_ != self.round:
                raise RoomError(tr("A new round has started. Look again, and then send."), 409)
            if self.revealed:
                raise RoomError(tr("The answer has been shown, so this round is closed."), 409)
            seat, now = self._seat(token), monotonic()
            if len(seat.sends) == MAX_SENDS and now - seat.sends[0] < SEND_SECONDS:
                raise RoomError(tr("You are sending too often. Wait a few seconds."), 429)
            seat.sends.append(now)
            self._sent += 1
            self._entries[seat.id] = StudentEntry(seat.id, name, values, self._sent)
            self.for_teacher.announce()

    def student_view(self, token: str) -> dict[str, Any]:
        """All that a student's browser ever receives."""
        with self._lock:
            number = self._seats[token].id if token in self._seats else 0
            entry = self._entries.get(number)
            return {
                "version": self.for_students.version,
                "round": self.round,
                "mode": self.mode,
                "lesson": self.lesson,
                "revealed": self.revealed,
                "answer": self._answer,
                "result": self._results.get(number),
                "entry": entry and {"name": entry.name, "values": entry.values},
            }

    def teacher_view(self) -> dict[str, Any]:
        with self._lock:
            version = self.for_teacher.version
            return {"version": version, "round": self.round, "entries": self.entries()}

    def _seat(self, token: str) -> _Seat:
        if token not in self._seats:
            if len(self._seats) >= MAX_STUDENTS:
                raise RoomError(
                    tr("This class is full: it holds {most} students.", most=MAX_STUDENTS), 409
                )
            self._seated += 1
            self._seats[token] = _Seat(self._seated)
        return self._seats[token]

    def _announce(self) -> None:
        self.for_students.announce()
        self.for_teacher.announce()


def _tidy_name(name: str) -> str:
    """One line, without the control characters that would reorder the text round it."""
    reordering = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    name = "".join(
        " " if unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in reordering else c
        for c in name
    )
    name = " ".join(name.split())
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in name):
        raise RoomError(tr("Type your name first."))
    if len(name) > MAX_NAME:
        raise RoomError(tr("A name may have at most {most} characters.", most=MAX_NAME))
    return name


_ROOMS: dict[str, Room] = {}
_opening = threading.Lock()


def expire_rooms() -> None:
    for room in _ROOMS.copy().values():
        if monotonic() - room.last_taught > IDLE_SECONDS:
            room.end()


def open_room() -> Room:
    with _opening:
        expire_rooms()
        if len(_ROOMS) >= MAX_ROOMS:
            raise RoomError(
                tr("This server already has {most} classes. End one first.", most=MAX_ROOMS), 409
            )
        room = Room()
        _ROOMS[room.code] = room
    return room


def room_with_code(code: str) -> Room | None:
    """The room for a student, who may type its code in lower case."""
    room = _ROOMS.get(code.upper())
    return room if room and monotonic() - room.last_taught <= IDLE_SECONDS else None


def find_room(code: str, key: str) -> Room | None:
    """The room for its teacher. This is what keeps it from expiring."""
    room = room_with_code(code)
    if room is None or not (key.isascii() and secrets.compare_digest(room.key, key)):
        return None
    room.last_taught = monotonic()
    return room
