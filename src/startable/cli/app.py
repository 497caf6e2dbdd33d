"""Gathers the subcommands, and turns every expected error into one line and exit status 2."""

import sys

import typer

from startable.cli import games, serve, simulate
from startable.engine.errors import StartableError

BAD_INPUT = 2

app = typer.Typer(
    help="An open digital tabletop: play in a browser, or run the same rules thousands of times.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(games.games)
app.command()(simulate.simulate)


def main() -> None:
    try:
        app(prog_name="startable")
    except StartableError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
