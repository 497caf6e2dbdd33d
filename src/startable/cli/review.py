"""`startable review`."""

import asyncio
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.progress import BarColumn, Progress, TaskProgressColumn

from startable.cli.games import AsJson
from startable.cli.running import console, table
from startable.engine.errors import BadInput
from startable.review.report import Review
from startable.review.wording import Wording

_SECONDS_BETWEEN_LOOKS = 0.1


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The record of a finished game.")],
    as_json: AsJson = False,
) -> None:
    """Show where a game was won: its luck, and each player's costliest choices."""
    errors = console(stderr=True)
    columns = "Reviewing", BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("", total=1)
        path = Path(os.path.expanduser(file))  # noqa: PTH111 - this one never raises
        try:
            found = asyncio.run(_reviewed(path, lambda share: bar.update(task, completed=share)))
        except BadInput as error:
            raise BadInput(f"{file}: {error}") from None
    if as_json:
        print(json.dumps(msgspec.to_builtins(found), indent=2))
    else:
        _print(found)


async def _reviewed(path: Path, on_progress: Callable[[float], None]) -> Review:
    """Works as the server does, so a damaged record costs only a worker."""
    from startable.server.replays.library import Library
    from startable.server.replays.reviews import Reviews

    library, reviews = Library(), Reviews()
    try:
        upload = await library.give(path)
        run = reviews.start(library.record(upload.id, ""), "")
        while run.review is None:
            if run.failure:
                raise BadInput(run.failure)
            on_progress(run.progress or 0.0)
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        return run.review
    finally:
        await reviews.close()
        await library.close()


def _print(found: Review) -> None:
    out, words = console(), Wording(found)
    out.print(words.headline() + "\n", soft_wrap=True)
    sums = table(found.title, *map(words.side_name, words.sides))
    for row in words.rows():
        sums.add_row(row.label, *row.cells)
    out.print(sums)
    for seat in found.seats:
        out.print(f"\n{seat.name}: {words.tally(seat)}", style="bold")
        for mistake in seat.costliest:
            when = f"Step {mistake.step:,}" + f" ({mistake.turn})" * bool(mistake.turn)
            lines = [
                f"  {when} gave away {words.amount(mistake.loss)}, {words.fall(mistake)}.",
                f"    Played: {mistake.played.words}",
                f"    Better: {mistake.better.words}",
                *[f"    Why: {mistake.why}"] * bool(mistake.why),
                *[f"    {words.repeats(mistake)}"] * bool(mistake.repeats),
            ]
            out.print("\n".join(lines), soft_wrap=True)
    out.print(f"\n{words.method()}")
