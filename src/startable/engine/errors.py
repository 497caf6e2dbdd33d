"""The errors that callers catch. Each message is written to be shown to a person as it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

MAX_MISTAKES = 100
_MAX_QUOTE_LENGTH = 60
_MAX_KEY_LENGTH = 160
_MAX_LISTED = 12


class StartableError(Exception):
    """The base of every error that startable raises on purpose."""


class IllegalAction(StartableError, ValueError):
    """The seat cannot take that action now. The state is unchanged."""


class BadInput(StartableError, ValueError):
    """A game id, option, seat, bot, pack or saved state that cannot be used."""


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong with a pack."""

    key: str
    """Dotted, as in "cards.pit.count". Empty if it is about a whole file."""
    problem: str
    file: str = ""
    line: int = 0
    map_line: int = 0
    """The line within a map or another long text, counting from 1."""

    @property
    def path(self) -> tuple[str, ...]:
        """The words of its key, which lead from the top of the content to the value."""
        return tuple(self.key.split(".")) if self.key else ()

    def __str__(self) -> str:
        file = self.file + (f", line {self.line}" if self.line else "")
        key = self.key[:_MAX_KEY_LENGTH] + (f", line {self.map_line} of the map" if self.map_line else "")
        return "".join(filter(str.isprintable, ": ".join(filter(None, (file, key, self.problem)))))


class BadPack(BadInput):
    """A pack that cannot be used. The message lists its mistakes, one to a line."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__(mistakes)
        self.mistakes = tuple(mistakes[:MAX_MISTAKES])
        self._has_more = len(mistakes) > MAX_MISTAKES

    def __str__(self) -> str:
        if len(self.mistakes) == 1:
            return str(self.mistakes[0])
        count = (
            f"more than {MAX_MISTAKES} mistakes. The first are" if self._has_more else f"{len(self.mistakes)} mistakes"
        )
        return "\n  ".join([f"The pack has {count}:", *map(str, self.mistakes)])


class MissingExtra(StartableError, ImportError):
    """A feature needs packages that are not installed. The message has the command that installs them."""


def quote(value: object) -> str:
    """Someone's input, short enough to go into a message."""
    if isinstance(value, int) and value.bit_length() > 4 * _MAX_QUOTE_LENGTH:
        return "a huge number"
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write out a number of thousands of digits
        return "something with a huge number in it"
    return text if len(text) <= _MAX_QUOTE_LENGTH else text[: _MAX_QUOTE_LENGTH - 3] + "..."


def some_of(choices: Iterable[str]) -> str:
    names = list(choices)
    more = len(names) - _MAX_LISTED
    return ", ".join(names[:_MAX_LISTED]) + (f" and {more} more" if more > 0 else "")


def nearest(given: object, choices: Iterable[str]) -> str | None:
    text = given if isinstance(given, str) else quote(given)
    near = get_close_matches(text[:_MAX_QUOTE_LENGTH].lower(), list(choices), n=1)
    return near[0] if near else None


def suggestion(given: object, choices: Iterable[str]) -> str:
    near = nearest(given, choices)
    return f" Did you mean {near!r}?" if near else ""


def choose_from(given: object, choices: Iterable[str]) -> str:
    """The sentences that follow a wrong name: the nearest right one, then all of them."""
    names = list(choices)
    listed = f"Choose from: {some_of(names)}." if names else "There are none to choose from."
    return f"{suggestion(given, names)} {listed}"


def unknown(what: str, given: object, choices: Iterable[str]) -> BadInput:
    """The error for a name that is not among `choices`, with the nearest one suggested."""
    return BadInput(f"Unknown {what} {quote(given)}.{choose_from(given, choices)}")


def unknown_reference(key: str, what: str, given: str, choices: Iterable[str]) -> list[Mistake]:
    """Checks a key that refers to a piece. Returns one mistake if `given` is not among `choices`, and else none."""
    names = list(choices)
    return [] if given in names else [Mistake(key, f"there is no {what} {quote(given)}.{choose_from(given, names)}")]
