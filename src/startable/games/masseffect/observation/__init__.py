"""What the squad knows of Mass Effect in numbers, for learning. In a campaign, every mission's map lies on one grid."""

from typing import get_args

from startable.engine.hooks.observation import Hexes, Layout, Observer, Table
from startable.games.masseffect.observation import map_planes
from startable.games.masseffect.observation.encoder import MassEffectEncoder
from startable.games.masseffect.observation.progress import progress
from startable.games.masseffect.rules import dice, enemies, missions, unlocks
from startable.games.masseffect.rules.box import UNLIMITED, Box
from startable.games.masseffect.rules.pieces import ARMOUR
from startable.games.masseffect.rules.table import Table as World
from startable.games.masseffect.rules.terrain import SQUAD_SIZE
from startable.games.masseffect.title import MassEffect, MassEffectRules
from startable.games.masseffect.view import CargoStatus, Phase, View

_PLENTY = 12
"""The scale of counts that the rules do not bound, such as intel and Renegade tokens."""
_MAX_READINESS = 100


def observer(rules: MassEffectRules) -> Observer[View]:
    return _MassEffectObserver(rules.box)


class _MassEffectObserver(Observer[View]):
    def __init__(self, box: Box) -> None:
        super().__init__(box.players)
        self.box = box
        self.has_several_maps = box.is_campaign

    def team_progress(self, world: World) -> float:
        return progress(world)

    def hexes(self, view: View) -> dict[str, Hexes]:
        if view.mission is None:
            return {}
        grid = self.box.mission_named[view.mission.id].land.grid
        return {"map": dict(zip(grid.names, grid.places, strict=True))}

    def segments(self) -> dict[str, Table]:
        box = self.box
        subjects = {
            "mission": [mission.id for mission in box.playable],
            "squadmate": box.sheet_named,
            "ability": box.ability_named,
            "die": dice.NAMES,
        }
        campaign = {"war readiness": _MAX_READINESS, "intel": 2 * _PLENTY, "paragon dice": _PLENTY}
        tasks = max(len(objective.tasks) for mission in box.playable for objective in mission.objectives)
        paragraphs = max(len(mission.story) for mission in box.playable)
        return {
            "phase": Table(get_args(Phase)),
            "deciding": Table(self.seats),
            "subject": Table(f"{kind} {key}" for kind, keys in subjects.items() for key in keys),
            "mission": Table(subjects["mission"]),
            "history": Table(subjects["mission"], missions.OUTCOMES),
            "campaign": Table(campaign),
            "objectives": Table(missions.ROLES, ("open", "achieved", "forfeited")),
            "tasks": Table(missions.ROLES, range(1, tasks + 1)),
            "story": Table(("read", "latest"), range(paragraphs)),
            **self._squad_segments(),
            **self._enemy_segments(),
            "map": map_planes.segment(box),
            "ending": Table(MassEffect.endings),
            **self._optional_segments(),
        }

    def _optional_segments(self) -> dict[str, Table]:
        """Only for content that has objectives in order, or things to carry."""
        playable, segments = self.box.playable, {}
        if (steps := max(len(objective.steps) for mission in playable for objective in mission.objectives)) > 1:
            segments["steps"] = Table(missions.ROLES, range(steps))
        if things := max(len(mission.things) for mission in playable):
            segments["cargo"] = Table(range(things), get_args(CargoStatus))
            segments["carrying"] = Table(list(self.box.sheet_named), range(things))
        return segments

    def _squad_segments(self) -> dict[str, Table]:
        box = self.box
        most_dice = dice.WHITE_DICE + _PLENTY // 2
        armour = max(
            sheet.shields + sum(a.amount for a in sheet.abilities if a.effect == ARMOUR) for sheet in box.sheets
        )
        mate = {
            **dict.fromkeys(("in squad", *self.seats, "turn", "on point", "due", "has hazard"), 1),
            "place": SQUAD_SIZE,
            **dict.fromkeys(("shields", "full shields"), armour),
            "health": max(sheet.health for sheet in box.sheets),
            "charge": max(sheet.track for sheet in box.sheets),
            "xp": unlocks.XP_TO_UNLOCK,
            **dict.fromkeys(("renegade tokens", "refugees"), _PLENTY),
        }
        boxes = {ability.id: most_dice if ability.boxes == UNLIMITED else ability.boxes for ability in box.abilities}
        return {
            "squad": Table(list(box.sheet_named), mate),
            "pool": Table(dict.fromkeys(dice.NAMES, dice.WHITE_DICE)),
            "turn": Table({"whites to place": dice.DICE_A_TURN, "steps left": 2 * _PLENTY}),
            "unlocked": Table(ability.id for ability in box.abilities if ability.box != "start"),
            "boxes filled": Table(boxes),
            "dice placed": Table(dict.fromkeys(dice.NAMES, dice.WHITE_DICE)),
            "has a target": Table(list(box.ability_named)),
            "inventory": Table({token.id: box.loot_supply.count(token.loot) + _PLENTY // 2 for token in box.loot}),
        }

    def _enemy_segments(self) -> dict[str, Table]:
        box = self.box
        decks = [mission.faction.deck for mission in box.playable]
        cards = {box.cards[card].id: deck.count(card) for deck in decks for card in deck}
        bags = [mission.bag for mission in box.playable]
        minions = {box.kinds[kind].id: max(other.count(kind) for other in bags) for bag in bags for kind in bag}
        longest = max(map(len, decks))
        clock = {"round": longest * enemies.LAST_CIRCLE, "circles": enemies.LAST_CIRCLE}
        return {
            "clock": Table({**clock, "escalations": longest, "deck": longest}),
            "bag": Table(minions),
            "discarded hazards": Table(cards),
            "last hazard": Table(list(cards)),
            "foreseen hazards": Table(list(box.sheet_named), list(cards)),
        }

    def encoder(self, layout: Layout) -> MassEffectEncoder:
        return MassEffectEncoder(self.box, layout)
