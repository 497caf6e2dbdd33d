"""What a value for The Void is learned from: the moments at which somebody is about to lay a card."""

from random import Random

from startable.engine.features import Row
from startable.engine.hooks.value import Features, SetUp
from startable.games.void.judgement.candidates import Shortlist
from startable.games.void.judgement.description import Describer
from startable.games.void.judgement.policy import Policy
from startable.games.void.judgement.race import Race
from startable.games.void.rules.knowledge import phase_of
from startable.games.void.rules.table import Table
from startable.games.void.title import TheVoid, VoidRules

_EXPLORATION = {"act": 0.05, "lay": 0.15, "place": 0.05}
"""How often training takes any of the search's candidates, so that the value has seen where they lead."""
_ROUND_LIMITS = (3, 6)
_GAMES_FOR_EACH_LIMIT = 9


class VoidFeatures(Features):
    any_options = ("round_limit",)

    def __init__(self, rules: VoidRules) -> None:
        self._policy = Policy(rules.box)
        self._describer = Describer(rules.box, self._policy.model)
        super().__init__(rules, self._describer.names)
        self.mirrored = rules.players == 2

    def describe(self, world: Table, seat: int, row: Row) -> None:
        self._describer.describe(world, seat, row)

    def is_leaf(self, world: Table) -> bool:
        return phase_of(world) == "lay"

    def explore(self, world: Table, seat: int, actions: list[str], random: Random) -> str | None:
        if random.random() >= _EXPLORATION.get(phase_of(world), 0.0):
            return None
        shortlist = Shortlist(self._policy, world, seat, actions, Race(self._policy.model, world, seat))
        return random.choice(list(shortlist.candidates(1)))[0]

    def quick_action(self, world: Table, seat: int, actions: list[str]) -> str:
        return self._policy.best_action(world, seat, actions)

    def set_ups(self) -> list[SetUp]:
        """A few games have a low round limit, since hardly any reach the usual one."""
        options: list[dict[str, int]] = [{}] * _GAMES_FOR_EACH_LIMIT * len(_ROUND_LIMITS) + [
            {"round_limit": n} for n in _ROUND_LIMITS
        ]
        return [SetUp(players, chosen) for players in TheVoid.player_counts for chosen in options]


def features(rules: VoidRules) -> Features:
    return VoidFeatures(rules)
