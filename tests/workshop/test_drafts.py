"""Drafts on the server: who can reach them, what is kept, and the limits."""

import io
import zipfile
from pathlib import Path

import pytest

from startable.engine import packs
from startable.engine.registry import find_title
from startable.server.errors import Refusal
from startable.server.limits import Limits
from startable.server.workshop import documents, drafts
from startable.store.drafts import existing
from tests.players.people import Browser, Program
from tests.serving import eventually, on_one_database
from tests.workshop.drafting import SPRING, Draft, picture, sent

RING = Path(__file__).parents[2] / "examples/packs/reynoldsworld-ring.toml"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Where the runs of a PostgreSQL database go."""
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))


def test_a_draft_with_mistakes_is_kept_whole_over_a_restart(open_server):
    pieces = {"cards.spring": SPRING | {"count": "many", "text": "\0"}, "nonsense": [1], "hand": None}
    with open_server() as http:
        draft = Draft(Program(http))
        assert draft.save(pieces, name="Wet\0").json() == {"revision": 1}
    with open_server() as draft.player.http:
        assert draft.read() == {"revision": 1, "document": {"name": "Wet\0", "pieces": pieces, "order": {}}}


def test_of_two_saves_after_one_revision_the_second_is_refused_and_a_repeat_is_harmless(http):
    draft = Draft(Program(http))
    assert draft.save({"cards.spring": SPRING}, revision=0).json() == {"revision": 1}
    assert draft.save({"cards.spring": SPRING}, revision=0).json() == {"revision": 1}
    assert draft.save({"cards.pit": None}, revision=0).status_code == 409
    assert draft.read()["document"]["pieces"] == {"cards.spring": SPRING}


def test_drafts_are_limited_in_size_and_number(http, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_OF_ONE_PLAYER", 2)
    monkeypatch.setattr(drafts, "MAX_IN_ALL", 3)
    ada, bob = Program(http), Program(http, "Bob")
    first, *_ = Draft(ada), Draft(ada), Draft(bob)
    assert [player.post("/ui/drafts", {"game": "void"}).status_code for player in (ada, bob)] == [409, 409]
    assert first.save({"costs": "x" * documents.MAX_BYTES}).status_code == 413
    assert first.read()["revision"] == 0
    http.delete(first.path, headers=ada.headers).raise_for_status()
    assert (ada.get(first.path).status_code, Draft(bob).read()["revision"]) == (404, 0)


@on_one_database
def test_the_password_is_needed_to_start_play_compare_or_add_a_picture(open_server):
    with open_server(password="sesame") as http:
        ada = Program(http)
        assert ada.post("/ui/drafts", {"game": "void"}).status_code == 401
        draft = Draft(ada, password="sesame")
        refused = draft.post("table", seats=["human", "open"]), draft.post("runs"), draft.add_picture(picture())
        assert [reply.status_code for reply in refused] == [401] * 3


@on_one_database
def test_a_draft_starts_from_a_served_pack_or_a_file_and_its_mistakes_name_their_fields(open_server):
    with open_server(packs=[RING]) as http:
        ada = Program(http)
        served = Draft(ada, "reynoldsworld", served=RING.name)
        document = served.read()["document"]
        assert (document["name"], list(document["pieces"])) == ("The Ring", ["maps.ring"])
        assert Draft(ada, "", files=[sent("ring.toml", RING.read_bytes())]).read()["document"] == document
        broken = ada.post("/ui/drafts", {"files": [sent("a.toml", b'game = "void"\nformat = 2\ncosts.bor = 0')]})
        assert "line 3" in broken.json()["mistakes"][0]

        document["pieces"]["maps.ring"] |= {"ship_rows": 99, "name": MARKUP}
        found = served.post("check", document=document, key="maps.ring").json()
        assert [mistake["key"] for mistake in found["mistakes"]] == ["maps.ring.ship_rows"]
        assert "&lt;img" in found["shown"]["markup"] and MARKUP not in found["shown"]["markup"]
        served.save(document["pieces"], name=MARKUP)
        assert served.get("pack").status_code == served.post("table", seats=["human"]).status_code == 422
        for page in (ada.get("/workshop"), ada.get(f"/workshop/{served.id}")):
            assert "&lt;img" in page.text and MARKUP not in page.text


@on_one_database
def test_pictures_are_checked_kept_with_their_draft_and_downloaded_beside_it(http, monkeypatch):
    draft = Draft(Program(http))
    for data, cause in [(b"GIF89a", "not a PNG"), (picture()[:60], "damaged"), (picture(size=(5000, 4000)), "pixels")]:
        refused = draft.add_picture(data)
        assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)

    monkeypatch.setattr(packs.pictures, "MAX_PICTURES", 2)
    used, unused = (draft.add_picture(picture(colour)).json()["id"] for colour in ("red", "blue"))
    draft.save({"cards.spring": SPRING | {"image": used}}, name='A "wet"\r\none')
    third = draft.add_picture(picture("green")).json()["id"]
    assert [http.get(f"/pictures/{each}").status_code for each in (used, unused, third)] == [200, 404, 200]

    file = draft.get("pack")
    assert file.headers["content-disposition"] == 'attachment; filename="a-wet-one.zip"'
    assert zipfile.ZipFile(io.BytesIO(file.content)).namelist() == ["a-wet-one.toml", "cards-spring.webp"]
    assert len(packs.apply_packs(find_title("void"), [packs.read_upload([("a.zip", file.content)])]).pictures) == 1

    other = Draft(Program(http, "Bob"))
    other.save({"cards.spring": SPRING | {"image": used}})
    assert "no longer has this picture" in other.get("pack").json()["detail"]
    http.delete(draft.path, headers=draft.player.headers).raise_for_status()
    assert http.get(f"/pictures/{used}").status_code == 404


@on_one_database
@pytest.mark.needs("altair", "reportlab")
def test_only_its_owner_reaches_a_draft_its_run_and_its_print_and_all_go_when_they_are_forgotten(http):
    ada, workshop = Browser(http), http.app.state.services.workshop
    draft = Draft(ada)
    shown = draft.add_picture(picture()).json()["id"]
    draft.save({"cards.spring": SPRING | {"image": shown}})
    before = draft.read()
    run = draft.post("runs", games=2).raise_for_status().json()["id"]
    assert draft.post("runs", games=2).json()["id"] == run
    eventually(lambda: not ada.get(f"/ui/lab/runs/{run}").json()["going"])

    results = [f"/ui/lab/runs/{run}", *(f"/lab/runs/{run}{end}" for end in ("", ".zip", "/report.html", "/games.csv"))]
    reads = [f"/workshop/{draft.id}", draft.path, f"{draft.path}/pack", f"{draft.path}/print/a4.pdf", *results]
    asked = {"document": before["document"], "key": "cards"}
    writes = {"": {"revision": 1, "document": {"name": "Theirs"}}, "/check": asked, "/starter": asked, "/paint": asked}
    writes |= {"/table": {"seats": ["human", "open"]}, "/runs": {}, "/pictures": {"data": ""}}
    operator = {"Authorization": f"Bearer {http.app.state.config.key}"}
    for headers in (Browser(http, "Bob").headers, Program(http, "Cy").headers, operator, {}):
        replies = [http.get(path, headers=headers) for path in reads]
        replies += [http.post(draft.path + route, json=body, headers=headers) for route, body in writes.items()]
        replies += [http.delete(draft.path, headers=headers)]
        assert {reply.status_code for reply in replies} == {404}
        assert draft.id not in http.get("/workshop", headers=headers).text
    assert run not in http.get("/ui/lab/runs", headers=operator).text
    assert {http.get(path, headers=ada.headers, follow_redirects=False).status_code for path in reads} == {200, 307}
    assert draft.read() == before

    folder = workshop.runs.find(run).folder
    ada.post("/ui/me/forget").raise_for_status()
    http.portal.call(workshop.tend, 60)
    assert (folder.exists(), http.get(f"/pictures/{shown}").status_code) == (False, 404)
    assert http.portal.call(http.app.state.services.store.read, existing, [draft.id]) == set()


@on_one_database
def test_runs_are_rationed_for_each_player_and_address_and_one_that_does_not_start_is_free(http):
    ada = Program(http)
    draft, limits = Draft(ada), http.app.state.limits
    for _ in range(9):
        with limits.draft_run("another address", ada.id):
            pass
    assert [draft.post("runs").status_code for _ in range(2)] == [422, 422]  # it changes nothing
    with limits.draft_run("another address", ada.id):
        pass
    refused = draft.post("runs")
    assert (refused.status_code, "every five minutes" in refused.json()["detail"]) == (429, True)
    assert draft.post("runs", games=101).status_code == 422


@on_one_database
def test_a_packs_mistakes_come_into_the_draft_if_they_have_fields_and_its_notations_are_read(http):
    ada, start = Program(http), b'game = "aristeia"\nformat = 2\n[characters.gata]\nhp = 0\n'
    draft = Draft(ada, "", files=[sent("a.toml", start + b'image = "cat.jpg"\ndefense = "2 red"')])
    document = draft.read()["document"]
    gata = document["pieces"]["characters.gata"]
    assert (list(document["pieces"]), gata["hp"], gata["defense"]) == (["characters.gata"], 0, "red red")
    found = {each["key"]: each["problem"] for each in draft.post("check", document=document, key="").json()["mistakes"]}
    assert set(found) == {"characters.gata.hp", "characters.gata.image"}
    assert "'cat.jpg' did not come" in found["characters.gata.image"]
    for line in (b"sped = 1", b"speed = nan", b"speed = [1]", b"actions = 1", b'actions."a.b".cost = 1', b"speed ="):
        refused = ada.post("/ui/drafts", {"files": [sent("a.toml", start + line)]})
        assert "line 5" in " ".join(refused.json()["mistakes"])


def test_a_full_server_drops_only_old_blank_drafts_and_takes_no_more_pictures(http, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_IN_ALL", 3)
    ada = Program(http)
    blank, edited, brought = Draft(ada), Draft(ada), Draft(ada, "", files=[sent("a.toml", RING.read_bytes())])
    edited.save({}, name="A")
    assert ada.post("/ui/drafts", {"game": "void"}).status_code == 409
    monkeypatch.setattr(drafts, "BLANK_SECONDS", -1)
    new = Draft(ada)
    assert [ada.get(each.path).status_code for each in (blank, edited, brought)] == [404, 200, 200]

    size = len(http.get(f"/pictures/{edited.add_picture(picture()).json()['id']}").content)
    monkeypatch.setattr(drafts, "MAX_PICTURE_BYTES", size + 1)
    assert "GB of pictures" in new.add_picture(picture("red")).json()["detail"]


def test_one_address_cannot_fill_the_server_with_drafts():
    limits = Limits()
    for _ in range(40):
        limits.spend_on_draft("an address")
    with pytest.raises(Refusal, match="new drafts"):
        limits.spend_on_draft("an address")


@on_one_database
@pytest.mark.needs("altair")
def test_a_player_who_compares_again_goes_behind_those_who_wait_and_can_stop(http):
    first, second = (
        Draft(Program(http, name), "reynoldsworld", files=[sent("a.toml", RING.read_bytes())]) for name in "AB"
    )
    pieces = first.read()["document"]["pieces"]
    assert [draft.post("runs").status_code for draft in (first, second)] == [200, 409]
    first.save(pieces)
    assert [draft.post("runs").status_code for draft in (first, second)] == [409, 200]
    http.delete(f"{second.path}/runs", headers=second.player.headers).raise_for_status()
    assert not http.app.state.services.workshop.runs.is_busy()


@on_one_database
def test_only_friends_are_warned_of_a_deal_that_was_arranged(http):
    draft = Draft(Program(http))
    draft.save({"artifacts.lamp": {"name": "Lamp", "power": "lay", "sums": [7]}})
    tables = [draft.post("table", seats=["human", other]).json()["id"] for other in ("human", "open")]
    assert [http.get(f"/api/tables/{table}").json()["seed_chosen"] for table in tables] == [False, True]
