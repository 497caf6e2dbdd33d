"""`startable print`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from startable.cli import running
from startable.engine import atomic, packs
from startable.engine.errors import BadInput
from startable.engine.registry import assemble
from startable.kit.drawing.phrases import counted


def print_game(
    game: running.GameId,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
    pack: running.PackPath = None,
    settings: running.Settings = None,
    only_pack: Annotated[
        bool, typer.Option("--only-pack", help="Print only what --pack and --set add or change.")
    ] = False,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--font", metavar="FILE.ttf", help="A font for characters that ours lacks. Repeatable."),
    ] = None,
) -> None:
    """Make a PDF of a game's sheets, cards, tokens and boards, to cut out and play."""
    from startable import printing

    if only_pack and not (pack or settings):
        raise BadInput("--only-pack prints what a pack adds or changes. Name one with --pack.")
    setup = running.setup_of(game, None, "", None, pack, settings)
    running.check_writable("-o", output, (".pdf",))
    origins = [setup.packs[0].name] if pack else []
    origins += ["--set"] if settings else []
    content = setup.content()
    loaded, pictures = assemble(setup.title, None, {}, content), packs.pictures_of(setup.packs, content)
    printout = printing.render(loaded, paper, " and ".join(origins), fonts or [], pictures, only_pack)
    try:
        atomic.write(output, printout.pdf)
    except OSError as error:
        raise BadInput(f"Cannot write {output}: {error.strerror}.") from None
    for warning in printout.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    advice = "Print at 100%." if only_pack else "Print the first, and read it before the rest."
    print(f"Wrote {counted(printout.pages, 'page')} to {output}. {advice}")
