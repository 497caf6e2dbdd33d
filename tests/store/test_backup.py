"""`startable backup` and `startable restore`."""

import asyncio
import gzip
import os
import pkgutil
import shutil
import signal
import socket
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
import sqlalchemy as sa

from startable.cli.app import main
from startable.engine.packs.pictures import id_of
from startable.store import database, schema
from startable.store.backup import back_up
from startable.store.restore import restore
from startable.store.rows import StoreError
from startable.store.store import Store
from tests.databases import sql
from tests.formats import files
from tests.serving import Server, Table

FIRST, SIX_TABLES = "startable_1", "startable_3"
KEPT = files.expected(files.folder("database", SIX_TABLES))["tables"]
IDS = {name: table["id"] for name, table in KEPT.items()}
STEPS = sum(table["snapshots"][0]["step"] + 1 for table in KEPT.values())


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["startable", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, "".join(capsys.readouterr())

    monkeypatch.delenv("STARTABLE_DB", raising=False)
    return run


@pytest.fixture
def stored(tmp_path):
    """Six tables, an uploaded pack and a note of a deletion, in a folder of their own."""
    (tmp_path / "stored").mkdir()
    file = files.database_file(SIX_TABLES, tmp_path / "stored")
    database.connect(str(file)).dispose()
    sql(file, "INSERT INTO deletions VALUES ('a hash')")
    return file


@pytest.fixture
def backup(tmp_path):
    """A free name in an empty folder, with characters that mean something in a URL."""
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "50% of club #1?.db"


def rows(place):
    engine = database.engine_at(str(place))
    with engine.connect() as connection:
        found = {table.name: set(connection.execute(table.select())) for table in schema.metadata.sorted_tables}
    engine.dispose()
    return found


def beside(file):
    return {path.name: path.read_bytes() for path in file.parent.iterdir()}


def after_each(monkeypatch, name, interruption):
    original = pkgutil.resolve_name(f"startable.store.{name}")

    def interrupted(*arguments):
        original(*arguments)
        interruption()

    monkeypatch.setattr(f"startable.store.{name}", interrupted)


def test_play_goes_on_during_a_backup_which_holds_one_moment(place, tmp_path, backup, monkeypatch):
    def move():
        seat = table.due()
        table.play(seat, table.look(seat)["legal"][0])

    def play_and_set_a_table():
        move()
        Table(server.http)

    with Server(tmp_path / "tables.db", place=place) as server:
        table = Table(server.http, seed=1)
        move()
        before = rows(place)
        after_each(monkeypatch, "backup._copy_rows", play_and_set_a_table)
        inventory = back_up(place, backup).inventory
        assert table.look()["step"] == 1 + len(schema.metadata.tables)
    assert (inventory.tables, inventory.steps, inventory.damaged) == ({"void": 1}, 2, [])
    assert rows(backup) == before


def fill_empty_tables(file):
    """Gives each SQL table that has no row a made-up one, so that a new table is tested with no code of its own."""
    made_up = {str: id_of(b"picture"), bytes: b"picture", int: 1, float: 1.5, bool: True}
    with database.disposing(database.engine_at(str(file))) as engine, engine.begin() as connection:
        for table in schema.metadata.sorted_tables:
            if connection.execute(table.select()).first() is None:
                row = {column.name: made_up[column.type.python_type] for column in table.c}
                row |= {key.parent.name: connection.scalar(sa.select(key.column)) for key in table.foreign_keys}
                connection.execute(table.insert(), row)


def test_every_row_goes_there_and_back_but_the_keeper(run, place, stored, backup, monkeypatch):
    sql(stored, "UPDATE tables SET restless = true WHERE id = :id", id=IDS["void"])
    fill_empty_tables(stored)
    original = rows(stored)
    sql(stored, "UPDATE tables SET keeper = 7 WHERE restless")
    before = beside(stored)
    status, said = run("restore", stored, "--db", place)
    assert (status, rows(place), beside(stored)) == (0, original, before)
    assert "Added 6 tables.\n  Added 1 uploaded pack.\n" in said

    sql(place, "UPDATE tables SET keeper = 8 WHERE restless")
    monkeypatch.setenv("STARTABLE_DB", place)
    status, said = run("backup", backup)
    assert (status, rows(backup), list(beside(backup))) == (0, original, [backup.name])
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    games = "1 aristeia, 1 ether3d6, 1 masseffect, 1 reynoldsworld, 2 void"
    assert f"It holds 6 tables ({games}), {STEPS} steps and 1 uploaded pack." in said
    database.connect(str(backup)).dispose()  # as `serve --db` does


def test_an_older_database_is_backed_up_as_it_is(tmp_path, backup):
    (tmp_path / "old").mkdir()
    old = files.database_file(FIRST, tmp_path / "old")
    before = beside(old)
    back_up(str(old), backup)
    assert beside(old) == before
    for query in ("SELECT * FROM alembic_version", "SELECT * FROM tables", "SELECT * FROM steps"):
        assert set(sql(backup, query)) == set(sql(old, query))


def test_a_crashed_servers_log_is_read_and_left_alone_and_deleted_secrets_stay_behind(stored, tmp_path, backup):
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(stored, isolation_level=None)) as live:
        live.execute("PRAGMA secure_delete = OFF")
        live.execute("DELETE FROM steps WHERE table_id = ?", [IDS["aristeia"]])
        live.execute("DELETE FROM tables WHERE id = ?", [IDS["aristeia"]])
        copies = [Path(shutil.copy(f"{stored}{ending}", f"{crashed}{ending}")) for ending in ("", "-wal")]
    before = [path.read_bytes() for path in copies]
    assert "aristeia" not in back_up(str(crashed), backup).inventory.tables
    assert [path.read_bytes() for path in copies] == before
    assert IDS["aristeia"].encode() not in backup.read_bytes()


def test_a_database_on_a_read_only_disk_is_read(stored, backup, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    seen = {}
    after_each(monkeypatch, "backup._copy_rows", lambda: seen.update(beside(stored)))
    assert back_up(str(stored), backup).inventory.steps == STEPS
    assert list(seen) == [stored.name]
    after_each(monkeypatch, "backup._copy_rows", lambda: os.utime(stored, (1, 1)))
    with pytest.raises(StoreError, match="changed while it was read"):
        back_up(str(stored), backup, overwrite=True)


def test_a_file_is_replaced_only_on_request_and_the_database_never(run, stored, backup, monkeypatch):
    def refusal(file, *flags):
        status, said = run("backup", file, "--db", stored, *flags)
        assert status == 2
        return said

    backup.write_text("yesterday's")
    link, before = backup.with_name("link"), beside(stored)
    link.symlink_to(stored)
    assert "add --overwrite" in refusal(backup)
    assert "the database itself" in refusal(link, "--overwrite")
    assert "the database itself" in refusal(f"{stored}-wal", "--overwrite")
    assert "a folder" in refusal(backup.parent, "--overwrite")
    assert "no folder" in refusal(backup.parent / "unmounted" / "backup.db")
    log = Path(f"{backup}-wal")
    log.touch()
    assert "a server uses that name" in refusal(backup, "--overwrite")
    log.unlink()
    assert (backup.read_text(), beside(stored)) == ("yesterday's", before)
    assert run("backup", backup, "--db", stored, "--overwrite")[0] == 0
    assert rows(backup) == rows(stored)

    late = backup.with_name("late.db")
    after_each(monkeypatch, "backup._flush", lambda: late.write_text("another's"))
    assert "that file exists" in refusal(late)
    assert late.read_text() == "another's"


def damage_a_step(path):
    sql(path, "UPDATE steps SET state = x'00' WHERE table_id = :id AND step = 2", id=IDS["void"])


def lose_a_table(path, table_id=IDS["void"]):
    sql(path, "DELETE FROM steps WHERE table_id = :id", id=table_id)
    sql(path, "DELETE FROM tables WHERE id = :id", id=table_id)


def make_anew(path):
    path.unlink()
    database.connect(str(path)).dispose()


def make_anew_and_play(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("UPDATE tables SET id = 'new' || id; UPDATE steps SET table_id = 'new' || table_id")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (damage_a_step, f"it has sound copies of {IDS['void']}"),
        (lambda path: sql(path, "UPDATE uploads SET body = x'00'"), "it has sound copies of"),
        (lambda path: sql(path, "DELETE FROM steps WHERE step > 3"), "it has steps that the database lacks"),
        (lambda path: sql(path, "UPDATE steps SET made_at = 5"), "it has steps that the database lacks"),
        (lose_a_table, "the database lacks 1 of its tables"),
        (make_anew, "the database lacks 6 of its tables"),
        (make_anew_and_play, "the database lacks 6 of its tables"),
    ],
    ids=["damaged", "damaged-pack", "rolled-back", "played-another-way", "one-lost", "empty", "another"],
)
def test_a_good_backup_is_never_replaced_by_a_worse_one_which_goes_beside_it(run, stored, backup, spoil, reason):
    assert run("backup", backup, "--db", stored)[0] == 0
    good, later = backup.read_bytes(), backup.with_stem(f"{backup.stem}.later1")
    spoil(stored)
    for _night in range(2):
        status, said = run("backup", backup, "--db", stored, "--overwrite")
        assert backup.read_bytes() == good
        assert (status, f"was not replaced, because {reason}" in said, f"to {later}" in said) == (1, True, True)
    assert (set(beside(backup)), rows(later)) == ({backup.name, later.name}, rows(stored))


def test_nor_is_one_that_is_beside_it_or_cannot_be_compared(run, stored, backup):
    back_up(str(stored), backup)
    sql(backup, "UPDATE alembic_version SET version_num = 'startable_999'")
    assert "a newer version" in run("backup", backup, "--db", stored, "--overwrite")[1]
    before = beside(backup)
    make_anew(stored)
    assert back_up(str(stored), backup, overwrite=True).file.stem.endswith(".later2")
    assert before.items() < beside(backup).items()


def test_a_backup_that_is_no_better_is_replaced(run, stored, backup):
    back_up(str(stored), backup)
    for spoil in (lambda path: sql(path, "DELETE FROM steps WHERE step > 3"), damage_a_step, scribble):
        spoil(backup)
        assert run("backup", backup, "--db", stored, "--overwrite")[0] == 0
        assert (list(beside(backup)), rows(backup)) == ([backup.name], rows(stored))


def test_so_is_one_whose_tables_were_deleted_but_not_once_they_are_restored_and_lost(run, place, stored, backup):
    async def delete_all():
        store = Store(place)
        await asyncio.gather(*map(store.delete_table, IDS.values()))
        await store.close()

    restore(stored, place)
    back_up(place, backup)
    asyncio.run(delete_all())
    assert run("backup", backup, "--db", place, "--overwrite")[0] == 0
    assert not rows(backup)["tables"]
    assert IDS["void"].encode() not in backup.read_bytes()

    restore(stored, place)
    back_up(place, backup, overwrite=True)
    lose_a_table(place)
    assert run("backup", backup, "--db", place, "--overwrite")[0] == 1


def test_a_backup_from_before_deletions_were_noted_is_kept_if_most_of_its_tables_are_gone(tmp_path, backup):
    old = files.database_file(SIX_TABLES, tmp_path)
    ids = [table_id for (table_id,) in sql(old, "SELECT id FROM tables")]
    back_up(str(old), backup)
    database.connect(str(old)).dispose()
    for table_id in ids[:3]:
        lose_a_table(old, table_id)
    assert back_up(str(old), Path(shutil.copy(backup, tmp_path / "copy.db")), True).kept_because is None
    lose_a_table(old, ids[3])
    assert back_up(str(old), backup, overwrite=True).kept_because == "the database lacks 4 of its tables"


def test_nothing_is_restored_into_a_file_that_is_served(run, stored, server):
    status, said = run("restore", stored, "--db", server.database)
    assert (status, "another startable is using it" in said) == (2, True)
    assert not any(rows(server.database).values())


def test_a_file_on_a_windows_share_gets_a_uri_that_sqlite_takes(stored):
    share, drive = PureWindowsPath(r"\\nas\club\50% #1.db"), PureWindowsPath(r"C:\club\é.db")
    assert database.sqlite_uri(share, "mode=ro") == "file:////nas/club/50%25%20%231.db?mode=ro"
    assert database.sqlite_uri(drive, "mode=ro") == "file:///C:/club/%C3%A9.db?mode=ro"
    if sys.platform != "win32":  # here //tmp/... is a local path, so SQLite can be given one that looks like a share
        uri = database.sqlite_uri(PureWindowsPath(f"/{stored}"), "immutable=1")
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            assert connection.execute("SELECT count(*) FROM steps").fetchall() == [(STEPS,)]


def scribble(path):
    data = path.read_bytes()
    with closing(sqlite3.connect(path)) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'steps'")
    path.write_bytes(data[: (page - 1) * 4096] + b"\xff" * 4096 + data[page * 4096 :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "there is no file"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_bytes(gzip.compress(path.read_bytes())), "unpack it first"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "malformed"),
        (scribble, "damaged|malformed"),
        (lambda path: sql(path, "DROP TABLE alembic_version"), "another program"),
    ],
    ids=["missing", "empty", "compressed", "cut-short", "scribbled", "foreign"],
)
def test_an_unsound_file_is_neither_backed_up_nor_restored(stored, backup, spoil, cause):
    spoil(stored)
    before = beside(stored)
    with pytest.raises(StoreError, match=f"({cause}).*Nothing was written"):
        back_up(str(stored), backup)
    with pytest.raises(StoreError, match=f"({cause}).*Nothing was restored"):
        restore(stored, str(backup))
    assert (beside(stored), beside(backup)) == (before, {})


def test_a_postgres_without_tables_is_not_given_any_by_a_backup(cluster, backup):
    url = cluster.new_database()
    with pytest.raises(StoreError, match="never stored anything"):
        back_up(url, backup)
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []


def test_damage_within_rows_is_named_and_the_rest_can_be_saved(run, stored, backup, tmp_path):
    sql(stored, "UPDATE steps SET state = substr(state, 1, 90) WHERE table_id = :id AND step = 2", id=IDS["void"])
    sql(stored, "DELETE FROM steps WHERE table_id = :id AND step = 3", id=IDS["aristeia"])
    sql(stored, "UPDATE contents SET body = x'00' WHERE id IN (SELECT content_id FROM tables WHERE game = 'ether3d6')")
    damaged, target = ", ".join(sorted(IDS[name] for name in ("void", "aristeia", "ether3d6"))), tmp_path / "new.db"
    status, said = run("backup", backup, "--db", stored)
    assert (status, damaged in said) == (1, True)
    status, said = run("restore", backup, "--db", target)
    assert (status, damaged in said, target.exists()) == (2, True, False)
    status, said = run("restore", backup, "--db", target, "--skip-damaged")
    assert (status, damaged in said) == (0, True)
    assert {row.id for row in rows(target)["tables"]} == {IDS["masseffect"], IDS["reynoldsworld"], IDS["finished"]}


def test_a_restore_adds_what_is_missing_and_keeps_all_that_the_database_has(run, place, stored):
    def drop(where, name, first):
        sql(where, "DELETE FROM steps WHERE table_id = :id AND step >= :first", id=IDS[name], first=first)

    restore(stored, place)
    sql(place, "UPDATE steps SET made_at = 5 WHERE table_id = :id AND step >= 4", id=IDS["reynoldsworld"])
    drop(place, "reynoldsworld", 6)  # another way, and a shorter one
    whole = rows(place)
    drop(stored, "masseffect", 4)  # played on since
    drop(place, "aristeia", 4)  # behind
    drop(place, "void", 0)
    sql(place, "DELETE FROM tables WHERE id = :id", id=IDS["void"])

    status, said = run("restore", stored, "--db", place)
    assert (status, rows(place)) == (0, whole)
    assert said.splitlines()[2:-1] == [
        "  Added 1 table.",
        "  Added the later steps of 1 table.",
        "  Kept 2 tables that it already had.",
        "  Kept 1 table where play has gone on since the backup.",
        "  Kept 1 table where play went another way than in the backup:",
        f"    {IDS['reynoldsworld']}",
    ]
    assert "Nothing was changed." in run("restore", stored, "--db", place)[1]
    assert "the same file" in run("restore", stored, "--db", stored)[1]


@pytest.mark.parametrize(
    ("place", "stop"), [("sqlite", signal.SIGINT), ("postgres", signal.SIGTERM)], indirect=["place"]
)
def test_an_interruption_leaves_everything_as_it_was(run, place, stored, backup, monkeypatch, stop):
    backup.write_text("yesterday's")
    after_each(monkeypatch, "backup._copy_rows", lambda: signal.raise_signal(stop))
    after_each(monkeypatch, "restore._add_uploads", lambda: signal.raise_signal(stop))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    try:
        assert run("backup", backup, "--db", stored, "--overwrite") == (130, "Interrupted. No partial file was left.\n")
        assert run("restore", stored, "--db", place)[0] == 130
    finally:
        signal.signal(signal.SIGINT, before)
    assert beside(backup) == {backup.name: b"yesterday's"}
    assert not any(rows(place).values())


def test_so_does_a_full_disk(run, stored, backup, tmp_path):
    database.connect(str(tmp_path / "empty.db")).dispose()
    [(pages,)] = sql(tmp_path / "empty.db", "PRAGMA page_count")

    def fill_up(connection, _):
        connection.execute(f"PRAGMA max_page_count = {pages + 10}")  # SQLite then fails as it does for want of space

    backup.write_text("yesterday's")
    sa.event.listen(sa.pool.QueuePool, "connect", fill_up)
    try:
        outcomes = [
            run("backup", backup, "--db", stored, "--overwrite"),
            run("restore", stored, "--db", tmp_path / "new.db"),
        ]
    finally:
        sa.event.remove(sa.pool.QueuePool, "connect", fill_up)
    assert all(status == 2 and "disk is full. Nothing was" in said for status, said in outcomes), outcomes
    assert beside(backup) == {backup.name: b"yesterday's"}
    assert not any(rows(tmp_path / "new.db").values())


def test_no_message_holds_a_password(run, postgres, stored, backup):
    url = postgres.replace("@", ":hunter2@")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        unreachable = f"postgresql://club:hunter2@127.0.0.1:{deaf.getsockname()[1]}/tables"
        wrong = [
            unreachable,
            f"{url}_missing",
            url.replace("postgresql", "mysql"),
            url.replace("hunter2", "hunter2%zz"),
        ]
        for command, file in (("restore", stored), ("backup", backup)):
            outcomes = [run(command, file, "--db", place) for place in (*wrong, url)] + [run(command, url)]
            assert [status for status, _ in outcomes] == [2, 2, 2, 2, 0, 2]
            assert "hunter2" not in str(outcomes)
    assert database.shown("postgres://club@db/tables?sslmode=require&password=a@b") == "postgresql://db/tables"
