"""`startable replay`."""

import asyncio
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from startable.cli.serve import DEFAULT_PORT, MAX_TABLES, open_browser
from startable.engine.errors import BadInput, quote
from startable.engine.text_log import ALL, record_log

if TYPE_CHECKING:
    from startable.server.replays.uploaded import UploadedRecord

REPLAY_PORT = DEFAULT_PORT + 1
"""A fixed port, since a browser remembers its seats by port. It is not that of `serve`, so both can run."""


def replay(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Records. With none, it lists the games that you have played on."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = REPLAY_PORT,
    db: Annotated[
        str | None,
        typer.Option(help="Where games that you play on are kept.", show_default="replays.db in your data folder"),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Print each record's log, and start no server.")] = False,
    seat: Annotated[
        str | None,
        typer.Option(help="With --text, also what this seat alone saw: a number from 0, or all.", metavar="N"),
    ] = None,
) -> None:
    """Watch a game's record in the browser, and play on from any step. Or print its log."""
    if text:
        _print_logs(files or [], seat)
    elif seat is not None:
        raise BadInput("--seat goes with --text. In the browser, choose the seat under Seen as.")
    else:
        _serve(files or [], port, db, no_browser)


def _print_logs(files: list[Path], seat: str | None) -> None:
    if not files:
        raise BadInput("--text needs a record: startable replay FILE --text")
    try:
        viewer = seat if seat in (None, ALL) else int(seat)
    except ValueError:
        raise BadInput(f"--seat takes a number from 0, or {ALL}, not {quote(seat)}.") from None
    for number, file in enumerate(files):
        log = record_log(file, viewer)
        if len(files) > 1:
            print("\n" * bool(number) + f"==> {file} <==")
        print(log)


def _serve(files: list[Path], port: int, db: str | None, no_browser: bool) -> None:
    from startable.server import logs, run
    from startable.server.app import create_app
    from startable.server.http import network
    from startable.server.services import Services
    from startable.store.database import default_path, shown
    from startable.store.store import Store

    with network.listen(network.LOOPBACK, port) as listener:
        records = asyncio.run(_read(files))
        # Not the database of `serve`: only one server can use a file.
        place = db or str(default_path().with_name("replays.db"))
        app = create_app(Services(Store(place), max_tables=MAX_TABLES, records=records))
        home = network.urls(*listener.getsockname()[:2])[0]
        url = f"{home}records/{records[0].id}/replay" if len(records) == 1 else f"{home}records" if records else home
        print(f"The replay is at {url}" if records else f"The games that you have played on are at {url}")
        again = "startable replay" + f" --db {shown(db or '')}" * bool(db) + f" --port {port}" * (port != REPLAY_PORT)
        print(f"A game that you play on is kept in {shown(place)}. To come back to it, run: {again}")
        print("Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            open_browser(url)
        logs.start()
        run.run(app, listener)


async def _read(files: list[Path]) -> list["UploadedRecord"]:
    from startable.server.replays.library import Library

    library = Library()
    try:
        for file in files:
            try:
                await library.give(Path(os.path.expanduser(file)))  # noqa: PTH111 - this one never raises
            except BadInput as error:
                raise BadInput(f"{file}: {error}") from None
    finally:
        await library.close()
    return list(library.given.values())
