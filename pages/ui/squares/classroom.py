"""The teacher's side of a live class: its rounds, its reveal, and keeping what was sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import msgspec
import numpy as np
import segno
from msgspec import Meta

from fitcore import FitError
from fitcore.data import make_points
from fitcore.teaching import ManualFit, manual_line, rank_totals
from fitcore.text import tr
from pages.ui.platform.addresses import join_address
from pages.ui.platform.mount import root_path, to_json
from pages.ui.platform.rooms import Room, StudentEntry, find_room, open_room
from pages.ui.session import state
from pages.ui.session.series import current_series
from pages.ui.squares import class_points
from pages.ui.squares.board_state import class_board
from pages.ui.squares.handout import handout
from pages.ui.squares.scene import Json, answer
from pages.ui.workspace.record import digest_of
from pages.ui.workspace.views.rounds import MAX_ROUNDS, Mode, Received, Round
from pages.ui.workspace.views.squares import Token

_Heading = Annotated[str, Meta(max_length=200)]


@dataclass(frozen=True)
class ClassCommand:
    """`code` and `key` name the teacher's room. `columns` name a point's x and y.

    A command is `urgent` when the teacher is pressing something outside the board.
    """

    kind: Literal["start", "round", "collect", "reveal", "remove", "end"]
    code: Token = ""
    key: Token = ""
    mode: Mode = "line"
    columns: tuple[_Heading, _Heading] = ("x", "y")
    student: int = 0
    urgent: bool = False


def run_class(command: ClassCommand) -> Json:
    """Carry out the command, and return anything that the teacher's tab must keep."""
    if command.kind == "start":
        asked = _new_round(command)
        opened = open_room()
        return {"room": _invitation(opened), "round": _start_round(opened, *asked)}
    if (room := find_room(command.code, command.key)) is None:
        if command.kind in ("collect", "end"):
            return {}
        raise FitError(tr("This class has ended. Start another."))
    if command.kind == "remove":
        room.remove(command.student)
    if command.kind == "reveal" or (command.kind == "remove" and room.revealed):
        _reveal(room)
    _collect(room)
    if command.kind == "round":
        return {"round": _start_round(room, *_new_round(command))}
    if command.kind == "end":
        room.end()
    return {}


def _invitation(room: Room) -> Json:
    address, reachable = join_address(room.code)
    return {
        "code": room.code,
        "key": room.key,
        "address": address,
        "reachable": reachable,
        "picture": segno.make_qr(address).svg_data_uri(border=3, light="#fff", omitsize=True),
        "entries": f"{root_path()}c/{room.code}/entries",
    }


def _new_round(command: ClassCommand) -> tuple[Round, Json]:
    """The round to keep, and all that the phones get. Raises `FitError` if it cannot be asked."""
    if command.mode == "point":
        columns = class_points.checked_columns(*command.columns)
        asked = Round("", "point", origin=state.get().data.origin, columns=columns)
        return asked, {"columns": columns}
    board = class_board(current_series())
    lesson = msgspec.json.decode(to_json(handout(board, with_answer=False)))
    return Round("", "line", board.view.subject, board.key), lesson


def _round_id(room: Room) -> str:
    return digest_of(room.key, room.round)[:12]


def _start_round(room: Room, asked: Round, lesson: Json) -> str:
    room.start_round(asked.mode, lesson)
    answered = [old for old in state.get().views.squares.rounds if old.received]
    rounds = (*answered, replace(asked, id=_round_id(room)))[-MAX_ROUNDS:]
    state.set_at("views.squares.rounds", rounds)
    return _round_id(room)


def _stored_round(room: Room) -> Round | None:
    """The room's round, unless other work has been opened since it began."""
    return next((r for r in state.get().views.squares.rounds if r.id == _round_id(room)), None)


def _store_round(new: Round) -> None:
    rounds = (new if old.id == new.id else old for old in state.get().views.squares.rounds)
    state.set_at("views.squares.rounds", tuple(rounds))


def _collect(room: Room) -> None:
    """Bring the work up to date with the room."""
    if (kept := _stored_round(room)) is None:
        return
    known = {each.serial: each for each in kept.received}
    received = tuple(
        known.get(entry.serial) or Received(entry.id, entry.name, entry.values, entry.serial)
        for entry in room.entries()
    )
    if kept.mode == "point":
        _store_round(class_points.take_into_table(kept, received))
    elif room.revealed:
        ranked = zip(received, _judge(room.lesson, received), strict=True)
        received = tuple(replace(each, **result) for each, result in ranked)
        _store_round(replace(kept, received=received, revealed=True))
    else:
        _store_round(replace(kept, received=received))


def _reveal(room: Room) -> None:
    if room.mode != "line":
        raise FitError(tr("A round of points has no best line to reveal. Start a round of lines."))
    lesson = room.lesson

    def judge(entries: list[StudentEntry]) -> tuple[Json, dict[int, Json]]:
        # A remark would be in the teacher's language, and a phone has its own.
        best = msgspec.json.decode(to_json(answer(_line_of(lesson)) | {"remark": ""}))
        results = zip(entries, _judge(lesson, entries), strict=True)
        return best, {entry.id: result | {"of": len(entries)} for entry, result in results}

    room.reveal(judge)


def _line_of(lesson: Json) -> ManualFit:
    """The line on the points that the phones were given, whatever the board shows by now."""
    points, origin = lesson["scene"]["points"], lesson["scene"]["formula"]["origin"]
    return manual_line(make_points({"x": points["x"]}, points["y"]), origin=origin)


def _judge(lesson: Json, lines: Sequence[StudentEntry | Received]) -> list[Json]:
    """Each line's total and rank."""
    manual = _line_of(lesson)
    totals = [manual.total(line.values) for line in lines]
    ranks = rank_totals(totals, manual.baseline)
    finite = (each if np.isfinite(each) else None for each in totals)
    return [{"total": each, "rank": rank} for each, rank in zip(finite, ranks, strict=True)]
