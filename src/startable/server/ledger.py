"""What a table keeps beside the game's state: who sits where, their prompts, and what can be undone."""

import unicodedata
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from startable.engine.errors import BadInput
from startable.server.ids import hash_token

Pace = Literal["slow", "normal", "fast", "instant"]
PACE_SECONDS: dict[Pace, float] = {"slow": 1.2, "normal": 0.65, "fast": 0.25, "instant": 0.0}

LONGEST_NAME = 40
_BOT_NAMES = ("Sirius", "Vega", "Rigel", "Altair", "Deneb", "Polaris")
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Handover(Struct, frozen=True):
    """An offer to move a seat to another device."""

    code_hash: str
    until: float


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    token_hash: str | None = None
    bot: str | None = None
    """The bot that plays the seat. If it has a token too, the bot stands in for a person."""
    host: bool = False
    resigned: bool = False
    settings: dict[str, str] = {}
    handover: Handover | None = None

    @property
    def open(self) -> bool:
        return self.token_hash is None and self.bot is None

    @property
    def label(self) -> str:
        return f"{self.name} (bot)" if self.bot else self.name


class TrailMove(Struct, frozen=True, omit_defaults=True):
    """A recent action that an undo may take back, or may have to play again."""

    seat: int
    action: str
    chance: tuple[int, ...]
    final: bool
    independent: bool
    before: int | None
    """The step that holds the state just before it, unless an undo has since changed that past."""
    runs_out: float | None = None
    """When the time for it would have ended, if the move timer has run ever since."""


class Rival(Struct, frozen=True):
    """Whose result a challenge is to beat."""

    name: str
    seat: int
    rank: tuple[float, ...]
    words: str
    aided: bool
    """A bot played some of it."""


class Ledger(Struct, frozen=True):
    seats: tuple[Seat, ...]
    prompts: tuple[str | None, ...]
    started: bool
    pace: Pace
    trail: tuple[TrailMove, ...] = ()
    rematch: str | None = None
    paused: bool = False
    bot_moves: int = 0
    """Since a person last moved."""
    wishes: dict[str, str] = {}
    """The game's shared settings."""
    timer: int | None = None
    """The seconds that a person has for a move."""
    runs_out: dict[int, float] = {}
    """By seat, the time of day at which a running timer ends."""
    played_on: bool = False
    """The table began in the middle of another game."""
    rival: Rival | None = None
    recast: bool = False
    """Since play began, a bot has stood in, given way or been swapped for another."""

    def seat_of(self, token: str | None) -> int | None:
        return None if token is None else self.seat_with(hash_token(token))

    def seat_with(self, token_hash: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if token_hash is not None and seat.token_hash == token_hash:
                return number
        return None

    def seating(self, number: int, seat: Seat) -> "Ledger":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    @property
    def hosted(self) -> bool:
        return any(seat.host for seat in self.seats)

    @property
    def labels(self) -> list[str]:
        return [seat.label for seat in self.seats]


def bot_name(seat: int) -> str:
    return _BOT_NAMES[seat % len(_BOT_NAMES)]


def person_name(given: str | None, seat: int) -> str:
    return one_line("A name", given or "", LONGEST_NAME) or f"Player {seat + 1}"


def one_line(what: str, given: str, longest: int) -> str:
    """Something that a person typed, fit to show to others."""
    text = " ".join(unicodedata.normalize("NFC", given).split())
    if len(text) > longest:
        raise BadInput(f"{what} has at most {longest} characters; this one has {len(text)}.")
    if any(unicodedata.category(c) == "Cc" or unicodedata.bidirectional(c) in _DIRECTION_CONTROLS for c in text):
        raise BadInput(f"{what} cannot hold control characters.")
    return text
