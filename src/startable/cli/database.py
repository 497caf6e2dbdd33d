"""The --db flag."""

from typing import Annotated

import typer

Database = Annotated[
    str | None,
    typer.Option(
        envvar="STARTABLE_DB", help="A SQLite file, or a postgresql:// URL.", show_default="a file in your data folder"
    ),
]


def place_of(db: str | None) -> str:
    from startable.store.database import default_path  # SQLAlchemy is slow to import

    return db or str(default_path())
