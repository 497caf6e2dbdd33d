"""What can happen to a SQLite file while it is served."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa

from startable.store import queries
from startable.store import store as store_module
from startable.store.backup import back_up
from startable.store.rows import StoreError
from startable.store.store import Store
from tests.databases import sql
from tests.serving import eventually
from tests.store.test_store import step, table

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted.")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "tables.db"


async def with_three_steps(path):
    store = Store(str(path))
    await store.add_table(table("a"), step(0), restless=False)
    for number in (1, 2):
        await store.add_step("a", step(number), None)
    await store.check_health()
    return store


async def assert_refuses(store, words):
    for use in (store.add_step("a", step(3), None), store.check_health(), store.read(queries.table, "a")):
        with pytest.raises(StoreError, match=words):
            await use


def steps_in(path):
    return sql(path, "SELECT table_id, step FROM steps ORDER BY 1, 2")


THREE_STEPS = [("a", 0), ("a", 1), ("a", 2)]


@posix
@pytest.mark.parametrize(
    "lose",
    [Path.unlink, lambda path: Path(f"{path}-wal").unlink(), lambda path: shutil.rmtree(path.parent)],
    ids=["file", "log", "folder"],
)
def test_once_the_file_is_deleted_no_move_is_acknowledged_and_the_earlier_ones_are_rescued(path, lose, caplog):
    async def scenario():
        store = await with_three_steps(path)
        lose(path)
        await assert_refuses(store, "deleted, moved or replaced")
        await store.close()

    asyncio.run(scenario())
    (rescued,) = path.parent.glob("tables-rescued-*.db")
    assert f"startable restore {rescued} --db {path}" in caplog.text
    assert steps_in(rescued) == THREE_STEPS


@posix
def test_they_are_rescued_though_nobody_plays_and_a_file_that_is_put_back_is_used_again(path, monkeypatch):
    async def scenario():
        store = await with_three_steps(path)
        moved = path.rename(path.with_name("moved.db"))
        eventually(lambda: list(path.parent.glob("tables-rescued-*.db")))
        moved.rename(path)
        await store.add_step("a", step(3), None)
        await store.close()

    monkeypatch.setattr(store_module, "_IDLE_CHECK_SECONDS", 0.01)
    asyncio.run(scenario())
    assert steps_in(path) == [*THREE_STEPS, ("a", 3)]


@posix
@pytest.mark.parametrize(("put", "words"), [(os.replace, "replaced"), (shutil.copyfile, "written over")])
def test_a_backup_that_is_put_in_the_files_place_is_noticed(path, put, words):
    async def scenario():
        store = await with_three_steps(path)
        backup = path.with_name("backup.db")
        await asyncio.to_thread(back_up, str(path), backup)
        await store.add_table(table("b"), step(0), restless=False)
        put(backup, path)
        await assert_refuses(store, words)
        await store.close()

    asyncio.run(scenario())
    if put is os.replace:  # the lost file's log is not laid over it
        assert steps_in(path) == THREE_STEPS
        assert steps_in(*path.parent.glob("tables-rescued-*.db")) == [*THREE_STEPS, ("b", 0)]


@posix
def test_a_server_whose_lock_was_deleted_stops_writing_since_another_can_start(path):
    async def scenario():
        store = await with_three_steps(path)
        Path(f"{path}-lock").unlink()
        await assert_refuses(store, "deleted")
        await store.close()

    asyncio.run(scenario())
    assert steps_in(path) == THREE_STEPS


def test_one_connection_commits_and_checkpoints_and_no_other_can(path):
    statements = {}

    def trace(connection, _):
        connection.set_trace_callback(statements.setdefault(connection, []).append)

    def delete_all(connection):
        connection.exec_driver_sql("DELETE FROM steps")

    async def scenario():
        store = await with_three_steps(path)
        for number in range(3, 250):
            await asyncio.gather(store.add_step("a", step(number), None), store.read(queries.ping))
        with pytest.raises(StoreError, match="readonly"):
            await store.read(delete_all)
        with pytest.raises(StoreError):
            await store.read(lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint").all())
        await store.close()

    sa.event.listen(sa.pool.Pool, "connect", trace)
    try:
        asyncio.run(scenario())
    finally:
        sa.event.remove(sa.pool.Pool, "connect", trace)
    writers, checkpointers = (
        [connection for connection, run in statements.items() if any(words in each for each in run)]
        for words in ("INSERT INTO steps", "wal_checkpoint(")
    )
    assert (len(writers), checkpointers) == (1, writers)
    assert sorted(file.name for file in path.parent.iterdir() if not file.name.endswith("-lock")) == [path.name]


@pytest.fixture
def small_disk(tmp_path):
    """Runs code in a process that sees tmp_path as a disk of 32 MB."""
    if sys.platform != "linux" or not shutil.which("unshare"):
        pytest.skip("A small disk needs Linux's unshare.")
    script = 'mount -t tmpfs -o size=32m small "$0" && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(tmp_path)]
    if subprocess.run([*command, "true"], capture_output=True).returncode:
        pytest.skip("This system does not let a user mount a small disk.")
    return lambda code: subprocess.run(
        [*command, sys.executable, "-c", code, str(tmp_path)],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
    )


async def fill_a_disk(folder, by_another_program):
    async def play_until_full(name):
        with suppress(StoreError):
            for number in range(1, 10_000):
                await store.add_step(name, replace(step(number), state=os.urandom(3000)), None)
        assert number < 9999

    store_module.TRIAL_SECONDS = 0
    store = Store(f"{folder}/tables.db")
    for name in "abc":
        await store.add_table(table(name), step(0), restless=False)
    for number in range(1, 500):
        await asyncio.gather(
            *(store.add_step(name, replace(step(number), state=os.urandom(3000)), None) for name in "ab")
        )
    await store.check_health()
    if by_another_program:
        with suppress(OSError), Path(folder, "other").open("wb", buffering=0) as other:
            while True:
                other.write(bytes(4096))
        with pytest.raises(StoreError, match="full"):
            await store.check_health()
    for played, doomed, new in ("cad", "dbe"):
        await play_until_full(played)
        with pytest.raises(StoreError, match="full"):
            await store.check_health()
        await store.delete_table(doomed)
        await store.check_health()
        await store.add_table(table(new), step(0), restless=False)
    if by_another_program:
        await play_until_full("e")
        Path(folder, "other").unlink()
        await store.check_health()
    await store.close()
    with sqlite3.connect(f"{folder}/tables.db") as connection:
        print(connection.execute("PRAGMA integrity_check").fetchone()[0])
        print(*(name for (name,) in connection.execute("SELECT id FROM tables ORDER BY id")))


@pytest.mark.parametrize("by_another_program", [False, True])
def test_on_a_full_disk_the_store_is_unhealthy_and_deleting_a_table_makes_room_each_time(
    small_disk, by_another_program
):
    done = small_disk(
        f"import asyncio, sys, {__name__} as tests; asyncio.run(tests.fill_a_disk(sys.argv[1], {by_another_program}))"
    )
    assert done.stdout == "ok\nc d e\n", done.stderr
