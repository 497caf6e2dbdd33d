"""The list of open tables."""

from tests.club.rivals import beat, command, id_of, rated
from tests.players.people import Browser, Program
from tests.serving import on_one_database

HOUR = 3600


def listed(http, **body):
    return http.post("/api/open-tables", json=body).raise_for_status().json()["tables"]


def ids(http):
    return [table["id"] for table in listed(http)]


def test_a_table_is_listed_only_from_when_its_host_asks_until_it_is_unlisted_full_or_deleted(http):
    ada, bo, cy = (Program(http, name) for name in ("Ada", "Bo", "Cy"))
    table, _ = ada.create(["human", "open", "open"])
    bo.claim(table, 1)
    assert (command(bo, table, "list").status_code, command(ada, table, "unlist").status_code) == (403, 409)
    assert ids(http) == []
    for name, expected in (("list", [id_of(table)]), ("unlist", []), ("list", [id_of(table)])):
        command(ada, table, name).raise_for_status()
        assert ids(http) == expected
    assert command(bo, table, "unlist").status_code == 403
    cy.claim(table, 2)
    command(ada, table, "free-seat", seat=2).raise_for_status()
    assert (ids(http), command(ada, table, "list").status_code) == ([], 409)
    other, _ = ada.create(listed=True)
    assert ids(http) == [id_of(other)]
    http.delete(other, headers=ada.headers).raise_for_status()
    assert ids(http) == []
    assert ada.post("/api/tables", {"game": "void", "seats": ["human", "easy"], "listed": True}).status_code == 422


def test_a_listing_goes_stale_by_the_pace_of_its_game_unless_it_is_renewed(http, clock):
    ada, began = Program(http), clock.time
    slow, untimed, quick = (ada.create(listed=True, timer=timer)[0] for timer in (24 * HOUR, None, 60))
    for hours, left in ((0.9, [quick, untimed, slow]), (1, [untimed, slow]), (24, [slow]), (7 * 24, [])):
        clock.time = began + hours * HOUR
        assert ids(http) == [*map(id_of, left)]
    command(ada, quick, "list").raise_for_status()
    assert ids(http) == [id_of(quick)]


@on_one_database
def test_an_entry_says_what_a_joiner_agrees_to_and_names_stay_text(http):
    ada, bo = Program(http, "<i>Ada"), Program(http, "Bo")
    beat(ada, bo)
    table = rated(ada, free=1, listed=True, options={"round_limit": 7})
    assert listed(http) == [
        {
            "id": id_of(table),
            "game": "void",
            "title": "The Void",
            "seats": [{"name": "<i>Ada", "rating": {"rating": 1579, "games": 1, "provisional": True}}, None],
            "terms": ["Round limit: 7"],
            "pack": "",
            "timer": 60,
            "rated": True,
            "seed_chosen": False,
            "mine": False,
        }
    ]
    own, other = (player.post("/ui/open-tables").json() for player in (ada, bo))
    assert (own["others"], other["others"]) == (0, 1)
    assert "&lt;i&gt;Ada" in other["html"] and "<i>" not in other["html"]


@on_one_database
def test_a_servers_password_guards_the_list(open_server):
    with open_server(password="sésame") as http:
        table, _ = Program(http).create(listed=True, password="sésame")
        stranger = Browser(http)
        for route in ("/api/open-tables", "/ui/open-tables"):
            assert {stranger.post(route, body).status_code for body in ({}, {"password": "wrong"})} == {401}
        assert id_of(table) not in stranger.get("/").text
        assert [each["id"] for each in listed(http, password="sésame")] == [id_of(table)]
