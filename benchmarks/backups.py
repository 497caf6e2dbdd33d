"""How long a backup and a restore take beside SQLite's own VACUUM INTO, and whether their memory grows with the data.

    .venv/bin/python -m benchmarks.backups

The database holds copies of the six stored tables of the tests. Each figure is of a whole command, its start included.
It needs Linux, and starts a PostgreSQL of its own on 127.0.0.1.
"""

import argparse
import lzma
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from alembic.script import ScriptDirectory

from startable.store.database import migrations
from tests.databases import Cluster

STORED = Path(__file__).parents[1] / "tests" / "formats" / "stored"
STARTABLE = [sys.executable, "-m", "startable"]
VACUUM = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('VACUUM INTO ?', sys.argv[2:])"


def multiplied(folder: Path, copies: int) -> Path:
    path, latest = folder / "tables.db", ScriptDirectory.from_config(migrations()).get_current_head()
    path.write_bytes(lzma.decompress((STORED / f"database-{latest}" / "tables.db.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, key in (("tables", "id"), ("steps", "table_id")):
            connection.execute(f"CREATE TEMP TABLE {table}_once AS SELECT * FROM {table}")
            for copy in range(copies - 1):
                connection.execute(f"UPDATE {table}_once SET {key} = substr({key}, 1, 16) || ?", [copy])
                connection.execute(f"INSERT INTO {table} SELECT * FROM {table}_once")
    return path


def measured(*line: object) -> tuple[float, float]:
    """Seconds, and the peak of resident megabytes."""
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, line)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {line}")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def report(cluster: Cluster, copies: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, postgres = Path(name), cluster.new_database()
        source = multiplied(folder, copies)
        peer, _ = measured(sys.executable, "-c", VACUUM, source, folder / "vacuumed.db")
        print(f"{source.stat().st_size / 1e6:,.0f} MB: VACUUM INTO takes {peer:.2f} s.")
        for label, words in {
            "backup of SQLite": ("backup", folder / "a.db", "--db", source),
            "restore into SQLite": ("restore", folder / "a.db", "--db", folder / "b.db"),
            "restore into PostgreSQL": ("restore", folder / "a.db", "--db", postgres),
            "backup of PostgreSQL": ("backup", folder / "c.db", "--db", postgres),
        }.items():
            seconds, megabytes = measured(*STARTABLE, *words)
            print(f"  {label:24} {seconds:6.1f} s, {seconds / peer:5.1f} times as long, in {megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--copies", type=int, default=200, help="it is also measured with ten times as many")
    arguments = parser.parse_args()
    with Cluster(durable=True) as running:
        report(running, arguments.copies)
        report(running, 10 * arguments.copies)
