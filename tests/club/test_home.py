"""A player's own tables on the home page, the next table, and history."""

import html
import re
import sqlite3
from contextlib import closing, contextmanager
from xml.etree import ElementTree

import sqlalchemy as sa

import startable
from startable.server.routes import home
from tests.club.rivals import beat, command, due, end_turn, id_of, rated
from tests.players.people import Browser, Program
from tests.replays.sittings import text_of
from tests.serving import on_one_database


def rows_of(markup):
    """Each row's words, by its table's id."""
    return {
        table: text_of(row) for table, row in re.findall(r'"table-row" href="tables/(\w+)">(.*?)</a>', markup, re.S)
    }


def with_the_turn(player, me, other, **more):
    table = rated(me, other, **more)
    if due(table, me, other) is not player:
        end_turn(table, other if player is me else me)
    return table


def test_tables_that_wait_for_me_come_first_and_the_most_urgent_is_next(http, clock):
    ada, bo = Browser(http), Program(http, "Bo")
    plain = {"rated": False}
    untimed, days, hours = (with_the_turn(ada, ada, bo, timer=timer, **plain) for timer in (None, 259_200, 14_400))
    alone, _ = ada.create(["human", "human"])
    theirs, (lobby, _) = with_the_turn(bo, ada, bo, timer=86_400), ada.create()
    clock.time += 1800
    page = ada.get("/").text
    rows = rows_of(page)
    assert list(rows) == [*map(id_of, (hours, days, untimed, alone, lobby, theirs))]
    assert re.fullmatch(r"The Void Ada Bo Round 1 · 4 hours a move · \S+ Your turn 3 hours left", rows[id_of(hours)])
    assert rows[id_of(days)].endswith("2 days left") and rows[id_of(lobby)].endswith("Waiting for 1 player")
    assert "rated" in rows[id_of(theirs)] and rows[id_of(theirs)].endswith("Bo ’s turn")
    assert "4 wait for you" in page and f'href="tables/{id_of(hours)}">Next table' in page
    following = ada.get("/ui/next-table", table=id_of(hours)).json()
    assert following == {"others": 5, "waiting": [*map(id_of, (days, untimed, alone))]}
    assert {each["id"]: each["move_by"] for each in ada.tables()}[id_of(theirs)] is None  # it is Bo's secret


@on_one_database
def test_an_old_game_with_a_friend_is_not_buried_under_newer_ones(http, monkeypatch):
    monkeypatch.setattr(home, "_SHOWN_IN_PLAY", 2)
    ada, bo = Browser(http), Program(http, "Bo")
    old = with_the_turn(ada, ada, bo)
    for _ in range(3):
        ada.create(["human", "human"])
    assert next(iter(rows_of(page := ada.get("/").text))) == id_of(old)
    assert "history?over=false" in page
    assert len(rows_of(ada.get("/history", over="false").text)) == 4


def test_history_is_paged_and_has_results_and_replays(http, monkeypatch):
    monkeypatch.setattr(home, "_HISTORY_PAGE", 2)
    ada, bo = Browser(http), Program(http, "Bo")
    won, lost = beat(ada, bo), beat(bo, ada)
    together, _ = ada.create(["human"], game="ether3d6")
    command(ada, together, "resign").raise_for_status()
    ada.create()
    first = ada.get("/history").text
    older = ada.get("/" + html.unescape(re.search(r'href="([^"]+)" rel="next"', first)[1])).text
    assert (list(rows_of(first)), list(rows_of(older))) == ([id_of(together), id_of(lost)], [id_of(won)])
    assert 'rel="next"' not in older
    assert rows_of(older)[id_of(won)].endswith("Won +79")
    assert all(" Lost" in words for words in rows_of(first).values())
    assert f'href="tables/{id_of(won)}/replay"' in older
    assert ada.get("/history", after="yesterday").status_code == 422


def test_nobody_sees_anothers_tables_history_or_ratings(http):
    ada, bo, stranger = Browser(http), Program(http, "Bo"), Browser(http, "Cy")
    tables = [id_of(beat(ada, bo)), id_of(with_the_turn(ada, ada, bo))]
    paths = ("/", "/ui/my-tables", "/history", "/history?over=false", "/ui/next-table", "/api/me/ratings")
    cursor = ada.get("/api/me/tables", limit=1).json()["next"]

    def shown(browser):
        texts = [browser.get(path).text for path in (*paths, f"/history?after={cursor}")]
        return [bool(re.search("|".join([*tables, r'\b1579(<|,")']), text)) for text in texts]

    gone = ada.second_device()
    assert all(shown(ada))
    ada.post("/ui/me/renew").raise_for_status()
    assert not any(shown(stranger) + shown(Browser(http, None)) + shown(gone))


@contextmanager
def noted_statements():
    """Each with its parameters."""
    statements = []

    def note(_connection, _cursor, statement, parameters, *_):
        statements.append((statement, parameters))

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)


@on_one_database
def test_a_move_at_a_rated_table_touches_no_list_or_rating(http):
    ada, bo = Program(http), Program(http, "Bo")
    table = rated(ada, bo, listed=True)
    player = due(table, ada, bo)
    with noted_statements() as statements:
        player.move(table).raise_for_status()
    assert [each for each, _ in statements if re.search("rated_seats|ratings|open_tables|seatings", each)] == []
    assert any(each.startswith("INSERT INTO steps") for each, _ in statements)


@on_one_database
def test_no_list_reads_a_whole_sql_table(http, place):
    ada, bo = Browser(http), Program(http, "Bo")
    beat(ada, bo), rated(ada, free=1, listed=True)
    with noted_statements() as statements:
        for path in ("/", "/history", "/ui/next-table"):
            ada.get(path).raise_for_status()
        ada.post("/ui/open-tables").raise_for_status()
    with closing(sqlite3.connect(f"file:{place}?mode=ro", uri=True)) as database:
        plans = [row[-1] for each in statements for row in database.execute(f"EXPLAIN QUERY PLAN {each[0]}", each[1])]
    ways = {tuple(plan.split()[:2]) for plan in plans}
    for name in ("open_tables", "rated_seats", "ratings", "seatings", "steps", "tables"):
        assert ("SEARCH", name) in ways and ("SCAN", name) not in ways


@on_one_database
def test_each_cover_is_a_picture_of_its_own(http):
    for game_id in set(startable.game_ids()) - {"toy"}:
        assert ElementTree.fromstring(http.get(f"/ui/games/{game_id}/cover.svg").text).findall(".//{*}path")
