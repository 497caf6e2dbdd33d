"""`startable print`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from startable.engine import packs
from startable.engine.errors import BadInput, quote
from startable.engine.registry import assemble, find_title


def add_to(app: typer.Typer) -> None:
    app.command("print")(print_game)


def print_game(
    game: Annotated[str, typer.Argument(help="A game's id, from `startable games`.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
    pack: Annotated[Path | None, typer.Option(help="A content pack.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change one content value. Repeatable.")
    ] = None,
    fonts: Annotated[
        list[Path] | None,
        typer.Option("--font", metavar="FILE.ttf", help="A font for characters that ours lacks. Repeatable."),
    ] = None,
) -> None:
    """Make a PDF of a game's sheets, cards, tokens and boards, to cut out and play."""
    from startable import printing

    title = find_title(game)
    _check(output)
    changes = [] if pack is None else [packs.read_pack(pack)]
    origins = [change.name for change in changes] + ["--set"] * bool(settings)
    for text in settings or []:
        key, equals, value = text.partition("=")
        if not equals:
            raise BadInput(f"--set takes KEY=VALUE, not {quote(text)}.")
        changes.append(packs.read_setting(title.id, key.strip().lower(), value.strip()))
    loaded = assemble(title, None, {}, packs.content_of(title, changes))
    printout = printing.render(loaded, paper, " and ".join(origins), fonts or [])
    _replace(output, printout.pdf)
    for warning in printout.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    print(f"Wrote {printout.pages} pages to {output}. Print the first, and read it before the rest.")


def _check(output: Path) -> None:
    if output.suffix.lower() != ".pdf":
        raise BadInput(f"The output is a PDF, so its name ends in .pdf, unlike {quote(str(output))}.")
    try:
        if not output.parent.is_dir():
            raise BadInput(f"Cannot write {output}: there is no folder {output.parent}.")
        if output.exists() and not output.is_file():
            raise BadInput(f"Cannot write {output}: it is not a file.")
    except OSError as error:
        raise BadInput(f"Cannot write {output}: {error.strerror}.") from None


def _replace(output: Path, data: bytes) -> None:
    """The old file stays as it was until the new one is whole."""
    target = output.resolve()
    draft = target.with_name(f".startable-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise BadInput(f"Cannot write {output}: {error.strerror}. Is it open in another program?") from None
    finally:
        draft.unlink(missing_ok=True)
