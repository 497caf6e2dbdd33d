"""The errors that callers catch. Each message is written to be shown to a person as it is."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 60
_MOST_LISTED = 12


class StartableError(Exception):
    """The base of every error that startable raises on purpose."""


class IllegalAction(StartableError, ValueError):
    """The seat cannot take that action now. The state is unchanged."""


class BadInput(StartableError, ValueError):
    """A game id, option, seat, bot, pack or saved state that cannot be used."""


class MissingExtra(StartableError, ImportError):
    """A feature needs packages that are not installed. The message has the command that installs them."""


def quote(value: object) -> str:
    """Someone's input, short enough to go into a message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def some_of(choices: Iterable[str]) -> str:
    names = list(choices)
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def suggestion(given: object, choices: Iterable[str]) -> str:
    near = get_close_matches(str(given)[:_LONGEST_QUOTE].lower(), list(choices), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def unknown(what: str, given: object, choices: Iterable[str]) -> BadInput:
    """The error for a name that is not among `choices`, with the nearest one suggested."""
    names = list(choices)
    listed = f"Choose from: {some_of(names)}." if names else "There are none to choose from."
    return BadInput(f"Unknown {what} {quote(given)}.{suggestion(given, names)} {listed}")
