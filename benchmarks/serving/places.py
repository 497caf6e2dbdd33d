"""Empty databases of either kind, which are gone afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.databases import Cluster

KINDS = ("sqlite", "postgresql")


@contextmanager
def places(kind: str, count: int) -> Iterator[tuple[list[str], Path]]:
    """What to give to --db, and a folder for logs. Commits wait for the disk."""
    with TemporaryDirectory() as folder:
        if kind == "sqlite":
            yield [f"{folder}/tables{number}.db" for number in range(count)], Path(folder)
        else:
            with Cluster(durable=True) as cluster:
                yield [cluster.new_database() for _ in range(count)], Path(folder)
