"""`startable print`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from startable.cli import running
from startable.engine import atomic
from startable.engine.errors import BadInput
from startable.engine.registry import assemble


def print_game(
    game: running.GameId,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
    pack: running.PackPath = None,
    settings: running.Settings = None,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--font", metavar="FILE.ttf", help="A font for characters that ours lacks. Repeatable."),
    ] = None,
) -> None:
    """Make a PDF of a game's sheets, cards, tokens and boards, to cut out and play."""
    from startable import printing

    setup = running.setup_of(game, None, "", None, pack, settings)
    running.check_writable("-o", output, (".pdf",))
    origins = [setup.packs[0].name] if pack else []
    origins += ["--set"] if settings else []
    loaded = assemble(setup.title, None, {}, setup.content())
    printout = printing.render(loaded, paper, " and ".join(origins), fonts or [])
    try:
        atomic.write(output, printout.pdf)
    except OSError as error:
        raise BadInput(f"Cannot write {output}: {error.strerror}.") from None
    for warning in printout.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Wrote {printout.pages} pages to {output}. Print the first, and read it before the rest.")
