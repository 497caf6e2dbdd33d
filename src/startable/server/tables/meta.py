"""What a table keeps beside the game's state: seats, prompts, timers and undoable moves.

Each step stores it as JSON in the column `ledger`, so the names of these fields are part of the database's format.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from startable.engine.holders import FormerHolder
from startable.server.ids import hash_token
from startable.store.players import Device

Pace = Literal["slow", "normal", "fast", "instant"]
PACE_SECONDS: dict[Pace, float] = {"slow": 1.2, "normal": 0.65, "fast": 0.25, "instant": 0.0}

LONGEST_QUICK_TIMER = 3600
"""A table with a longer timer is slow: its players come and go."""
LONGEST_NAME = 40
BOT_SUFFIX = " (bot)"


class Handover(Struct, frozen=True):
    """An offer to move a seat to another device."""

    code_hash: str
    until: float
    device: str | None = None
    """The offer lapses if this device is signed out."""


class SeatRequest(Struct, frozen=True):
    """Someone asks for a seat that they say they have lost. Its times are times of day."""

    player: str
    device: str
    """As in "Firefox on Android"."""
    step: int
    made_at: float
    refusable_until: float
    vouched_by: str | None = None
    """The name of whoever agreed to it."""


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    token_hash: str | None = None
    bot: str | None = None
    """The bot that plays the seat. If it has a token too, the bot stands in for a person."""
    host: bool = False
    resigned: bool = False
    settings: dict[str, str] = {}
    handover: Handover | None = None
    player: str | None = None
    device: str | None = None
    """The device that was given the token, which lapses if that is signed out."""
    forgotten: bool = False
    """Its player has asked to be forgotten, so nobody has its token."""
    out_of_time: bool = False
    """It counts as resigned, because its timer ran out at a rated table."""
    missed_turns: tuple[int, ...] = ()
    """The steps at which its timer ran out at a slow table. Only those after its player's last move count."""
    bot_for_one_turn: bool = False
    """Its bot plays a missed turn, and then gives the seat back."""
    request: SeatRequest | None = None
    refused_at: tuple[float, ...] = ()
    """The times of day at which requests for it were refused."""
    let_in_by: tuple[str, ...] = ()
    """For each request for it that was granted, the name of whoever agreed."""
    moves: int = 0
    """How often its own holder has given it to another player, or to another token."""
    absent_since: int | None = None
    """It was the host's until this step, when a guest began to act as host."""

    def given_to(self, token: str, device: Device | None) -> "Seat":
        """The seat with a new token, and with that device's player in place of any other."""
        player, device_id = (device.player, device.id) if device else (None, None)
        cleared = replace(self, handover=None, request=None, forgotten=False)
        return replace(cleared, token_hash=hash_token(token), player=player, device=device_id)

    def without_bot(self) -> "Seat":
        """The seat with its player back, and no missed turn held against them."""
        return replace(self, bot=None, missed_turns=(), bot_for_one_turn=False)

    @property
    def open(self) -> bool:
        return self.token_hash is None and self.bot is None

    @property
    def has_person(self) -> bool:
        return self.token_hash is not None and not self.forgotten

    @property
    def screen(self) -> str | None:
        """Equal for seats that share a screen: the host's, and those of one player who has passed that role on."""
        return "host" if self.host else self.player or self.token_hash

    @property
    def label(self) -> str:
        return self.name + BOT_SUFFIX if self.bot else self.name


class TrailMove(Struct, frozen=True, omit_defaults=True):
    """A recent action that an undo may take back, or may have to play again."""

    seat: int
    action: str
    chance: tuple[int, ...]
    final: bool
    independent: bool
    before: int | None
    """The step with the state just before this move. None if an undo has since changed what came before."""
    runs_out: float | None = None
    """When the time for it would have ended, if the move timer has run ever since."""


class Rival(Struct, frozen=True):
    """Whose result a challenge is to beat."""

    name: str
    seat: int
    rank: tuple[float, ...]
    words: str
    aided: bool
    """A bot played some of their game."""


class TableMeta(Struct, frozen=True):
    seats: tuple[Seat, ...]
    prompts: tuple[str | None, ...]
    started: bool
    pace: Pace
    trail: tuple[TrailMove, ...] = ()
    rematch: str | None = None
    paused: bool = False
    bot_moves: int = 0
    """How many moves bots have made since a person last moved."""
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
    former_holders: tuple[FormerHolder, ...] = ()
    bot_failures: dict[int, int] = {}
    """By seat, how often its bot has failed to move."""
    windows_close: dict[int, float] = {}
    """By seat, the time of day at which its reaction window closes, unless it is held."""
    rematches_paid_until: float = 0.0
    """The time of day at which the original table has its whole allowance of rematches again."""
    last_moves: dict[int, int] = {}
    """By seat, the step of the last move that its player made by hand."""
    rated: bool = False
    listed_until: float = 0.0
    """The time of day at which the table leaves the list of open ones, unless it starts before."""

    def seats_of(self, player: str) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == player]

    def seats_held_with(self, number: int) -> list[int]:
        """All the seats of that seat's holder. Where no player holds them, the host's count as one person's."""
        seat = self.seats[number]
        if seat.player is not None:
            return self.seats_of(seat.player)
        return [each for each in self.hosts if self.seats[each].player is None] if seat.host else [number]

    def seat_with(self, token_hash: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if token_hash is not None and seat.token_hash == token_hash:
                return number
        return None

    def seating(self, number: int, seat: Seat) -> "TableMeta":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    @property
    def players(self) -> set[str]:
        return {seat.player for seat in self.seats if seat.player is not None}

    @property
    def hosts(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.host]

    @property
    def lent(self) -> bool:
        """Whether the host is only acting for an absent one."""
        return any(seat.absent_since is not None for seat in self.seats)

    @property
    def hosted(self) -> bool:
        return any(seat.host for seat in self.seats)

    @property
    def full(self) -> bool:
        return not any(seat.open for seat in self.seats)

    @property
    def between_people(self) -> bool:
        """Whether two or more people play. One for whom a bot stands in counts, since they can watch and return."""
        return sum(seat.open or (seat.token_hash is not None and not seat.resigned) for seat in self.seats) > 1

    @property
    def slow(self) -> bool:
        return self.timer is not None and self.timer > LONGEST_QUICK_TIMER

    @property
    def quick_timer_runs(self) -> bool:
        """Such a timer keeps its table in memory. The `Waker` runs a slow table's."""
        return bool(self.runs_out) and not self.slow

    @property
    def labels(self) -> list[str]:
        return [seat.label for seat in self.seats]
