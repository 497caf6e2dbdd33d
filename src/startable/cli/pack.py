"""`startable pack`."""

import typer


def add_to(app: typer.Typer) -> None:
    """Offers no command yet."""
