"""A seat's view of Mass Effect in numbers, for learning. In a campaign, every mission's map lies on one grid."""

from typing import get_args

from startable.engine.hooks.observation import Hexes, Observer, Table, Values, Who
from startable.games.masseffect.observation.map_planes import MapPlanes
from startable.games.masseffect.observation.progress import progress
from startable.games.masseffect.rules import dice, enemies, missions, unlocks
from startable.games.masseffect.rules.box import UNLIMITED, Box
from startable.games.masseffect.rules.pieces import ARMOUR
from startable.games.masseffect.rules.table import Table as World
from startable.games.masseffect.rules.terrain import SQUAD_SIZE
from startable.games.masseffect.title import MassEffect, MassEffectRules
from startable.games.masseffect.view import CargoStatus, MateView, MissionView, Phase, View

_PLENTY = 12
"""The scale of counts that the rules do not bound, such as intel and Renegade tokens."""
_MAX_READINESS = 100
_SUBJECTS = {"squad": "mission", "deploy": "squadmate", "walk": "squadmate", "aim": "ability", "change": "die"}
"""By phase, the kind of thing that its decision is about. In the other phases it is a hex, or nothing."""


def observer(rules: MassEffectRules) -> Observer[View]:
    return _MassEffectObserver(rules.box)


class _MassEffectObserver(Observer[View]):
    def __init__(self, box: Box) -> None:
        super().__init__(box.players)
        self.box = box
        self.map = MapPlanes(box)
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
            "map": self.map.segment(),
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

    def describe(self, view: View, who: Who, out: Values) -> None:
        out["phase", view.phase] = out["deciding", who[view.deciding]] = out["ending", view.ending] = 1
        if view.phase in _SUBJECTS:
            out["subject", f"{_SUBJECTS[view.phase]} {view.subject}"] = 1
        else:
            out["map", "subject", view.subject] = 1
        out["campaign", "war readiness"] = view.war_readiness
        out["campaign", "intel"] = view.intel
        out["campaign", "paragon dice"] = view.paragon_dice
        for key, outcome in view.history:
            out["history", key, outcome] = 1
        for key in view.squad:
            out["squad", key, "in squad"] = 1
        for key in view.unlocked:
            out["unlocked", key] = 1
        if view.mission:
            self._mission(view.mission, out)
            _turn(view, view.mission, out)
            _hazards(view.mission, out)
            for place, mate in enumerate(view.mission.squad):
                _mate(mate, place, view.mission, who, out)
            self.map.describe(view, view.mission, out)

    def _mission(self, seen: MissionView, out: Values) -> None:
        mission = self.box.mission_named[seen.id]
        out["mission", seen.id] = 1
        for objective, shown in zip(mission.objectives, seen.objectives, strict=True):
            out["objectives", shown.role, shown.status] = 1
            if objective.in_order and shown.step >= 0:
                out["steps", shown.role, shown.step] = 1
            for number, (task, done) in enumerate(zip(objective.tasks, shown.progress, strict=True), 1):
                out["tasks", shown.role, number] = min(1, done / task.count)
        for index, thing in enumerate(seen.cargo):
            out["cargo", index, thing.status] = 1
        for mate in seen.squad:
            if mate.carrying is not None:
                out["carrying", mate.id, mate.carrying] = 1
        for paragraph in seen.story:
            index = paragraph.number - mission.story[0].number
            out["story", "read", index] = 1
            out["story", "latest", index] = paragraph is seen.story[-1]


def _turn(view: View, seen: MissionView, out: Values) -> None:
    out["turn", "whites to place"] = seen.whites_to_place
    if "walk" in view.offers:
        out["turn", "steps left"] = view.offers["walk"].points
    for key, offer in view.offers.items():
        if offer.targets:
            out["has a target", key] = 1
    for die, count in seen.pool.items():
        out["pool", die] = count
    for key, die in seen.placed:
        out["boxes filled", key] += 1
        out["dice placed", die or None] += 1
    for key, count in seen.inventory.items():
        out["inventory", key] = count


def _hazards(seen: MissionView, out: Values) -> None:
    out["clock", "round"] = seen.round
    out["clock", "circles"] = seen.circles
    out["clock", "escalations"] = seen.escalations
    out["clock", "deck"] = seen.deck_size
    out["last hazard", seen.last_hazard] = 1
    for card in seen.discards:
        out["discarded hazards", card] += 1
    for kind, count in seen.bag.items():
        out["bag", kind] = count


def _mate(mate: MateView, place: int, seen: MissionView, who: Who, out: Values) -> None:
    key = mate.id
    out["squad", key, who[mate.seat]] = out["foreseen hazards", key, mate.hazard] = 1
    out["squad", key, "place"] = place + 1
    out["squad", key, "turn"] = place == seen.turn
    out["squad", key, "on point"] = place == seen.on_point
    out["squad", key, "due"] = mate.due
    out["squad", key, "has hazard"] = mate.has_hazard
    out["squad", key, "shields"] = mate.shields
    out["squad", key, "full shields"] = mate.full_shields
    out["squad", key, "health"] = mate.health
    out["squad", key, "charge"] = mate.charge
    out["squad", key, "xp"] = mate.xp
    out["squad", key, "renegade tokens"] = mate.renegade_tokens
    out["squad", key, "refugees"] = mate.refugees
