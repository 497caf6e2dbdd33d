"""What `startable train` learns for Mass Effect: the chance of winning the mission, between two turns."""

from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from startable.engine.chance import seeded
from startable.engine.features import Names, Row
from startable.engine.hooks.value import Features, SetUp
from startable.games.masseffect.judgement import learned_value
from startable.games.masseffect.rules import campaign, knowledge, missions, unlocks
from startable.games.masseffect.rules.box import Box, is_final
from startable.games.masseffect.rules.table import Progress, Table
from startable.games.masseffect.saved import campaign_code
from startable.games.masseffect.schema import Difficulty
from startable.games.masseffect.title import MassEffect, MassEffectRules

_BY_LOT = {"mission": 1.0, "squad": 1.0, "unlock": 1.0, "deploy": 0.5, "story": 0.3, "walk": 0.01, "aim": 0.01}
"""How often each kind of choice is made by lot in training."""
_HARD_FINALS = 4
"""How many more times each is pooled. They are where the search is beaten most often."""
_CAMPAIGNS: dict[Difficulty, int] = {"easy": 4, "normal": 20, "hard": 28}
_VICTORIES_SO_FAR = (0, 1, 2, 4)
_UNLOCK_CHANCE = 0.7
"""That a squadmate unlocked an ability in one mission of a made-up campaign."""


class MassEffectFeatures(Features):
    goal = "winning the mission"
    any_options = ("mission", "squad", "difficulty", "shepard", "code")
    careless_start = 120  # about half of a mission

    def __init__(self, rules: MassEffectRules) -> None:
        names = Names()
        self._box = rules.box
        self._describer = learned_value.Describer(rules.box, names)
        super().__init__(rules, names)
        self.search_only = [name for name in self.names if name.startswith(learned_value.SEARCH_ONLY)]

    def describe(self, world: Table, seat: int, row: Row) -> None:
        self._describer.describe(world, row)

    def is_leaf(self, world: Table) -> bool:
        return learned_value.is_leaf(world)

    def outcome(self, world: Table, seat: int) -> float | None:
        return float(world.outcome in missions.VICTORIES) if world.outcome else None

    def explore(self, world: Table, seat: int, actions: list[str], random: Random) -> str | None:
        return random.choice(actions) if random.random() < _BY_LOT.get(knowledge.phase_of(world), 0.0) else None

    def set_ups(self) -> list[SetUp]:
        """Each mission on its own, the finals most often, and campaigns at every stage, which vary the squad."""
        box, random = self._box, Random(0)
        finals = [mission for mission in box.missions if is_final(mission)]
        alone = {"easy": finals, "normal": 2 * box.missions, "hard": 2 * box.missions + finals * _HARD_FINALS}
        chosen = [{"mission": mission.id, "difficulty": level} for level in alone for mission in alone[level]]
        for level, count in _CAMPAIGNS.items():
            if level in box.content.difficulty:
                at_level = Box(1, replace(box.options, difficulty=level), box.content)
                for victories in islice(cycle(_VICTORIES_SO_FAR), count):
                    chosen.append({"code": campaign_code.write(at_level, _campaign_after(at_level, victories, random))})
        counts = cycle(MassEffect.player_counts)
        return [SetUp(next(counts), options, overrides="code" in options) for options in chosen]


def _campaign_after(box: Box, victories: int, random: Random) -> Progress:
    """A campaign sheet made up by lot. It stops short of a mission that would end the campaign."""
    table = Table(box, seeded(0, "unused"), Progress([], [], []), box.first_mission)
    progress = table.progress
    for _ in range(victories):
        onward = [mission for mission in campaign.available(box, progress) if not is_final(mission)]
        if not onward:
            break
        mission = random.choice(onward)
        progress.history = [*progress.history, (mission.index, random.choice(mission.victories).role)]
        for sheet in box.sheets:
            is_loyal = sheet.id == mission.loyalty_of
            gained = [ability for ability in sheet.abilities if is_loyal and ability.box == "loyalty"]
            if (unlockable := unlocks.unlockable(table, sheet)) and random.random() < _UNLOCK_CHANCE:
                gained.append(random.choice(unlockable))
            for ability in gained:
                unlocks.unlock(table, ability)
    return progress


def features(rules: MassEffectRules) -> MassEffectFeatures:
    return MassEffectFeatures(rules)
