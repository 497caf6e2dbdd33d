"""Gathers the subcommands, and turns every expected error into one line and exit status 2."""

import sys
from typing import NoReturn

import typer

from startable.cli import backup, compare, games, pack, printing, replay, review, serve, simulate, tables, train, tune
from startable.engine.errors import StartableError

BAD_INPUT = 2

app = typer.Typer(
    help="An open digital tabletop: play in a browser, or run the same rules thousands of times.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(review.review)
app.command()(games.games)
app.command()(simulate.simulate)
app.command()(compare.compare)
app.command()(tune.tune)
app.command()(train.train)
app.command()(backup.backup)
app.command("restore")(backup.restore_backup)
app.add_typer(tables.app, name="tables")
pack.add_to(app)
app.command("print")(printing.print_game)


def main() -> None:
    try:
        status = app(sys.argv[1:] or ["--help"], prog_name="startable", standalone_mode=False)
    except StartableError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(f"{error.format_message()} (See --help.)")
    sys.exit(status)


def _refuse(message: str) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(BAD_INPUT)
