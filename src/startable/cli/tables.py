"""`startable tables list` and `startable tables prune`. The server's modules are slow to import, so each waits."""

import asyncio
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer
from rich.filesize import decimal

from startable.cli.database import Database, place_of
from startable.engine.errors import BadInput, quote, unknown
from startable.engine.registry import game_ids

if TYPE_CHECKING:
    from startable.server.operator.access import Finder, Pruner
    from startable.server.operator.search import Listing, Search

_SECONDS = {"": 86_400, "h": 3600, "d": 86_400, "w": 7 * 86_400, "y": 365 * 86_400}
_SECONDS |= {word + plural: _SECONDS[word[0]] for word in ("hour", "day", "week", "year") for plural in ("", "s")}
_BYTES = {"b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9}
_USUAL_LIMIT = 50

Ids = Annotated[list[str] | None, typer.Argument(metavar="[TABLE]...", help="Only these, each by its id or link.")]
Game = Annotated[str, typer.Option(help="Only this game's, by its id.", show_default=False)]
Name = Annotated[str, typer.Option(help="Only where a seat's name holds this.", show_default=False)]
OlderThan = Annotated[str | None, typer.Option(metavar="AGE", help="Only if idle this long, as in 12h, 90d or 2w.")]
LargerThan = Annotated[str | None, typer.Option(metavar="SIZE", help="Only if this large, as in 500kB or 2MB.")]
Limit = Annotated[int, typer.Option(min=0, help="Show at most so many, or with 0 all.")]
Server = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Go through this running server, with its key in STARTABLE_KEY, and not --db."),
]
_STATES = "waiting, playing, paused, over, damaged or any"

app = typer.Typer(help="Find stored tables, and delete old ones.")


@app.command("list")
def list_tables(
    tables: Ids = None,
    game: Game = "",
    name: Name = "",
    state: Annotated[str, typer.Option(help=f"One of {_STATES}.")] = "any",
    asked: Annotated[bool, typer.Option("--asked", help="Only where someone is asking for a seat.")] = False,
    older_than: OlderThan = None,
    larger_than: LargerThan = None,
    sort: Annotated[str, typer.Option(help="Which come first: newest, oldest or largest.")] = "newest",
    limit: Limit = _USUAL_LIMIT,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    db: Database = None,
    server: Server = None,
) -> None:
    """List stored tables, while play goes on."""
    from startable.server.operator import access, wording

    wanted = _search(tables, game, name, state, older_than, larger_than, asked)

    async def run() -> "Listing":
        async with _through(server) if server else access.reading(place_of(db)) as finder:
            return await _listing(finder, wanted, sort, limit)

    found = asyncio.run(run())
    if as_json:
        print(json.dumps({"count": found.count, "size": found.size, "tables": msgspec.to_builtins(found.tables)}))
    else:
        _show(found)
        print(f"{wording.amount(found.count, found.size or 0)} in all." if found.count else "No table matches.")


@app.command()
def prune(
    tables: Ids = None,
    game: Game = "",
    name: Name = "",
    state: Annotated[str, typer.Option(help=f"One of {_STATES}.")] = "over",
    older_than: OlderThan = None,
    larger_than: LargerThan = None,
    limit: Limit = _USUAL_LIMIT,
    yes: Annotated[bool, typer.Option("--yes", help="Delete them, and shrink a SQLite file.")] = False,
    db: Database = None,
    server: Server = None,
) -> None:
    """Show which finished tables have been idle for so long, and with --yes delete them."""
    from startable.server.operator import access, wording
    from startable.server.operator.stored_tables import Pruning

    if older_than is None and not tables:
        raise BadInput("Say how long the tables must have been idle, as in --older-than 90d, or name them.")
    wanted = _search(tables, game, name, state, older_than, larger_than)

    async def preview(finder: "Finder") -> "Listing":
        found = await _listing(finder, wanted, "oldest", limit)
        _show(found)
        if not found.count:
            print("No table matches." + " For games that are not over, add --state any." * (state == "over"))
        return found

    async def show() -> None:
        async with _through(server) if server else access.reading(place_of(db)) as finder:
            found = await preview(finder)
        if found.count:
            print(f"This would delete {wording.amount(found.count, found.size or 0)}. Add --yes to do it.")

    async def delete() -> None:
        async with _through(server) if server else access.writing(place_of(db)) as pruner:
            found, count, size, more = await preview(pruner), 0, 0, True
            while more:
                pruned = await pruner.prune(Pruning(wanted, found.as_of))
                count, size, more = count + pruned.count, size + pruned.size, pruned.more
                print(f"Deleted {wording.amount(count, size)}{' so far' * more}.", flush=True)
            print(_plain(wording.of_shrinking(await pruner.shrink())))

    asyncio.run(delete() if yes else show())


def _through(server: str) -> AbstractAsyncContextManager["Pruner"]:
    from startable.server.config import Config, public_url
    from startable.server.operator import access

    try:
        url = public_url(server)
    except BadInput:
        raise BadInput(f"--server takes an address such as http://127.0.0.1:8642, not {quote(server)}.") from None
    if not (key := os.environ.get("STARTABLE_KEY", "").strip()):
        raise BadInput("With --server, put the operator's key in STARTABLE_KEY. The server prints it when it starts.")
    return access.through_server(url, Config(key=key).key)


def _search(
    tables: list[str] | None,
    game: str,
    name: str,
    state: str,
    older_than: str | None,
    larger_than: str | None,
    asked: bool = False,
) -> "Search":
    from startable.server.operator.search import STATES, Search

    if state not in ("any", *STATES):
        raise unknown("state", state, ("any", *STATES))
    if game and game not in game_ids():
        print(f"Warning: no installed game has the id {quote(game)}.", file=sys.stderr)
    fields = {
        "ids": tables or (),
        "game": game,
        "name": name,
        "state": None if state == "any" else state,
        "asked": asked,
        "older_than": None if older_than is None else _amount(older_than, _SECONDS, "--older-than", "12h, 90d or 2w"),
        "larger_than": 0 if larger_than is None else _amount(larger_than, _BYTES, "--larger-than", "500kB or 2MB"),
    }
    try:
        wanted = msgspec.convert(fields, Search)
    except msgspec.ValidationError as error:
        raise BadInput(f"That search is too large: {error}.") from None
    wanted.as_of(0)  # refuses a bad name or id before anything is opened
    return wanted


def _amount(given: str, units: Mapping[str, int], flag: str, examples: str) -> float:
    found = re.fullmatch(r"(\d{1,12}(?:\.\d{1,12})?) *([a-z]*)", given.strip().lower(), re.ASCII)
    if found is None or found[2] not in units:
        raise BadInput(f"{flag} takes an amount such as {examples}, not {quote(given)}.")
    return float(found[1]) * units[found[2]]


async def _listing(finder: "Finder", wanted: "Search", order: Any, limit: int) -> "Listing":
    """As many pages as the limit needs, as one."""
    from startable.server.operator.search import LONGEST_PAGE, ORDERS, PageRequest

    if order not in ORDERS:
        raise unknown("order", order, ORDERS)
    most = limit or sys.maxsize
    whole = page = await finder.find(PageRequest(wanted, order, min(most, LONGEST_PAGE)))
    while page.next and (left := most - len(whole.tables)):
        page = await finder.find(PageRequest(wanted, order, min(left, LONGEST_PAGE), page.next))
        whole.tables += page.tables
    return whole


def _show(found: "Listing") -> None:
    from startable.server.operator import wording

    rows: list[Sequence[str]] = [("TABLE", "GAME", "STATE", "IDLE", "SIZE", "SEATS")]
    for table in found.tables:
        state, idle = table.state + ", asked" * table.asked, wording.idle(found.as_of - table.changed_at)
        rows.append((table.id, table.game, state, idle, decimal(table.size), ", ".join(table.names)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if found.tables else ():
        print(_plain("  ".join(map(str.ljust, row, widths)).rstrip()))
    if rest := (found.count or 0) - len(found.tables):
        print(f"and {rest:,} more, which --limit 0 shows.")


def _plain(text: str) -> str:
    """Escapes what a terminal would obey or could not show."""
    shown = "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)
    return shown.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)
