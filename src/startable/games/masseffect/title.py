"""Mass Effect's title and rules: what the engine calls."""

from collections.abc import Mapping
from typing import Any

from startable.engine.chance import Chance
from startable.engine.errors import BadInput
from startable.engine.rules import Rules
from startable.engine.scene import Artist
from startable.engine.steps import Step
from startable.engine.title import Judgement, Setting, Title
from startable.games.masseffect import metrics, saved
from startable.games.masseffect.judgement.guides import MassEffectJudgement
from startable.games.masseffect.rules import (
    abilities,
    campaign,
    enemies,
    harm,
    knowledge,
    missions,
    movement,
    objectives,
    turn,
    unlocks,
)
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.table import Progress, Table
from startable.games.masseffect.saved import campaign_code
from startable.games.masseffect.schema import CAMPAIGN, Content, Options
from startable.kit.ratings import best_of

_TIES = ("react", "activate", "strike")
_MAX_A_TURN = 150
"""Decisions: five dice and a dozen free boxes with their steps and targets, then every enemy's ties."""
_MISSIONS_A_CAMPAIGN = 5


class MassEffectRules(Rules[Table]):
    set_up = staticmethod(campaign.begin)
    view = staticmethod(knowledge.view)
    redeal = staticmethod(knowledge.redeal)
    save = staticmethod(saved.save)
    restore = staticmethod(saved.restore)
    census = staticmethod(Table.census)
    measure = staticmethod(metrics.measure)

    def __init__(self, players: int, options: Options, content: Content) -> None:
        super().__init__(players)
        imported = bool(options.code.strip())
        self.box = Box(players, campaign_code.options_of(options) if imported else options, content)
        self._start = campaign_code.read(self.box, options.code) if imported else Progress([], [], [])
        if self.box.is_campaign and not campaign.available(self.box, self._start):
            raise BadInput("A campaign needs a mission of stage 1.")

    def actions(self) -> list[str]:
        return self.box.actions()

    def max_actions(self) -> int:
        """Every turn uses up a hazard card, and the deck is gone through at most three times and a round."""
        cards = max(len(faction.deck) for faction in self.box.factions.values())
        turns = enemies.LAST_CIRCLE * cards + 8
        return turns * _MAX_A_TURN * (_MISSIONS_A_CAMPAIGN if self.box.is_campaign else 1)

    def step_types(self) -> list[type[Step[Any]]]:
        return [
            *(campaign.ChooseMission, campaign.ChooseSquad, campaign.Deploy, campaign.Score, campaign.Onward),
            *(turn.Preparation, turn.NextTurn, turn.Keep, turn.Act, turn.Change, turn.EndPhase, turn.NextRound),
            *(movement.Walk, abilities.Aim, harm.React, unlocks.Unlock),
            *(enemies.ResolveHazard, enemies.Activate, enemies.Strike, enemies.Reinforce, turn.Coolant),
            *(objectives.Check, objectives.Claim, objectives.Story),
        ]

    def empty_world(self, chance: Chance) -> Table:
        return Table(self.box, chance, self._start.copy(), self.box.first_mission)

    def scores(self, world: Table) -> list[int]:
        return [world.progress.readiness] * self.players

    def metrics(self) -> list[str]:
        return metrics.names(self.box)


class MassEffect(Title[Options, Content]):
    id = "masseffect"
    name = "Mass Effect"
    blurb = "Lead four squadmates through a branching campaign around a crashed cruiser, sharing one pool of dice."
    credit = (
        "Mass Effect: The Board Game, Priority: Hagalaz is by Eric M. Lang and Calvin Wong Tze Loon, and published "
        "by Modiphius. The maps, abilities, enemies, cards and story here are our own stand-ins."
    )
    player_counts = range(1, 5)
    default_players = 1
    endings = (*missions.OUTCOMES, campaign.COMPLETE, campaign.LOST)
    cooperative = True
    options_type = Options
    content_type = Content

    def rules(self, players: int, options: Options, content: Content) -> MassEffectRules:
        return MassEffectRules(players, options, content)

    def judgement(self, rules: MassEffectRules) -> Judgement:
        return MassEffectJudgement()

    def artist(self, rules: MassEffectRules) -> Artist:
        from startable.games.masseffect.scene.artist import MassEffectArtist  # the lab never needs the drawing code

        return MassEffectArtist(rules.box)

    def browser_options(self, people_here: int) -> Mapping[str, object]:
        return {"mission": CAMPAIGN}

    def _choice_pictures(self, content: Content) -> Mapping[str, Mapping[str, str]]:
        from startable.games.masseffect.scene import option_pictures

        return option_pictures.draw(Box(1, Options(), content))

    def settings(self, rules: MassEffectRules) -> Mapping[str, Setting]:
        return {"ties": Setting(("auto", "ask")), "aim": Setting((missions.PARAGON, missions.RENEGADE), shared=True)}

    def reflex(
        self, rules: MassEffectRules, world: Table, seat: int, actions: list[str], settings: Mapping[str, str]
    ) -> str | None:
        """Where the enemies' procedure leaves a tie, the table breaks it unless the player wants to."""
        if settings.get("ties") == "ask" or not self._may_have_reflex(world):
            return None
        return best_of(actions, MassEffectJudgement().rate(world, seat, actions, {}))

    def _may_have_reflex(self, world: Table) -> bool:
        return knowledge.phase_of(world) in _TIES
