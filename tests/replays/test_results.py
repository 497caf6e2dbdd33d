"""Which results count as a best, and challenges to the same deal."""

import json
import re

import msgspec
import pytest
from fastapi.testclient import TestClient

import startable
from startable.engine import internal
from startable.engine.content_versions import version_files
from startable.engine.packs import content_of
from startable.engine.registry import assemble
from startable.server.app import create_app
from startable.server.config import Config
from startable.server.replays import challenges, results
from startable.server.services import Services
from startable.store.store import Store
from tests.replays.sittings import Offshoot, against_a_bot, ending, finish_with_bots, one_round, record_of, text_of
from tests.serving import Table


def entry_of(table, seat=0):
    if 'id="best"' not in ending(table, seat):
        return None
    live = table.http.portal.call(table.http.app.state.services.tables.open, table.id)
    return json.loads(msgspec.json.encode(results.entry(live.row, live.position, seat)))


def link_of(table, seat=0):
    reply = table.http.get(f"/ui/tables/{table.id}/challenge", headers=table.headers(seat)).raise_for_status()
    return re.search(r"/challenges/\w+", reply.text)[0]


def accept(http, link, **more):
    return http.post(f"/ui{link}", json={"name": "Cy", **more})


def test_only_one_persons_own_game_on_an_unknown_deal_counts(open_server, tmp_path):
    (tmp_path / "pack.toml").write_text('game = "void"\nformat = 1\n[energy]\nhead_start = [0, 4]\n')
    with open_server([tmp_path / "pack.toml"]) as http:
        plain = finish_with_bots(against_a_bot(http, packs=[]))
        entry = entry_of(plain)
        assert entry["key"] == '["void",{"round_limit":1},["random"]]'
        assert (entry["terms"], entry["obstacle"]) == ("Against a random bot · Round limit: 1", None)
        assert entry_of(plain, None) is entry_of(one_round(http)) is None

        helped = against_a_bot(http, packs=[])
        helped.command(0, "hand-to-bot", bot="random").raise_for_status()
        wanted = {"step": 0, "seats": ["human", "random"]}
        others = {
            "its seed was chosen": against_a_bot(http, packs=[], seed=1),
            "it used a pack": against_a_bot(http),
            "a bot stood in or was changed": helped,
            "it was played on from a replay": Offshoot(http, http.post(f"/ui/tables/{plain.id}/play-on", json=wanted)),
            "it was a challenge": Offshoot(http, accept(http, link_of(plain))),
        }
        others["it was played on from a replay"].command(0, "pace", pace="instant")
        assert [entry_of(finish_with_bots(table))["obstacle"] for table in others.values()] == list(others)

        given_up = against_a_bot(http, packs=[])
        given_up.command(0, "resign")
        assert entry_of(given_up) is None


def test_options_that_change_nothing_do_not_part_two_games():
    def terms(game_id, **options):
        return results.terms(startable.load(game_id, 1, **options), [])

    assert terms("masseffect", shepard="male") == terms("masseffect") == "Solo · Reworked missions"
    assert terms("masseffect") != terms("masseffect", difficulty="easy")
    assert terms("ether3d6", clock="real", round_seconds=9) == terms("ether3d6", clock="real")
    assert terms("ether3d6", round_seconds=9) != terms("ether3d6")


@pytest.mark.parametrize(
    ("game_id", "edition"),
    [("reynoldsworld", "Redrawn maps"), ("ether3d6", "Shorter sheet"), ("masseffect", "Reworked missions")],
)
def test_results_on_redrawn_content_are_kept_apart_from_those_of_the_first_release(game_id, edition):
    today = startable.load(game_id, 1)
    title = internal.title(today)
    released = assemble(title, 1, {}, content_of(title, (), json.loads(version_files(title)[0].read_bytes())))
    assert (results.key_of(released, []), results.terms(released, [])) == (f'["{game_id}",{{}},[]]', "Solo")
    assert results.key_of(today, []) == f'["{game_id}",{{}},[],2]'
    assert results.terms(today, []) == f"Solo · {edition}"


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_challenge_gives_the_same_deal_and_nothing_else_of_the_table(request, kind, tmp_path, clock):
    place = request.getfixturevalue("postgres") if kind == "postgres" else str(tmp_path / "tables.db")
    app = create_app(Services(Store(place), clock=clock), Config("http://192.168.1.5:8642/", "sesame"))
    with TestClient(app, base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as http:
        seed = 2**128 - 3
        old = against_a_bot(http, ["random", "human"], seed=seed, password="sesame")
        dialog = f"/ui/tables/{old.id}/challenge"
        assert http.get(dialog, headers=old.headers(1)).status_code == 409
        guessed = f"/challenges/{challenges.id_of(old.id, seed, 1)}"
        assert [http.get(guessed).status_code, accept(http, guessed, password="sesame").status_code] == [404, 404]

        finish_with_bots(old, 1)
        assert http.get(dialog).status_code == 401
        assert "A QR code" in http.get(dialog, headers=old.headers(1)).text
        link = link_of(old, 1)
        assert link == guessed
        page = http.get(link).text
        assert f"Ada challenges you to The Void To beat {entry_of(old, 1)['words']}" in text_of(page)
        assert accept(http, link).status_code == 401
        new = Offshoot(http, reply := accept(http, link, password="sesame"))
        assert (new.tokens[0], new.look(1)["seed_chosen"]) == (None, True)
        assert http.get(old.path, headers=new.headers(1)).status_code == 401
        for seen in (page, reply.text, http.get(f"/tables/{new.id}").text):
            assert not any(secret in seen for secret in (old.id, str(seed), f"{seed:x}", old.tokens[1]))

        # The same moves meet the same dice and the same answers from the bot.
        finish_with_bots(new, 1)
        again = record_of(new)
        assert again["steps"][0]["lines"].pop() == {"words": [f"Ada's result to beat: {entry_of(old, 1)['words']}."]}
        assert again | {"names": None} == record_of(old) | {"names": None}
        assert record_of(new)["seed"] == str(seed)
        assert "The challenge is tied." in ending(new, None)
        http.delete(old.path, headers=old.headers(1)).raise_for_status()
        assert http.get(link).status_code == 404


def test_the_end_of_a_challenge_compares_the_two(http):
    """In the toy, a bid of 1 is always covered. Cashing in is worth another point unless it is blocked."""
    old = Table(http, game="toy", options={"clock": False})
    while not old.look()["over"]:
        seat = old.due()
        legal = old.look(seat)["legal"]
        old.play(seat, next(action for action in ("bid 1", "seal", "pass") if action in legal))
    rounds = record_of(old)["content"]["rounds"]
    link = link_of(old)
    assert "Where other people played, bots will." in http.get(link).text
    new = Offshoot(http, accept(http, link))
    new.command(0, "resign")
    expected = f"A friend wins the challenge. Cy Resigned A friend A win with {rounds} points"
    assert expected in text_of(ending(new, 0))
    assert "Challenge a friend" not in ending(new, 0)
