import json
import math
import re

import pytest

import startable
from startable.engine import internal
from tests.players.people import Browser
from tests.serving import Table


def first_frame(table, seat):
    with table.socket(seat, page=True) as page:
        return page.receive_json()


def test_every_game_has_its_pages_and_labels_its_stand_ins(http):
    for game_id in set(startable.game_ids()) - {"toy"}:
        for page in ("new", "guide", "rulings", "scene.css"):
            assert http.get(f"/games/{game_id}/{page}").status_code == 200
        assert "our stand-in" in http.get(f"/games/{game_id}/guide").text
    home = http.get("/")
    assert "unofficial" in home.text
    assert home.headers["content-security-policy"].startswith("default-src 'none'")


def test_a_scenario_without_a_page_leads_to_the_tables_pack(http):
    path, referer = "/games/aristeia/scenarios/mine", {"referer": "http://127.0.0.1/tables/abc"}
    assert http.get(path, headers=referer, follow_redirects=False).headers["location"] == "/tables/abc/pack"
    assert http.get(path, follow_redirects=False).headers["location"] == "/games/aristeia/guide"
    assert http.get("/games/aristeia/nothing/mine").status_code == 404


def test_a_dead_link_gets_a_page_that_says_so(http):
    response = http.get("/tables/nothing", headers={"accept": "text/html"})
    assert response.status_code == 404
    assert "There is no such table" in response.text


def test_only_what_changed_is_sent_again_and_secret_lines_reach_only_their_seat(table, http):
    seat = table.due()
    with table.socket(seat, page=True) as mine, table.socket(1 - seat, page=True) as theirs:
        assert len(mine.receive_json()["regions"]["board"]["changed"]) > 49
        theirs.receive_json()
        table.play(seat, "survey c3")
        own, overheard = (next(f for f in iter(page.receive_json, None) if f["step"] == 1) for page in (mine, theirs))
    assert set(overheard["regions"]["board"]["changed"]) == {"c3", "picture-c3"}
    assert ["sees at c3" in line for line in own["log"]] == [False, True]
    assert overheard["log"] == own["log"][:1]
    assert "sees at" not in str(first_frame(table, None)["log"])


def test_a_table_that_comes_back_to_memory_shows_its_log_once_and_in_order(table, http):
    for word in ("one", "two"):
        table.command(0, "say", text=word)
    http.app.state.services.tables.release_idle(math.inf)
    table.command(0, "say", text="three")
    for _ in range(2):
        assert re.findall(r": (\w+)</li>", "".join(first_frame(table, 1)["log"])) == ["one", "two", "three"]


def test_the_page_shows_who_is_connected(http):
    table = Table(http, ["human", "open"])
    table.claim(1)
    with table.socket(0, page=True) as host:
        assert "away" in host.receive_json()["regions"]["company"]["changed"]["1"]
        with table.socket(1, page=True):
            assert "here" in host.receive_json()["regions"]["company"]["changed"]["1"]
        assert "away" in host.receive_json()["regions"]["company"]["changed"]["1"]


def test_a_name_stays_text(http):
    table = Table(http, ["human", "open"], names=["<img src=x>"])
    table.claim(1, "<img src=y>")
    table.command(0, "resign")
    table.command(0, "say", text="<img src=y>").raise_for_status()
    frame = first_frame(table, 0)
    listed = Browser(http).take_over(table).get("/ui/my-tables").text
    for markup in (json.dumps([frame["regions"], frame["log"]]), listed, http.get(f"/tables/{table.id}/replay").text):
        assert "<img src=y" not in markup
        assert "&lt;img src=y" in markup


def test_my_tables_lists_those_that_wait_for_me_first(http):
    waiting, mine = Table(http, ["human", "open"]), Table(http)
    listed = Browser(http).take_over(mine, waiting).get("/ui/my-tables").text
    assert listed.index(mine.id) < listed.index("Your turn") < listed.index(waiting.id)


def test_a_game_in_play_cannot_be_seen_through_the_replay(table, http):
    assert http.get(f"/ui/tables/{table.id}/frames/0?seat=0").status_code == 409


@pytest.mark.parametrize(
    ("network_url", "shown", "not_shown"),
    [(None, "--lan", "QR code"), ("http://192.168.1.5:8642/", "http://192.168.1.5:8642/tables/", "--lan")],
)
def test_the_invitation_is_a_link_that_works_or_says_how_to_get_one(open_server, network_url, shown, not_shown):
    with open_server(network_url=network_url) as http:
        lobby = first_frame(Table(http, ["human", "open"]), 0)["regions"]["notices"]["changed"]["lobby"]
    assert shown in lobby
    assert not_shown not in lobby


def test_a_games_components_are_not_drawn_again_for_each_visitor(http, monkeypatch):
    paths = ["/games/void/guide", f"/tables/{Table(http).id}/pack"]
    first = [http.get(path).raise_for_status().text for path in paths]
    monkeypatch.setattr(type(internal.artist(startable.load("void"))), "components", lambda _: "drawn again")
    assert [http.get(path).text for path in paths] == first
