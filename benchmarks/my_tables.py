"""What `GET /api/me/tables` costs with 100,000 stored tables, against 100.

    .venv/bin/python -m benchmarks.my_tables

One player has 20 tables, of all five games. The others are copies of one of those, each with its own player. The two
servers are asked in turn. It starts a PostgreSQL of its own on 127.0.0.1.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import sqlalchemy as sa
from fastapi.testclient import TestClient

import startable
from startable.server.app import create_app
from startable.server.services import Services
from startable.store import database, schema, seatings
from startable.store.store import Store
from tests.databases import Cluster

OWN_TABLES, FEW, ROUNDS = 20, 100, 100
_COPIED = {
    schema.players: ["id"],
    schema.tables: ["id"],
    schema.steps: ["table_id"],
    schema.seatings: ["table_id", "player_id"],
}
"""The columns in which a copy has a key of its own."""


def serving(place: str) -> TestClient:
    return TestClient(create_app(Services(Store(place))), base_url="http://127.0.0.1", client=("127.0.0.1", 1))


def fill(place: str, total: int) -> dict[str, str]:
    """Returns the measured player's id and key."""
    with serving(place) as http:
        player: dict[str, str] = http.post("/api/players", json={"name": "Ada"}).json()
        for game in islice(cycle(startable.game_ids()), OWN_TABLES):
            wanted = {"game": game, "seats": ["human", "human"]}
            made = http.post("/api/tables", json=wanted, headers=_bearer(player)).raise_for_status().json()
    numbers = sa.select(sa.literal(1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(sa.select(numbers.c.n + 1).where(numbers.c.n < total - OWN_TABLES))
    key = sa.cast(numbers.c.n, sa.String)
    with database.disposing(database.engine_at(place)) as engine, engine.begin() as connection:
        if database.is_postgres(place):
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        for table, keys in _COPIED.items():
            columns = (key if column.name in keys else column for column in table.c)
            original = table.c[keys[0]].in_([made["id"], player["id"]])
            copies = sa.select(*columns).select_from(table.join(numbers, sa.true())).where(original)
            connection.execute(table.insert().from_select(list(table.c), copies))
        assert connection.scalar(sa.select(sa.func.count()).select_from(schema.seatings)) == total
        if database.is_postgres(place):
            connection.exec_driver_sql("ANALYZE")  # as autovacuum would have done
    return player


def _bearer(player: dict[str, str]) -> dict[str, str]:
    return {"Authorization": f"Bearer {player['key']}"}


@contextmanager
def probes(place: str, total: int) -> Iterator[dict[str, Callable[[], object]]]:
    player = fill(place, total)
    with serving(place) as http, database.disposing(database.engine_at(place)) as engine, engine.connect() as reader:

        def request() -> None:
            assert len(http.get("/api/me/tables", headers=_bearer(player)).json()["tables"]) == OWN_TABLES

        yield {"whole request": request, "its queries": partial(seatings.page, reader, player["id"], None, None, 51)}


def seconds(probe: Callable[[], object]) -> float:
    began = time.perf_counter()
    probe()
    return time.perf_counter() - began


def report(name: str, places: list[str], many: int) -> None:
    with ExitStack() as stack:
        small, large = (stack.enter_context(probes(*each)) for each in zip(places, (FEW, many), strict=True))
        for what in small:
            pairs = [(seconds(small[what]), seconds(large[what])) for _ in range(ROUNDS + 1)][1:]
            few, more = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
            ratios, chooser = [b / a for a, b in pairs], random.Random(1)
            medians = sorted(statistics.median(chooser.choices(ratios, k=ROUNDS)) for _ in range(1000))
            print(
                f"{name}, {what}: {few:.1f} ms with {FEW} tables, {more:.1f} ms with {many:,}. "
                f"Median ratio {statistics.median(ratios):.2f} (95%: {medians[25]:.2f} to {medians[974]:.2f})."
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=100_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report("SQLite", [str(Path(folder) / name) for name in ("few.db", "many.db")], arguments.tables)
    with Cluster() as cluster:
        report("PostgreSQL", [cluster.new_database() for _ in range(2)], arguments.tables)
