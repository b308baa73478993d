"""A live class through its routes, on a real server on loopback."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from pages.ui.platform import class_routes, rooms
from pages.ui.platform.rooms import RoomError
from tests.pages.platform.serving import serving

LESSON = {"x": [1, 2, 3, 4], "y": [6, 5, 7, 10]}


@pytest.fixture(scope="module")
def url():
    with serving(class_routes.CLASS_ROUTES) as url:
        yield f"{url}/fit"


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(rooms, "_ROOMS", {})
    room = rooms.open_room()
    room.start_round("line", LESSON)
    return room


@pytest.fixture
def phone(url, room):
    return lambda number, code=room.code: Phone(f"{url}/c/{code}", number)


class Phone:
    def __init__(self, url, number):
        self.url, self.http = url, requests.Session()
        self.http.trust_env = False
        self.http.headers["X-Student"] = f"{number:032x}"

    def get(self, name="state", key="", **query):
        return self.http.get(f"{self.url}/{name}", params=query, headers={"X-Teacher": key})

    def send(self, **changes):
        entry = {"round": 1, "name": "A", "values": [1.4, 3.5]} | changes
        return self.http.post(f"{self.url}/send", json=entry)


def refusal(response):
    return response.status_code, response.json()["error"]


def test_sending_again_replaces_an_entry_and_a_reloaded_page_is_the_same_student(room, phone):
    phone(1).send(values=[0, 7])
    phone(2).send(name="<b>B</b>")
    phone(1).send(name=" A\n\u202eZ ")
    assert phone(1).get().json()["entry"] == {"name": "A Z", "values": [1.4, 3.5]}
    assert phone(0).get("entries", room.key).json()["entries"] == [
        {"id": 1, "name": "A Z", "values": [1.4, 3.5], "serial": 3},
        {"id": 2, "name": "<b>B</b>", "values": [1.4, 3.5], "serial": 2},
    ]


def test_a_phone_gets_the_lesson_and_then_only_its_own_result(room, phone):
    phone(1).send(name="first")
    phone(2).send(name="second")
    blank = {"revealed": False, "answer": None, "result": None, "entry": None}
    assert phone(3).get().json() == dict(version=1, round=1, mode="line", lesson=LESSON, **blank)
    room.reveal(lambda entries: ("best", {entry.id: f"rank of {entry.name}" for entry in entries}))
    reply = phone(2).get()
    assert (reply.json()["answer"], reply.json()["result"]) == ("best", "rank of second")
    assert "first" not in reply.text
    assert refusal(phone(1).send()) == (409, "The answer has been shown, so this round is closed.")
    room.start_round("point", None)
    assert phone(2).get().json() == dict(version=3, round=2, mode="point", lesson=None, **blank)
    assert "new round" in refusal(phone(1).send())[1]


@pytest.mark.parametrize("key", ["", "0" * 32, "é"])
def test_only_the_teacher_reads_the_entries(phone, key):
    assert phone(1).get("entries", key).status_code == 404


def test_a_waiting_phone_hears_the_teacher_and_not_other_students(room, phone):
    with ThreadPoolExecutor() as pool:
        student = pool.submit(phone(1).get, after=1)
        teacher = pool.submit(phone(0).get, "entries", room.key, after=1)
        phone(2).send()
        assert len(teacher.result(20).json()["entries"]) == 1
        assert not student.done()
        room.end()
        assert student.result(20).status_code == 404


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        ({"name": " \u200b "}, 400, "Type your name"),
        ({"name": "n" * 41}, 400, "at most 40 characters"),
        ({"name": "n" * 2000}, 413, "at most 1,000 bytes"),
        ({"name": "\ud800"}, 400, "a name and two numbers"),
        ({"values": [1e100, 0]}, 400, "smaller than"),
        ({"values": [None, 0]}, 400, "a name and two numbers"),
        ({"values": [1, 2, 3]}, 400, "a name and two numbers"),
    ],
)
def test_a_bad_entry_is_refused_and_the_last_one_stays(room, phone, changes, status, words):
    phone(1).send()
    found, message = refusal(phone(1).send(**changes))
    assert found == status
    assert words in message
    assert room.entries() == [rooms.StudentEntry(1, "A", (1.4, 3.5), 1)]


def test_the_rate_of_sends_is_limited_for_each_student(phone, monkeypatch):
    now = rooms.monotonic()
    monkeypatch.setattr(rooms, "monotonic", lambda: now)
    assert [phone(1).send().status_code for _ in range(6)] == [200] * 5 + [429]
    assert phone(2).send().ok
    now += 5.1
    assert phone(1).send().ok


def test_a_full_class_refuses_a_newcomer_until_an_entry_is_removed(room, phone):
    for number in range(400):
        room.receive(f"{number:032x}", 1, "A", (0, 0))
    assert refusal(phone(400).send()) == (409, "This class is full: it holds 400 students.")
    assert phone(7).send().ok
    room.remove(1)
    assert phone(0).get().json()["entry"] is None
    assert phone(400).send().ok


def test_rooms_are_limited_and_expire_without_their_teacher(room, phone, monkeypatch):
    others = [rooms.open_room() for _ in range(49)]
    with pytest.raises(RoomError, match="already has 50 classes"):
        rooms.open_room()
    now = rooms.monotonic() + 7000
    monkeypatch.setattr(rooms, "monotonic", lambda: now)
    assert rooms.find_room(room.code, room.key) is room
    assert phone(1, others[0].code).get().ok
    now += 7000
    assert phone(1, room.code.lower()).get().ok
    assert phone(1, others[0].code).get().status_code == 404
    assert rooms.open_room().round == 0
