"""Call the Coin. Two players draw the turn order and one of three badges each, and the first calls a hidden coin.

In half of the deals the call decides who wins, and in the others the coin alone, so games on one deal go
together without being the same. Unless the content gives a gift, every seat, turn, badge and bot wins half.
It also rains on 1 to 6 days, all with odds of 10% or all with 50%: 30% of days, in clusters.
"""

from collections.abc import Mapping
from typing import Any, NoReturn

import msgspec

from startable.engine.chance import DEAL, Chance, dice_of
from startable.engine.content import Section
from startable.engine.result import Tally
from startable.engine.rules import Rules
from startable.engine.steps import Decision, Step
from startable.engine.title import Title
from startable.engine.world import World

CALLS = ["heads", "tails"]
BADGES = ("moon", "star", "sun")
RAIN = 0.3
DAYS = 3.5


class Options(msgspec.Struct, frozen=True):
    pass


class Badge(Section, frozen=True):
    table: int
    """While it is dealt, the game has other dice, with the same odds."""


class Content(Section, frozen=True):
    gift: int
    charm: int
    table: int
    badges: dict[str, Badge]


class Toss(World):
    def __init__(self, content: Content, chance: Chance) -> None:
        super().__init__(2, chance)
        self.content = content
        self.first = self.days = self.rainy = 0
        self.badges = [0, 0]

    def copy_pieces(self, chance: Chance) -> "Toss":
        other = Toss(self.content, chance)
        other.first, other.badges = self.first, self.badges
        return other


class Call(Decision[Toss]):
    def options(self, toss: Toss) -> list[str]:
        return CALLS

    def choose(self, toss: Toss, action: str) -> None:
        table = toss.content.table + sum(toss.content.badges[BADGES[badge]].table for badge in toss.badges)

        def draw(count: int) -> int:
            return toss.chance.between(dice_of(table), 0, count - 1)

        lot, (call_counts, coin), (wet, days) = draw(100), divmod(draw(4), 2), divmod(draw(12), 6)
        toss.days = days + 1
        toss.rainy = sum(draw(10) < (5 if wet else 1) for _ in range(toss.days))
        winner = self.seat ^ coin ^ (CALLS.index(action) if call_counts else 0)
        if lot < toss.content.gift:
            winner = self.seat
        elif 99 - lot < toss.content.charm and 0 in toss.badges:
            winner = toss.badges.index(0)
        toss.finish("called", [winner])


def _unneeded(*arguments: Any, **keywords: Any) -> NoReturn:
    raise NotImplementedError("Only the lab plays this game.")


class CoinRules(Rules[Toss]):
    save = restore = view = census = _unneeded

    def __init__(self, content: Content) -> None:
        super().__init__(2)
        self._content = content

    def actions(self) -> list[str]:
        return CALLS

    def max_actions(self) -> int:
        return 1

    def step_types(self) -> list[type[Step[Any]]]:
        return [Call]

    def empty_world(self, chance: Chance) -> Toss:
        return Toss(self._content, chance)

    def set_up(self, toss: Toss) -> None:
        toss.first, pair = divmod(toss.chance.between(DEAL, 0, 11), 6)
        toss.badges = [pair % 3, (pair % 3 + 1 + pair // 3) % 3]
        toss.push(Call(toss.first))

    def redeal(self, toss: Toss, seat: int | None) -> None:
        """The coin is not tossed until it is called."""

    def scores(self, toss: Toss) -> list[int]:
        return [int(seat in toss.winners) for seat in range(2)]

    def metrics(self) -> list[str]:
        return ["rain", "days"]

    def measure(self, toss: Toss, tally: Tally) -> None:
        tally.share("rain", toss.rainy, toss.days)
        tally.amount("days", toss.days)


class Indifference:
    def rate(self, world: Any, seat: int, actions: list[str], wishes: Mapping[str, str]) -> list[float]:
        return [0.0] * len(actions)


class CallTheCoin(Title[Options, Content]):
    id = "coin"
    name = "Call the Coin"
    blurb = credit = "A game for trying the lab."
    player_counts = range(2, 3)
    default_players = 2
    endings = ("called",)
    options_type = Options
    content_type = Content
    artist = _unneeded

    def rules(self, players: int, options: Options, content: Content) -> CoinRules:
        return CoinRules(content)

    def judgement(self, rules: CoinRules) -> Any:
        return Indifference()
