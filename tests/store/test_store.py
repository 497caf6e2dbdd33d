import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from startable.engine.records import Line
from startable.store import database, queries, schema
from startable.store import store as store_module
from startable.store.rows import StepRow, StepTaken, StoreError, TableRow, Unconfirmed
from startable.store.store import Store
from tests import databases
from tests.serving import eventually


def table(table_id):
    return TableRow(table_id, "void", 2, "{}", b"{}", "", 2**127 + 1, False)


def step(number):
    return StepRow(number, "action", 0, "end'); DROP TABLE steps;--", "p", 0.1, [3], [Line([0, " é"], 1)], b"{}", b"[]")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_the_migrations_build_the_schema_that_the_code_expects(tmp_path):
    engine = database.connect(f"sqlite:///{tmp_path}/new folder/50% tables?.db")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    engine.dispose()


def test_what_is_stored_comes_back_and_a_taken_step_spoils_no_other_write(place):
    async def scenario():
        store = Store(place)
        await asyncio.gather(*(store.add_table(table(name), step(0), restless=False) for name in "ab"))
        writes = [store.add_step("a", step(0), restless=True), store.add_step("b", step(1), restless=True)]
        refused, accepted = await asyncio.gather(*writes, return_exceptions=True)
        assert isinstance(refused, StepTaken)
        assert accepted is None
        assert await store.read(queries.table, "b") == table("b")
        assert await store.read(queries.steps_between, "b", 0, 9) == [step(0), step(1)]
        assert await store.read(queries.restless_tables) == ["b"]
        await store.close()

    asyncio.run(scenario())


def test_sqlites_log_is_copied_into_the_file_long_before_a_commit_would_have_to(tmp_path):
    def steps_in_the_file():
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
            return db.execute("SELECT count(*) FROM steps").fetchone()[0]

    async def scenario():
        store = Store(str(path))
        await store.add_table(table("a"), step(0), restless=False)
        await asyncio.gather(*(store.add_step("a", step(number), None) for number in range(1, 100)))
        eventually(lambda: steps_in_the_file() == 100)
        await store.close()

    path = tmp_path / "tables.db"
    asyncio.run(scenario())


def newer(path):
    database.connect(str(path)).dispose()
    sql(path, "UPDATE alembic_version SET version_num = 'startable_999'")


def cut_short(path):
    database.connect(str(path)).dispose()
    path.write_bytes(path.read_bytes()[:5000])


def scribbled_on(path):
    database.connect(str(path)).dispose()
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("Dear diary, " * 100), "not a database"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "another program"),
        (newer, "a newer version"),
        (cut_short, "malformed"),
        (scribbled_on, "damaged|malformed"),
    ],
    ids=["text", "foreign", "newer", "cut-short", "scribbled"],
)
def test_a_database_that_cannot_be_used_is_refused_untouched(tmp_path, make, cause):
    path = tmp_path / "tables.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(str(path))
    assert path.read_bytes() == before


def test_a_folder_or_another_kind_of_database_is_named_without_its_password(tmp_path):
    with pytest.raises(StoreError, match="it is a folder"):
        Store(str(tmp_path))
    with pytest.raises(StoreError, match="mysql database") as error:
        Store("mysql://me:secret@127.0.0.1/tables")
    assert "secret" not in str(error.value)


def test_the_migrations_build_the_same_schema_on_postgresql_even_for_two_servers_at_once(cluster):
    url = cluster.new_database()
    cluster.administer(f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    with ThreadPoolExecutor(2) as threads:
        engines = list(threads.map(database.connect, [url, url.replace("postgresql:", "POSTGRES:")]))
    with engines[0].connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
    for engine in engines:
        engine.dispose()


def test_a_newer_or_foreign_postgresql_database_is_refused_untouched(postgres):
    databases.sql(postgres, "UPDATE alembic_version SET version_num = 'startable_999'")
    with pytest.raises(StoreError, match="a newer version"):
        Store(postgres)
    assert databases.sql(postgres, "SELECT * FROM alembic_version") == [("startable_999",)]
    databases.sql(postgres, "DROP TABLE alembic_version")
    with pytest.raises(StoreError, match="another program"):
        Store(postgres)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("club:secret@{}/absent", "does not exist"),
        ("club@{}/absent?password=secret", "absent"),
        ("club:secret%@{}", "URL"),
    ],
)
def test_a_postgresql_database_that_cannot_be_reached_is_named_without_its_password(cluster, address, cause):
    with pytest.raises(StoreError, match=cause) as error:
        Store("postgresql://" + address.format(f"127.0.0.1:{cluster.port}"))
    assert "secret" not in str(error.value)


def test_a_database_that_does_not_answer_is_given_up_on(place, monkeypatch):
    async def scenario():
        store = Store(place)
        await store.add_table(table("a"), step(0), restless=False)
        engine = database.engine_at(place)
        with engine.connect() as holder, monkeypatch.context() as patch:
            patch.setattr(store_module, "TIMEOUT_SECONDS", 0.2)
            holder.exec_driver_sql("LOCK TABLE steps" if store.shared else "UPDATE steps SET text = ''")
            with pytest.raises(Unconfirmed):
                await store.add_step("a", step(1), None)
            with pytest.raises(Unconfirmed):  # this one has not begun, and now never will
                await store.add_step("a", step(2), None)
        await store.add_step("a", step(3), None)
        assert [row.step for row in await store.read(queries.steps_between, "a", 2, 3)] == [3]
        await store.close()
        engine.dispose()

    asyncio.run(scenario())
