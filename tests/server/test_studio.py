"""A busy server: its second process for scenes, and its refusal when it is far behind."""

import random
from contextlib import ExitStack

import msgspec
import pytest

import startable
from startable.server import asks, messages, studio, views
from startable.server.workers import painting
from tests.serving import Table, eventually, on_one_database


class Page:
    """Keeps what a browser would show."""

    def __init__(self, socket):
        self._socket, self.shown, self.step = socket, {}, -1

    def at(self, step):
        while self.step < step:
            frame = self._socket.receive_json()
            for name, patch in frame.pop("regions").items():
                parts = self.shown.get(name, {}) | patch["changed"]
                self.shown[name] = {key: parts[key] for key in patch.get("order", parts)}
            self.step, self.head = frame["step"], frame | {"log": None}
        return self.head, {name: list(self.shown[name].items()) for name in ("board", "buttons", "panels", "menus")}


def play(table, pages, moves):
    for _ in range(moves):
        step = table.move().json()["step"]
        for page in pages:
            page.at(step)


def drawn_by_the_server(table, seat, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(studio.Commission, "give_to", lambda *_: None)
        with table.socket(seat, page=True) as socket:
            return Page(socket).at(0)


@on_one_database
def test_pages_show_the_same_whichever_process_draws_and_when_it_fails_or_dies(http, monkeypatch, caplog):
    monkeypatch.setattr(studio, "FEWEST_PAGES", 3)
    monkeypatch.setattr(studio, "cores", lambda: 2)
    table, seats, its = Table(http, seed=1), (0, 1, None), http.app.state.hall.floor.studio
    artist = type(startable.load("void")._artist)

    def check():
        for seat, page in zip(seats, pages, strict=True):
            assert page.at(0) == drawn_by_the_server(table, seat, monkeypatch)

    with ExitStack() as sockets:
        pages = [Page(sockets.enter_context(table.socket(seat, page=True))) for seat in seats]
        play(table, pages, 3)
        eventually(lambda: all(commission.taken for commission in list(its._commissions)))
        process = its._process
        with monkeypatch.context() as patch:
            patch.setattr(artist, "scene", None)  # so the server could draw nothing
            play(table, pages, 8)
        check()
        assert not caplog.text

        with monkeypatch.context() as patch:
            patch.setattr(studio, "Raw", lambda _: msgspec.Raw(b"\xc0"))
            play(table, pages, 1)
        play(table, pages, 3)
        check()
        assert caplog.text.count("cannot be drawn in the second process") == len(pages)

        with monkeypatch.context() as patch:
            seats, pages = [1], [Page(sockets.enter_context(table.socket(1, page=True)))]
            play(table, pages, 1)
            patch.setattr(views, "Raw", None)  # as if a view held what MessagePack cannot
            play(table, pages, 2)
        check()

        seats, pages = [0], [Page(sockets.enter_context(table.socket(0, page=True)))]
        play(table, pages, 3)
        http.portal.call(process._transport.kill)
        play(table, pages, 3)
        check()
        assert process.ended
    eventually(lambda: its._process is None)


@on_one_database
def test_a_second_process_that_never_answers_is_ended_and_its_frames_are_drawn_without_it(http, monkeypatch):
    silent = f"import os, sys; os.write(1, {painting.wrapped([])!r}); sys.stdin.buffer.read()"
    for name, value in {"FEWEST_PAGES": 1, "cores": lambda: 2, "PATIENCE_SECONDS": 0.05, "_PROGRAM": silent}.items():
        monkeypatch.setattr(studio, name, value)
    table, its = Table(http, seed=1), http.app.state.hall.floor.studio
    with table.socket(0, page=True) as socket:
        page = Page(socket)
        page.at(0)
        eventually(lambda: next(iter(its._commissions))._process)
        play(table, [page], 1)
        assert its._process.ended
        assert page.at(0) == drawn_by_the_server(table, 0, monkeypatch)


@pytest.mark.parametrize("game_id", startable.game_ids())
def test_a_view_reaches_the_second_process_as_it_was(game_id):
    game, chooser = startable.load(game_id), random.Random(1)
    state, read = game.new(1), painting._reader(game).decode
    for _ in range(400):
        for seat in (None, *range(game.players)):
            subject = game._rules.view(state._world, seat), state.legal(seat), studio.Company(["Zoë"], {"a": "b"})
            assert read(messages.pack(subject)) == subject
        if state.over:
            break
        seat = chooser.choice(state.to_act)
        state.apply(seat, chooser.choice(state.legal(seat)))


@on_one_database
def test_a_server_that_is_far_behind_refuses_a_move_at_once_and_still_knows_a_repeat(http, table, monkeypatch):
    seat = table.due()
    first = table.look(seat)
    step = table.act(seat, first["legal"][0]).json()["step"]
    assert http.app.state.hall.store.writing == 0
    with monkeypatch.context() as patch:
        patch.setattr(http.app.state.hall.store, "writing", asks.MOST_UNCOMMITTED)
        refusal = table.move()
        assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "1")
        assert "too busy" in refusal.json()["detail"]
        assert table.act(seat, first["legal"][0], first["prompt"]).json()["step"] == step
    assert table.move().json()["step"] == step + 1
