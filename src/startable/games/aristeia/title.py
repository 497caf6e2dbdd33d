"""Aristeia!'s `Title` and `Rules`, which connect the game to the engine."""

from collections.abc import Mapping
from typing import Any

from startable.engine.chance import Chance
from startable.engine.rules import Rules
from startable.engine.scene import Artist
from startable.engine.steps import Step
from startable.engine.title import Judgement, ReactionWindow, Setting, Title
from startable.games.aristeia import metrics, saved
from startable.games.aristeia.judgement import reflexes
from startable.games.aristeia.judgement.guides import AristeiaJudgement, JudgementByScenario
from startable.games.aristeia.rules import catalog, knowledge, preparation, scoring
from startable.games.aristeia.rules.box import PLAYERS, TEAM_SIZE, boxes_for
from startable.games.aristeia.rules.table import Table, empty_table
from startable.games.aristeia.schema import Content, Options

_MAX_SET_UP_ACTIONS = 50
_MAX_ACTIVATION_ACTIONS = 250
"""Generous: seven rolls of 25 decisions each, 25 steps, and a whole deck of Tactics with their choices."""


class AristeiaRules(Rules[Table]):
    set_up = staticmethod(preparation.prepare)
    view = staticmethod(knowledge.view)
    redeal = staticmethod(knowledge.redeal)
    save = staticmethod(saved.save)
    restore = staticmethod(saved.restore)
    census = staticmethod(Table.census)
    measure = staticmethod(metrics.measure)

    def __init__(self, options: Options, content: Content) -> None:
        super().__init__(PLAYERS)
        self.content = content
        self.boxes = boxes_for(options, content)
        """By scenario. There are several only where the lot chooses, and each table then has its own."""
        self.box = next(iter(self.boxes.values()))
        """For what all of the boxes share: everything but the scenario."""
        self.judgements = {key: AristeiaJudgement(box) for key, box in self.boxes.items()}

    def actions(self) -> list[str]:
        return list(dict.fromkeys(action for box in self.boxes.values() for action in box.actions()))

    def max_actions(self) -> int:
        rounds = max(box.scenario.rounds for box in self.boxes.values())
        return _MAX_SET_UP_ACTIONS + rounds * PLAYERS * TEAM_SIZE * _MAX_ACTIVATION_ACTIONS

    def step_types(self) -> list[type[Step[Any]]]:
        return catalog.STEPS

    def empty_world(self, chance: Chance) -> Table:
        return empty_table(self.box, chance)

    def scores(self, world: Table) -> list[int]:
        return [team.points for team in world.teams]

    def metrics(self) -> list[str]:
        return list(dict.fromkeys(name for box in self.boxes.values() for name in metrics.names(box)))


class Aristeia(Title[Options, Content]):
    id = "aristeia"
    name = "Aristeia!"
    blurb = "Lead four star fighters into the arena, and outscore the rival team in any of 13 scenarios."
    credit = (
        "Aristeia! was designed by Alberto Abal, Jesus Fuster and David Rosillo, and is published by Corvus Belli. "
        "This table is unofficial, and follows Scenarios 1.9."
    )
    player_counts = range(PLAYERS, PLAYERS + 1)
    default_players = PLAYERS
    endings = (scoring.POINTS, scoring.ROUNDS)
    options_type = Options
    content_type = Content

    def rules(self, players: int, options: Options, content: Content) -> AristeiaRules:
        return AristeiaRules(options, content)

    def judgement(self, rules: AristeiaRules) -> Judgement:
        if len(rules.boxes) > 1:
            return JudgementByScenario(rules.judgements)
        return rules.judgements[rules.box.scenario.id]

    def artist(self, rules: AristeiaRules) -> Artist:
        from startable.games.aristeia.scene import artist, by_scenario  # the lab never needs the drawing code

        if len(rules.boxes) > 1:
            return by_scenario.ArtistByScenario(rules.boxes, rules.judgements)
        return artist.AristeiaArtist(rules.content, rules.box, rules.judgements[rules.box.scenario.id])

    def _choice_pictures(self, content: Content) -> Mapping[str, Mapping[str, str]]:
        from startable.games.aristeia.scene import sheets

        return sheets.choice_pictures(content)

    def settings(self, rules: AristeiaRules) -> Mapping[str, Setting]:
        return reflexes.settings(rules.box)

    def reflex(
        self, rules: AristeiaRules, world: Table, seat: int, actions: list[str], settings: Mapping[str, str]
    ) -> str | None:
        return reflexes.answer(rules.judgements[world.scenario.id], world, seat, actions, settings)

    def _may_have_reflex(self, world: Table) -> bool:
        return reflexes.can_answer(world)

    def _settings_in_force(self, settings: Mapping[str, str], between_people: bool, slow: bool) -> Mapping[str, str]:
        return reflexes.in_force(settings, between_people, slow)

    def _reaction_window(self, world: Table, settings: Mapping[str, str]) -> ReactionWindow | None:
        return reflexes.timed_window(world, settings)
