"""What a player's lists and the open tables cost with 100,000 stored tables, against 100.

    .venv/bin/python -m benchmarks.lists.my_tables

One player has 20 tables, of all five games. The others are copies of one of those, each with its own player, rating
and stale listing. The two servers are asked in turn. It starts a PostgreSQL of its own on 127.0.0.1.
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
from startable.server.limits import RateLimit
from startable.server.services import Services
from startable.store import database, open_tables, schema, seatings
from startable.store.store import Store
from tests.databases import Cluster

OWN_TABLES, OPEN_TABLES, FEW, ROUNDS = 20, 5, 100, 100
_COPIED = {
    schema.players: ["id"],
    schema.tables: ["id"],
    schema.steps: ["table_id"],
    schema.seatings: ["table_id", "player_id"],
    schema.ratings: ["player_id"],
    schema.rated_seats: ["table_id", "player_id"],
    schema.open_tables: ["table_id"],
}
"""The columns in which a copy has a key of its own."""


def serving(place: str) -> TestClient:
    app = create_app(Services(Store(place)))
    app.state.limits.lists = RateLimit("lists", 10 * ROUNDS, 1)
    return TestClient(app, base_url="http://127.0.0.1", client=("127.0.0.1", 1))


def fill(place: str, total: int) -> dict[str, str]:
    """Returns the measured player's id and key."""
    with serving(place) as http:
        player: dict[str, str] = http.post("/api/players", json={"name": "Ada"}).json()
        for number, game in enumerate(islice(cycle(startable.game_ids()), OWN_TABLES - 1)):
            listed = number < OPEN_TABLES
            wanted = {"game": game, "seats": ["human", "open" if listed else "human"], "listed": listed}
            http.post("/api/tables", json=wanted, headers=_bearer(player)).raise_for_status()
        made = _lose_a_rated_game(http, player)
    numbers = sa.select(sa.literal(1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(sa.select(numbers.c.n + 1).where(numbers.c.n < total - OWN_TABLES))
    key = sa.cast(numbers.c.n, sa.String)
    with database.disposing(database.engine_at(place)) as engine, engine.begin() as connection:
        if database.is_postgres(place):
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        open_tables.index(connection, made["id"], until=1.0)
        for table, keys in _COPIED.items():
            columns = (key if column.name in keys else column for column in table.c)
            original = sa.and_(*(table.c[name].in_([made["id"], player["id"]]) for name in keys))
            copies = sa.select(*columns).select_from(table.join(numbers, sa.true())).where(original)
            connection.execute(table.insert().from_select(list(table.c), copies))
        assert connection.scalar(sa.select(sa.func.count()).select_from(schema.tables)) == total
        if database.is_postgres(place):
            connection.exec_driver_sql("ANALYZE")  # as autovacuum would have done
    return player


def _lose_a_rated_game(http: TestClient, player: dict[str, str]) -> dict[str, str]:
    wanted = {"game": "void", "seats": ["human", "open"], "rated": True, "timer": 60}
    made: dict[str, str] = http.post("/api/tables", json=wanted, headers=_bearer(player)).raise_for_status().json()
    path, rival = f"/api/tables/{made['id']}", http.post("/api/players", json={}).json()
    http.post(f"{path}/seats/1", json={}, headers=_bearer(rival)).raise_for_status()
    http.post(f"{path}/commands", json={"command": "resign"}, headers=_bearer(player)).raise_for_status()
    return made


def _bearer(player: dict[str, str]) -> dict[str, str]:
    return {"Authorization": f"Bearer {player['key']}"}


@contextmanager
def probes(place: str, total: int) -> Iterator[dict[str, Callable[[], object]]]:
    player = fill(place, total)
    with serving(place) as http, database.disposing(database.engine_at(place)) as engine, engine.connect() as reader:
        reader.execution_options(isolation_level="AUTOCOMMIT")  # or PostgreSQL ends it while the others are timed

        def request() -> None:
            assert len(http.get("/api/me/tables", headers=_bearer(player)).json()["tables"]) == OWN_TABLES

        def page(path: str) -> None:
            assert "Replay" in http.get(path, headers=_bearer(player)).text

        def open_list() -> None:
            assert len(http.post("/api/open-tables", json={}).json()["tables"]) == OPEN_TABLES

        yield {
            "/api/me/tables": request,
            "its queries": partial(seatings.page, reader, player["id"], None, None, 51),
            "home page": partial(page, "/"),
            "history": partial(page, "/history"),
            "open tables": open_list,
        }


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


def on_both_databases(description: str, report: Callable[[str, list[str], int], None]) -> None:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=100_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report("SQLite", [str(Path(folder) / name) for name in ("few.db", "many.db")], arguments.tables)
    with Cluster() as cluster:
        report("PostgreSQL", [cluster.new_database() for _ in range(2)], arguments.tables)


if __name__ == "__main__":
    on_both_databases(__doc__, report)
