"""A throw-away PostgreSQL on 127.0.0.1, and plain SQL on either kind of database."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from startable.store import database


def postgres_programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return None if found is None else Path(found).resolve().parent


class Cluster:
    """With `durable`, commits wait for the disk as on a real host."""

    def __init__(self, durable: bool = False) -> None:
        programs = postgres_programs()
        if programs is None:
            raise FileNotFoundError("PostgreSQL is not installed.")
        self._programs = programs
        self._durable = durable
        self._numbers = count()
        self._template = False
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self) -> "Cluster":
        self._folder = Path(tempfile.mkdtemp(prefix="startable-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._run("initdb", "--username=club", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        settings = ["listen_addresses = '127.0.0.1'", f"port = {self.port}", "unix_socket_directories = ''"]
        settings += ["shared_buffers = 64MB", f"fsync = {self._durable}"]
        with (self._folder / "data/postgresql.conf").open("a") as file:
            file.write("\n".join(settings))
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self) -> None:
        """As in a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self, migrated: bool = False) -> str:
        """Its URL. A migrated one is copied from the first such, which is quicker."""
        if migrated and not self._template:
            self.administer("CREATE DATABASE migrated")
            database.connect(self._url("migrated")).dispose()
            self._template = True
        name = f"tables{next(self._numbers)}"
        self.administer(f"CREATE DATABASE {name}" + " TEMPLATE migrated" * migrated)
        return self._url(name)

    def drop(self, url: str) -> None:
        self.administer(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def administer(self, statement: str) -> None:
        import psycopg  # some computers have no wheel of it, and still test SQLite

        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement.encode())

    def _url(self, name: str) -> str:
        return f"postgresql://club@127.0.0.1:{self.port}/{name}"

    def _run(self, program: str, *arguments: str) -> None:
        line = [str(self._programs / program), "--pgdata=data", *arguments]
        subprocess.run(line, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


def sql(place: object, statement: str, **values: object) -> list[tuple[object, ...]]:
    """Runs one statement, with :named values, and gives its rows."""
    engine = database.engine_at(str(place))
    try:
        with engine.begin() as connection:
            result = connection.execute(sa.text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else []
    finally:
        engine.dispose()
