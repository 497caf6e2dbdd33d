"""What the operator's searches cost with 100,000 stored tables, against 100.

    .venv/bin/python -m benchmarks.lists.operator_pages

The tables are those of `benchmarks.lists.my_tables`, with a step or a few each. The two servers are asked in turn.
"""

import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from startable.store import database

from .my_tables import FEW, fill, on_both_databases, seconds, serving

ROUNDS = 15


@contextmanager
def probes(place: str, total: int) -> Iterator[dict[str, Callable[[], object]]]:
    fill(place, total)
    with serving(place) as http:
        app: Any = http.app
        assert http.portal
        first_pass = seconds(partial(http.portal.call, app.state.services.stored_tables.refresh))
        print(f"  Summarizing {total:,} tables for the first time took {first_pass:.1f} s.")
        if database.is_postgres(place):
            with database.disposing(database.engine_at(place)) as engine, engine.begin() as connection:
                connection.exec_driver_sql("ANALYZE")  # as autovacuum would have done

        def find(**wanted: object) -> Any:
            key = {"Authorization": f"Bearer {app.state.config.key}"}
            return http.post("/ui/operator/rows", json=wanted, headers=key).raise_for_status().json()

        after = None
        for _ in range(max(1, total // 2000)):
            after = find(order="largest", limit=min(1000, total // 4), after=after)["next"]
        yield {
            "a page deep in the list": partial(find, order="largest", after=after),
            "a new search": find,
            "a new search for a name that no table has": partial(find, search={"name": "nobody"}),
        }


def report(name: str, places: list[str], many: int) -> None:
    print(name)
    with probes(places[0], FEW) as small, probes(places[1], many) as large:
        for what in small:
            pairs = [(seconds(small[what]), seconds(large[what])) for _ in range(ROUNDS)]
            few, more = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
            ratios = sorted(b / a for a, b in pairs)
            # Of 15 values, the 4th and the 12th hold the median with a chance of 96%.
            print(
                f"  {what}: {few:.0f} ms with {FEW} tables, {more:.0f} ms with {many:,}. "
                f"Median ratio {ratios[7]:.2f} (96%: {ratios[3]:.2f} to {ratios[11]:.2f})."
            )


if __name__ == "__main__":
    on_both_databases(__doc__, report)
