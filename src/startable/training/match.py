"""The final match: the trained bot against the one that it started from, on the same fresh deals."""

from collections.abc import Sequence
from dataclasses import dataclass

from startable.bots import guides
from startable.bots.search import SearchBot
from startable.bots.weights import Weights
from startable.engine import internal
from startable.engine.chance import derive_seed
from startable.engine.errors import StartableError
from startable.engine.game import Game
from startable.lab.running.play import describe_error
from startable.training import selfplay


@dataclass(frozen=True)
class Deal:
    """Each bot's mean outcome in the games of one deal."""

    games: int
    old: float
    new: float


def games_a_deal(game: Game) -> int:
    return game.players if _has_rivals(game) else 2


def _has_rivals(game: Game) -> bool:
    return game.players > 1 and not internal.title(game).cooperative


@dataclass(frozen=True)
class Match:
    """A `Job`. Among rivals the new bot takes each seat in turn. Otherwise each bot plays the whole deal."""

    games: Sequence[Game]
    old: Weights | None
    """With None, it is `search`."""
    new: Weights
    seed: int

    @property
    def game_package(self) -> str:
        return internal.package(self.games[0])

    def game_of(self, deal: int) -> Game:
        return self.games[deal % len(self.games)]

    def play(self, deals: range) -> list[Deal]:
        return [self._deal(self.game_of(deal), derive_seed(self.seed, f"match/{deal}")) for deal in deals]

    def _deal(self, game: Game, seed: int) -> Deal:
        seats = range(game.players)
        if not _has_rivals(game):
            return Deal(2, self._outcomes(game, seed, ())[0], self._outcomes(game, seed, seats)[0])
        results = [self._outcomes(game, seed, [seat]) for seat in seats]
        new = sum(outcomes[seat] for seat, outcomes in enumerate(results))
        old = (sum(map(sum, results)) - new) / (game.players - 1)
        return Deal(game.players, old / game.players, new / game.players)

    def _outcomes(self, game: Game, seed: int, new_seats: Sequence[int]) -> list[float]:
        old = guides.search_guide if self.old is None else guides.Trained(self.old, "The first bot")
        new = guides.Trained(self.new, "The trained bot")
        bots = [
            SearchBot(derive_seed(seed, f"bot/{seat}"), {}, guide_for=new if seat in new_seats else old)
            for seat in range(game.players)
        ]
        try:
            state = game.new(seed)
            for _ in selfplay.decisions(state, lambda state, seat: bots[seat].choose(state, seat)):
                pass
        except Exception as error:
            raise StartableError(f"A game of the final match crashed. {describe_error(error)}") from error
        return selfplay.outcomes(state)
