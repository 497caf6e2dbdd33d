"""What a training is to do: which set-ups it plays, for how long, and how it fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import msgspec

from startable.bots import values
from startable.bots.weights import MAX_FEATURES, MAX_SET_UPS, Weights
from startable.engine import internal
from startable.engine.content_versions import play_digest
from startable.engine.errors import BadInput
from startable.engine.game import Game
from startable.engine.hooks.value import SetUp, Unit
from startable.engine.registry import assemble
from startable.engine.title import Title

MIN_GAMES = 2
"""For the first generation, so that some can be held out."""
_LATER_SHARE = 0.2
"""The share of the games that the generations after the first play. Each of those takes many times as long."""


@dataclass(frozen=True)
class Fit:
    hidden: int = 32
    trace: float = 0.8
    """The λ of TD(λ): 1 learns from outcomes alone, and 0 from the next leaf's value alone."""
    penalty: float | None = None
    """On the squares of the linear weights. With None, the held-out games choose it."""
    rows: int = 200_000
    """The most that a fit holds in memory. They are drawn from all of the games."""


@dataclass(frozen=True)
class Plan:
    games: Sequence[Game]
    """One for each set-up."""
    schedule: Sequence[int]
    """The most games of each generation."""
    minutes: float | None
    iterations: int
    """The learning bot's budget in self-play."""
    fit: Fit
    seed: int
    start: Weights | None = None
    """What plays the first generation, in place of greedy."""

    @cached_property
    def names(self) -> list[str]:
        """The features of all of the set-ups."""
        return list(dict.fromkeys(name for game in self.games for name in values.features_of(game).names))

    @property
    def predicts(self) -> Unit:
        return values.features_of(self.games[0]).predicts

    def deals_digest(self) -> str:
        """Of all that decides which games are dealt."""
        set_ups = [(game.id, game.players, game.options) for game in self.games]
        return _digest(play_digest(internal.content(self.games[0])), set_ups, hex(self.seed))

    def player_digest(self, played: Sequence[int]) -> str:
        """Of the settings that decide how a generation plays, after those with so many games."""
        if played:
            return _digest(self.start, self.iterations, self.fit, played)
        return _digest(self.start, self.iterations) if self.start else "greedy"

    def digest(self, *more: object) -> str:
        return _digest(*more, self.deals_digest(), self.player_digest(self.schedule), self.minutes)

    def check(self) -> None:
        if len(self.names) > MAX_FEATURES:
            raise BadInput(f"This game has {len(self.names):,} features, and a file holds at most {MAX_FEATURES:,}.")
        if self.schedule[0] < MIN_GAMES:
            raise BadInput(f"The first generation needs at least {MIN_GAMES} games.")
        for game in self.games:
            if self.start is not None and (reason := values.misfit(game, self.start)):
                raise BadInput(f"The bot to start from was trained for {reason}.")


def split_games(games: int, generations: int) -> list[int]:
    later = round(games * _LATER_SHARE / (generations - 1)) if generations > 1 else 0
    later = min(later, (games - MIN_GAMES) // generations)
    return [games - later * (generations - 1), *[later] * (generations - 1)] if later > 0 else [games]


def pooled_games(
    title: Title[Any, Any], content: object, players: int | None, options: Mapping[str, object]
) -> list[Game]:
    """The set-ups that the game asks to be trained on, with any `players` and `options` in place of its own.

    Those that this content cannot serve are left out, as are those whose value is in another unit.
    """
    usual = assemble(title, players, options, content)
    features = values.features_of(usual)
    made = {_key(usual): usual}
    pooled = []
    for set_up in features.set_ups() or [SetUp(count, {}) for count in title.player_counts]:
        if options and set_up.overrides:
            continue
        try:
            game = assemble(title, players or set_up.players, {**set_up.options, **options}, content)
        except BadInput:
            continue
        game = made.setdefault(_key(game), game)
        if values.features_of(game).predicts == features.predicts:
            pooled.append(game)
    return pooled[:MAX_SET_UPS] or [usual]


def _key(game: Game) -> bytes:
    return msgspec.json.encode([game.players, game.options])


def _digest(*facts: object) -> str:
    return sha256(msgspec.json.encode(facts)).hexdigest()[:32]
