"""What the release left in databases and browsers, best results, and players in backups."""

import shutil

from startable.store import schema
from startable.store.backup import back_up
from startable.store.restore import restore
from tests.databases import sql
from tests.formats import files
from tests.formats.test_databases import StoredTable, rows, services_at, serving
from tests.players.people import Browser, Program, bearer
from tests.replays.sittings import against_a_bot, finish_with_bots
from tests.serving import Table, on_one_database

RELEASE = "startable_3"
KEY = '["void",{"round_limit":1},["random"]]'


def stored_best(rank, words, table="a" * 16):
    return {
        "game": "The Void",
        "terms": "T",
        "rank": rank,
        "words": words,
        "table": table,
        "when": 1e12,
        "beaten": None,
    }


def test_every_token_of_the_release_works_before_and_after_a_browser_hands_it_over(place, tmp_path):
    (tmp_path / "release").mkdir()
    file = files.database_file(RELEASE, tmp_path / "release")
    if "://" in place:
        restore(file, place)
    with serving(services_at(place if "://" in place else file)) as http:
        tables = [
            StoredTable(http, kept) for kept in files.expected(files.folder("database", RELEASE))["tables"].values()
        ]
        seats = [(table, seat) for table in tables for seat, token in enumerate(table.tokens) if token]
        before = [table.look(seat)["legal"] for table, seat in seats]
        ada = Browser(http).take_over(*tables)
        assert [table.look(seat)["legal"] for table, seat in seats] == before
        assert [ada.get(table.path, seat=seat).json()["legal"] for table, seat in seats] == before
        assert {each["game"] for each in ada.tables()} >= {
            "void",
            "aristeia",
            "ether3d6",
            "masseffect",
            "reynoldsworld",
        }
        assert len(ada.tables()) == sum(any(table.tokens) for table in tables)


def test_a_takeover_follows_rematches_keeps_dates_and_can_be_repeated(http, place):
    table = Table(http, ["human", "open"])
    table.claim(1)
    table.command(1, "resign").raise_for_status()
    rematch = table.command(1, "rematch").json()["rematch"]
    sql(place, "UPDATE steps SET made_at = 1000")
    first_tab, ada = Browser(http), Browser(http)
    stored = {"tables": {table.id: [table.tokens[0], "wrong"], "b" * 16: ["x"], "\0": []}}
    assert first_tab.post("/ui/me/takeover", stored).json()["kept"] == ["b" * 16, "\0"]
    steps = [ada.post("/ui/me/takeover", stored) and table.look()["step"] for _ in range(2)]
    assert steps[0] == steps[1]
    assert [(each["id"], each["seats"]) for each in ada.tables()] == [(rematch, [0]), (table.id, [0])]
    assert first_tab.tables() == []
    guest = Browser(http)
    sql(place, "UPDATE steps SET made_at = 1000")
    guest.post("/ui/me/takeover", {"tables": {table.id: table.tokens[1:]}}).raise_for_status()
    assert guest.tables(over=True)[0]["date"] == 1000


def test_a_result_is_compared_with_the_best_that_the_browser_brought(http):
    table = finish_with_bots(against_a_bot(http))

    def standing(rank):
        ada = Browser(http)
        damaged = {"a": None, "b": stored_best("x", ""), "c": stored_best([1], "\0"), "d": stored_best([1], "", "../x")}
        bests = damaged | ({KEY: stored_best(rank, "<i>Old</i>")} if rank else {})
        ada.post("/ui/me/takeover", {"bests": bests}).raise_for_status()
        badge, sentence = ada.take_over(table).get(f"/ui/tables/{table.id}/best").json()
        listed = ada.get("/ui/my-bests").text
        assert (listed.count("<li>"), "<i>" in listed) == (1, False)
        return badge, sentence

    badge, words = standing(None)
    assert badge == "Your first result"
    assert standing([-1, 0, 0]) == ("A new best", f"{words} Before: <i>Old</i>.")
    assert standing([2, 0, 0]) == ("", "Your best: <i>Old</i>.")


@on_one_database
def test_a_game_counts_toward_its_players_best_as_it_ends_unless_its_seed_was_chosen(http):
    ada = Browser(http)
    chosen, fair = against_a_bot(http, seed=1), against_a_bot(http)
    ada.take_over(chosen, fair)
    finish_with_bots(chosen)
    assert ada.get(f"/ui/tables/{chosen.id}/best").json() == ["", "Not counted toward your best: its seed was chosen."]
    assert ada.get("/ui/my-bests").text == ""
    finish_with_bots(fair)
    assert fair.id in ada.second_device().get("/ui/my-bests").text


def test_a_backup_brings_players_back_with_every_row_and_their_cookies_work(place, tmp_path):
    with serving(services_at(tmp_path / "old.db")) as http:
        ada = Browser(http)
        ada.post("/ui/me/takeover", {"bests": {KEY: stored_best([1], "Old")}}).raise_for_status()
        (table, _), code = ada.create(), ada.recovery_code()
    assert back_up(str(tmp_path / "old.db"), tmp_path / "backup.db").inventory.players == 1
    assert restore(tmp_path / "backup.db", place).players == 1
    assert rows(place) == rows(tmp_path / "old.db")
    with serving(services_at(place)) as ada.http:
        assert ada.get(table, seat=0).status_code == Browser(ada.http, None).sign_in(code).status_code == 200


@on_one_database
def test_players_restored_into_a_database_that_has_others_stay_signed_in(place, tmp_path):
    with serving(services_at(tmp_path / "old.db")) as http:
        ada = Browser(http)
        table, _ = ada.create()
    with serving(services_at(place)) as http:
        Browser(http, "Bo")
    restore(tmp_path / "old.db", place)
    with serving(services_at(place)) as ada.http:
        assert ada.get(table, seat=0).status_code == 200


def test_no_restore_brings_back_a_signed_out_device_or_a_forgotten_player(place, tmp_path):
    early, late, standby = (tmp_path / f"{name}.db" for name in ("early", "late", "standby"))
    with serving(services_at(place)) as http:
        ada, bo = Browser(http), Program(http, "Bo")
        table, _ = ada.create()
        back_up(place, early)
        old_key = ada.key
        ada.post("/ui/me/renew").raise_for_status()
        bo.post("/ui/me/forget").raise_for_status()
        cy = Program(http, "Cy")
        cy.claim(table, 1)
    shutil.copy(early, late)
    assert back_up(place, late, overwrite=True).kept_because is None
    assert restore(early, place).players == 0
    restore(early, str(standby))
    assert restore(late, str(standby)).updated_players == 1
    for each, void in ((place, [old_key, bo.key]), (standby, [old_key])):
        with serving(services_at(each)) as http:
            ada.http = cy.http = http
            assert {http.get("/api/me/tables", headers=bearer(key)).status_code for key in void} == {401}
            assert len(ada.tables()) == len(cy.tables()) == 1
    sql(place, "DELETE FROM players WHERE id = :id", id=cy.id)
    assert back_up(place, late, overwrite=True).kept_because == "the database lacks 1 of its players"


def test_every_sql_table_can_be_restored_without_code_of_its_own():
    """It needs a key that means the same in another database, and must go when its player or table does."""
    for table in schema.metadata.sorted_tables:
        assert len(table.primary_key) and table.autoincrement_column is None, table
        owners = [
            key for key in table.foreign_keys if key.column.table in (schema.players, schema.devices, schema.tables)
        ]
        assert table is schema.steps or all(key.ondelete for key in owners), table
