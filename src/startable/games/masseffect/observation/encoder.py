"""Writes what the squad knows of Mass Effect into an observation."""

from typing import Final

from startable.engine.hooks.observation.layout import Layout, seat_labels
from startable.engine.hooks.observation.writer import Background, Encoder, Writer
from startable.games.masseffect.observation.map_planes import MapPlaces
from startable.games.masseffect.observation.offers import OfferPlaces
from startable.games.masseffect.observation.planes import Planes
from startable.games.masseffect.rules import campaign, cargo, dice, enemies, knowledge, missions, objectives, order
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission, Objective
from startable.games.masseffect.rules.table import NO_CARD, Mate, Table

_SUBJECTS: Final = {"squad": "mission", "deploy": "squadmate", "walk": "squadmate", "aim": "ability", "change": "die"}
"""By phase, the kind of thing that its decision is about. In the other phases it is a hex, or nothing."""


class MassEffectEncoder(Encoder[Table]):
    def __init__(self, box: Box, layout: Layout) -> None:
        super().__init__(layout)
        self.layout = layout
        self.phase: dict[str, int] = layout.by_label("phase")
        self.ending: dict[str | None, int] = layout.by_label("ending")
        self.deciding: list[int] = layout.places("deciding", seat_labels(box.players))
        subjects: dict[str | None, int] = layout.by_label("subject")
        self.subjects: dict[str, dict[str, int]] = {
            phase: {
                label.removeprefix(f"{kind} "): place
                for label, place in subjects.items()
                if label and label.startswith(kind)
            }
            for phase, kind in _SUBJECTS.items()
        }
        self.campaign = _CampaignPlaces(box, layout)
        self.mates = [_MatePlaces(box, layout, sheet.id) for sheet in box.sheets]
        self.dice = _DicePlaces(box, layout)
        self.hazards = _HazardPlaces(box, layout)
        self.missions: list[_MissionPlaces | None] = [None] * len(box.missions)
        """Each is made when it is first played, because a campaign has many maps."""

    def background(self, table: Table, /) -> Background:
        return self._mission(table).map.background(table.visible) if table.mates else super().background(table)

    def write(self, table: Table, seat: int | None, out: Writer, /) -> None:
        phase, subject = knowledge.phase_of(table), knowledge.subject_of(table)
        out.flag(self.phase[phase])
        out.flag(self.ending[table.ending])
        if table.stack:
            out.flag(self.deciding[table.stack[-1].seat - (seat or 0)])
        if subject is not None:
            places = self.subjects.get(phase)
            out.flag(self._mission(table).map.subject[table.land.cells[subject]] if places is None else places[subject])
        self.campaign.write(table, out)
        if table.mates:
            self._mission(table).write(table, seat, out)
            self.dice.write(table, out)
            self.hazards.write(table, out)
            for mate in table.mates:
                self.mates[mate.sheet.index].write(table, mate, seat, out)

    def _mission(self, table: Table) -> "_MissionPlaces":
        places = self.missions[table.mission.index]
        if places is None:
            places = self.missions[table.mission.index] = _MissionPlaces(table.box, self.layout, table.mission)
        return places


class _CampaignPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        self.readiness: int = layout.places("campaign", "war readiness")
        self.intel: int = layout.places("campaign", "intel")
        self.paragon_dice: int = layout.places("campaign", "paragon dice")
        self.history: list[dict[str, int]] = [layout.by_label("history", mission.id) for mission in box.missions]
        self.squad: list[int] = layout.places("squad", list(box.sheet_named), "in squad")
        self.unlocked: list[int] = layout.places("unlocked", [ability.id for ability in box.abilities])

    def write(self, table: Table, out: Writer) -> None:
        progress = table.progress
        out.put(self.readiness, progress.readiness)
        out.put(self.intel, progress.intel)
        out.put(self.paragon_dice, progress.victories(missions.PARAGON))
        for mission, outcome in progress.history:
            if mission != campaign.EARLIER:
                out.flag(self.history[mission][outcome])
        out.flag_each(self.squad, progress.squad)
        out.flag_each(self.unlocked, progress.unlocked)


class _MissionPlaces:
    def __init__(self, box: Box, layout: Layout, mission: Mission) -> None:
        self.mission: int = layout.places("mission", mission.id)
        planes = Planes(layout, mission.land)
        self.map = MapPlaces(box, layout, planes, mission)
        self.offers = OfferPlaces(box, layout, planes)
        self.objectives = [_ObjectivePlaces(layout, mission, objective) for objective in mission.objectives]
        self.read: list[int] = layout.places("story", "read", range(len(mission.story)))
        self.latest: list[int] = layout.places("story", "latest", range(len(mission.story)))
        self.cargo: list[dict[str, int]] = [layout.by_label("cargo", thing.index) for thing in mission.things]
        self.carrying: list[list[int]] = layout.places("carrying", list(box.sheet_named), range(len(mission.things)))

    def write(self, table: Table, seat: int | None, out: Writer) -> None:
        out.flag(self.mission)
        self.map.write(table, out)
        if table.stack and table.stack[-1].seat == seat:
            self.offers.write(table, out)
        for places in self.objectives:
            places.write(table, out)
        if table.read:
            out.flag_each(self.read, table.read)
            out.flag(self.latest[table.read[-1]])
        for thing in table.mission.things:
            out.flag(self.cargo[thing.index][knowledge.cargo_status(table, thing)])
            holder = cargo.holder_of(table, thing)
            if holder >= 0:
                out.flag(self.carrying[table.mates[holder].sheet.index][thing.index])


class _ObjectivePlaces:
    def __init__(self, layout: Layout, mission: Mission, objective: Objective) -> None:
        role, land = objective.role, mission.land
        self.objective = objective
        self.status: dict[str, int] = layout.by_label("objectives", role)
        self.steps: list[int] = layout.places("steps", role, [*range(len(objective.steps)), None])  # NOT_BEGUN is -1
        self.tasks: list[int] = layout.places("tasks", role, range(1, len(objective.tasks) + 1))
        shown = [task.cells if len(task.cells) < land.size else [] for task in objective.tasks]
        self.hexes: list[list[int]] = [
            layout.places("map", f"task {role}", [land.names[cell] for cell in cells]) for cells in shown
        ]

    def write(self, table: Table, out: Writer) -> None:
        objective = self.objective
        step = order.step_of(table, objective)
        out.flag(self.status[knowledge.objective_status(table, objective)])
        if objective.in_order:
            out.flag(self.steps[step])
        for index, task in enumerate(objective.tasks):
            done = objectives.progress(table, task)
            if done:
                out.put_fraction(self.tasks[index], min(1.0, done / task.count))
            if done < task.count and task.step == step and table.is_open(objective):
                out.flag_all(self.hexes[index])


class _MatePlaces:
    def __init__(self, box: Box, layout: Layout, key: str) -> None:
        self.player: list[int] = layout.places("squad", key, seat_labels(box.players))
        self.place: int = layout.places("squad", key, "place")
        self.turn: int = layout.places("squad", key, "turn")
        self.on_point: int = layout.places("squad", key, "on point")
        self.due: int = layout.places("squad", key, "due")
        self.has_hazard: int = layout.places("squad", key, "has hazard")
        self.shields: int = layout.places("squad", key, "shields")
        self.full_shields: int = layout.places("squad", key, "full shields")
        self.health: int = layout.places("squad", key, "health")
        self.charge: int = layout.places("squad", key, "charge")
        self.xp: int = layout.places("squad", key, "xp")
        self.tokens: int = layout.places("squad", key, "renegade tokens")
        self.refugees: int = layout.places("squad", key, "refugees")
        self.foreseen: list[int] = layout.places("foreseen hazards", key, [card.id for card in box.cards])

    def write(self, table: Table, mate: Mate, seat: int | None, out: Writer) -> None:
        out.flag(self.player[mate.seat - (seat or 0)])
        out.put(self.place, mate.place + 1)
        out.flag_if(self.turn, mate.place == table.turn)
        out.flag_if(self.on_point, mate.place == table.on_point)
        out.flag_if(self.due, mate.due)
        out.flag_if(self.has_hazard, mate.card != NO_CARD)
        out.put(self.shields, mate.shields)
        out.put(self.full_shields, mate.full_shields)
        out.put(self.health, mate.health)
        out.put(self.charge, mate.charge)
        out.put(self.xp, mate.xp)
        out.put(self.tokens, mate.tokens)
        out.put(self.refugees, mate.refugees)
        if mate.foreseen:
            out.flag(self.foreseen[mate.card])


class _DicePlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        self.whites_to_place: int = layout.places("turn", "whites to place")
        self.pool: list[int] = layout.places("pool", dice.NAMES)
        self.placed: list[int] = layout.places("dice placed", [*dice.NAMES, None])  # NO_DIE is -1
        self.boxes: list[int] = layout.places("boxes filled", [ability.id for ability in box.abilities])
        self.inventory: list[int] = layout.places("inventory", [token.id for token in box.loot])

    def write(self, table: Table, out: Writer) -> None:
        out.put(self.whites_to_place, table.whites_to_place)
        for die, count in enumerate(table.pool):
            if count:
                out.put(self.pool[die], count)
        for ability, die in table.placed:
            in_box = alike = 0
            for other_ability, other_die in table.placed:
                in_box += other_ability == ability
                alike += other_die == die
            out.put(self.boxes[ability], in_box)
            out.put(self.placed[die], alike)
        for loot, count in enumerate(table.inventory):
            if count:
                out.put(self.inventory[loot], count)


class _HazardPlaces:
    def __init__(self, box: Box, layout: Layout) -> None:
        cards = [card.id for card in box.cards]
        self.round: int = layout.places("clock", "round")
        self.circles: int = layout.places("clock", "circles")
        self.escalations: int = layout.places("clock", "escalations")
        self.deck: int = layout.places("clock", "deck")
        self.last: list[int] = layout.places("last hazard", [*cards, None])  # NO_CARD is -1
        self.discards: list[int] = layout.places("discarded hazards", cards)
        self.bag: list[int] = layout.places("bag", [kind.id for kind in box.kinds])

    def write(self, table: Table, out: Writer) -> None:
        out.put(self.round, table.round)
        out.put(self.circles, table.circles)
        out.put(self.escalations, enemies.escalations(table))
        out.put(self.deck, len(table.deck))
        out.flag(self.last[table.last_card])
        out.put_counts(self.discards, table.discards)
        out.put_counts(self.bag, table.bag)
