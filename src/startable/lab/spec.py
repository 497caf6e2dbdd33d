"""What is to be played: which game, by which bots, on which deals."""

import os
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path

from startable.bots.catalog import bot, read
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import BadInput, StartableError
from startable.engine.game import Game
from startable.engine.hooks.analysis import Analysis, RoleSet
from startable.lab.handout import Handout
from startable.lab.stats import stopping

MAX_BOTS = 12
MAX_GAMES = 100_000_000
_BATCHES = 200
_MAX_BATCH_SIZE = 100
_MAX_REDEALS = 2000


@dataclass(frozen=True)
class Entrant:
    bot: str
    noise: float = 0.0
    """The share of its decisions that it makes at random."""


@dataclass(frozen=True)
class Run:
    """Games of one set-up. Each deal is played once in every rotation of the bots, so its luck favours none."""

    game: Game
    bots: tuple[str, ...]
    games: int
    seed: int
    noise: float = 0.0
    """The first bot's share of random decisions."""
    folders: Mapping[str, Path] = field(default_factory=dict, hash=False)
    """The folder of each user's bot that is named by its file alone, so that results do not reveal its path."""
    pack: str = ""
    """The names of the packs that made the content."""
    handout: Handout | None = None
    plain_bots: frozenset[str] = frozenset()
    """The bots that search without their learned weights."""

    def full_name(self, name: str) -> str:
        """The name to load the bot by, with its folder."""
        return f"{self.folders[name]}{os.sep}{name}" if name in self.folders else name

    def name_to_play(self, name: str) -> str:
        full = self.full_name(name)
        return read(full).without_weights() if name in self.plain_bots else full

    def without_folders(self, message: str) -> str:
        for folder in sorted(self.folders.values(), reverse=True):  # an inner one first
            message = message.replace(f"{folder}{os.sep}", "")
        return message

    @cached_property
    def _order(self) -> list[Entrant]:
        return [Entrant(name, 0.0 if place else self.noise) for place, name in enumerate(self.bots)]

    @cached_property
    def entrants(self) -> list[Entrant]:
        """The distinct entrants. An index in this list names that entrant's measures, as in `bot.0.score`."""
        return list(dict.fromkeys(self._order))

    @cached_property
    def rotations(self) -> int:
        order = self._order
        return next(turn for turn in range(1, len(order) + 1) if order[turn:] + order[:turn] == order)

    @property
    def deals(self) -> int:
        return -(-self.games // self.rotations)

    def games_of(self, deal: int) -> range:
        return range(deal * self.rotations, min((deal + 1) * self.rotations, self.games))

    def seed_of(self, index: int) -> int:
        seed = derive_seed(self.seed, f"game/{index // self.rotations}")
        if self.handout is None or not self.handout.role:
            return seed
        for _ in range(_MAX_REDEALS):
            if (self.handout.role, self.holder(index)) in self.analysis.holders(internal.world(self.game.new(seed))):
                return seed
            seed = derive_seed(seed, "redeal")
        raise StartableError(f"No deal gives a player {self.handout.role}.")

    def holder(self, index: int) -> int:
        """The seat that gets the handout's piece. Each does in turn."""
        return index // self.rotations % self.game.players

    def seating(self, index: int) -> list[Entrant]:
        """The bots move round by one seat from each game to the next."""
        return [self._order[(seat + index) % len(self.bots)] for seat in range(self.game.players)]

    def lineup(self, index: int) -> list[str]:
        return [entrant.bot for entrant in self.seating(index)]

    @cached_property
    def analysis(self) -> Analysis:
        part = internal.title(self.game).part("analysis")
        return Analysis() if part is None else part.analysis(internal.rules(self.game))

    @cached_property
    def matched_roles(self) -> list[RoleSet]:
        return [roles for roles in self.analysis.role_sets() if roles.matched]

    @cached_property
    def set_ups(self) -> RoleSet | None:
        return self.analysis.set_ups()

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of each action."""
        return {action: self.analysis.kind_of(action) for action in self.game.actions}

    @property
    def endings(self) -> list[str]:
        return [ending for ending in internal.title(self.game).endings if self.analysis.can_end(ending)]

    @cached_property
    def has_rivals(self) -> bool:
        return self.game.players > 1 and not internal.title(self.game).cooperative

    @cached_property
    def _yardstick(self) -> tuple[str, str]:
        if self.game.players == 1 and not internal.title(self.game).cooperative:
            return self.analysis.yardstick() or ("score", "A lone player has nobody to beat, so the score counts.")
        return self.analysis.yardstick() or ("win_rate", "")

    @property
    def yardstick(self) -> str:
        """The measure that says how well a player did."""
        return self._yardstick[0]

    @property
    def yardstick_reason(self) -> str:
        """Why that measure is not the win rate, or nothing if it is."""
        return self._yardstick[1]

    def check(self, load_bots: bool = True) -> None:
        """Raises BadInput for what would spoil every game. Loading a user's bot runs its file."""
        if not 1 <= self.games <= MAX_GAMES:
            raise BadInput(f"A run has 1 to {MAX_GAMES:,} games, not {self.games:,}.")
        if not 1 <= len(self.bots) <= MAX_BOTS:
            raise BadInput(f"A run has 1 to {MAX_BOTS} bots, not {len(self.bots)}.")
        for name in map(self.full_name, self.bots):
            spec = read(name)
            if spec.is_trained:
                spec.trained().check(self.game)
            elif load_bots:
                with redirect_stdout(sys.stderr):
                    bot(name, 0)

    def __reduce__(self) -> tuple[type["Run"], tuple[object, ...]]:
        return Run, tuple(getattr(self, each.name) for each in fields(self))


@dataclass(frozen=True)
class Study:
    """Runs on the same deals. Each later one is compared with the first."""

    runs: tuple[Run, ...]
    tracked: bool = False
    """Whether a `Tracker` follows each game, for roles, uses, heat maps and leads. That is a little slower."""
    rows: bool = False
    """Whether each game gives a row of CSV."""
    stops_early: bool = False
    """Whether it ends at the first look at which its answer is known."""
    is_trial: bool = False
    """Whether it is weighed against other studies, of other content or options."""

    @cached_property
    def plain_bots(self) -> frozenset[str]:
        """The bots whose weights would fit only some of what is compared, so that the bot would vary with the game."""
        used: dict[str, set[str | None]] = {}
        for run in self.runs:
            for name in run.bots:
                used.setdefault(name, {None} if self.is_trial else set())
                used[name].add(read(run.full_name(name)).weights_used(run.game))
        return frozenset(name for name, found in used.items() if len(found) > 1)

    @cached_property
    def runs_to_play(self) -> tuple[Run, ...]:
        return tuple(replace(run, plain_bots=self.plain_bots) for run in self.runs) if self.plain_bots else self.runs

    @property
    def looks(self) -> list[int]:
        return stopping.looks(self.deals, self.stops_early)

    def share_of_risk(self, games: int) -> float:
        """The part of its risk that the study has at its look after so many games of the first run."""
        return stopping.share_of_risk(self.looks, -(-games // self.runs[0].rotations))

    @property
    def games(self) -> int:
        return sum(run.games for run in self.runs)

    @property
    def deals(self) -> int:
        return self.runs[0].deals

    @property
    def game_package(self) -> str:
        return internal.package(self.runs[0].game)

    @property
    def batch_size(self) -> int:
        """Deals in a batch. It ignores the number of workers, so that sums are rounded alike however many there are."""
        return max(1, min(_MAX_BATCH_SIZE, self.deals // _BATCHES))
