"""All that changes: the campaign sheet, the squad, the enemies, the tokens, the dice and the hazard cards."""

from collections.abc import Iterable
from typing import Any, Final

from mypy_extensions import mypyc_attr

from startable.engine.chance import Chance
from startable.engine.steps import NOBODY, Step
from startable.engine.world import World, emit
from startable.games.masseffect import events
from startable.games.masseffect.rules import dice, pieces
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import VICTORIES, Mission, Objective
from startable.games.masseffect.rules.pieces import Ability, EnemyKind, Sheet
from startable.kit.hexes import NO_CELL

NO_CARD: Final = -1
BIOTIC_PENALTY: Final = 2

# The kinds of deed: what an enemy did, or a squadmate did to one. The scene animates the latest deeds.
WALKED: Final = 0
STRUCK: Final = 1
SPAWNED: Final = 2
SHOT: Final = 3

Deed = tuple[int, int, int, int]
"""What was done, from which hex, to which hex, and for how much damage."""

NOT_BEGUN: Final = -1
"""The step of a victory in order, until the preliminary objective is met."""
Stage = tuple[int, int, int]
"""An objective's current step, and the rounds held and the minions defeated before that began."""

# Where a thing to carry is, unless a squadmate has it.
LYING: Final = -1
DELIVERED: Final = -2
DESTROYED: Final = -3
Whereabouts = tuple[int, int]
"""Its carrier's place in the squad, or one of the above; and its hex, which is NO_CELL while it is carried."""


@mypyc_attr(acyclic=True)
class Progress:
    """The campaign sheet. Its lists are replaced and never changed, so copies share them."""

    def __init__(self, history: list[tuple[int, str]], unlocked: list[int], squad: list[int]) -> None:
        self.history = history
        """Each mission played, and its outcome."""
        self.unlocked = unlocked
        self.squad = squad
        self.facts: list[str] = []
        """What the story remembers, in alphabetical order."""
        self.readiness = 0
        self.intel = 0
        self.rounds = 0
        self.downed = 0

    def copy(self) -> "Progress":
        other = Progress(self.history, self.unlocked, self.squad)
        other.facts = self.facts
        other.readiness = self.readiness
        other.intel = self.intel
        other.rounds = self.rounds
        other.downed = self.downed
        return other

    def remember(self, facts: Iterable[str]) -> None:
        self.facts = sorted({*self.facts, *facts})

    def victories(self, kind: str) -> int:
        return sum(outcome == kind for _, outcome in self.history)


@mypyc_attr(acyclic=True)
class Mate:
    def __init__(self, sheet: Sheet, place: int, seat: int, abilities: list[Ability]) -> None:
        self.sheet = sheet
        self.place = place
        self.seat = seat
        self.abilities = abilities
        """The boxes that it can use, the top row included."""
        self.cell = NO_CELL
        self.full_shields = sheet.shields
        self.shields = sheet.shields
        self.health = sheet.health
        self.charge = 0
        """Its core ability's track: commands, aim, analysis, drone power or rage."""
        self.drone = NO_CELL
        self.xp = 0
        self.tokens = 0
        self.refugees = 0
        self.card = NO_CARD
        self.foreseen = False
        self.due = False
        """It has yet to finish its turn this round."""

    def copy(self) -> "Mate":
        other = Mate(self.sheet, self.place, self.seat, self.abilities)
        other.cell = self.cell
        other.full_shields = self.full_shields
        other.shields = self.shields
        other.health = self.health
        other.charge = self.charge
        other.drone = self.drone
        other.xp = self.xp
        other.tokens = self.tokens
        other.refugees = self.refugees
        other.card = self.card
        other.foreseen = self.foreseen
        other.due = self.due
        return other


@mypyc_attr(acyclic=True)
class Enemy:
    def __init__(self, kind: EnemyKind, number: int, cell: int) -> None:
        self.kind = kind
        self.number = number
        self.cell = cell
        self.damage = 0
        self.broken = 0
        """How many of its shields are gone."""
        self.stunned = False
        self.biotic = False
        self.provoked = False
        """It has made its opportunity attack against the move in progress."""

    def copy(self) -> "Enemy":
        other = Enemy(self.kind, self.number, self.cell)
        other.damage = self.damage
        other.broken = self.broken
        other.stunned = self.stunned
        other.biotic = self.biotic
        other.provoked = self.provoked
        return other

    def attack(self) -> int:
        return max(0, self.kind.attack - BIOTIC_PENALTY) if self.biotic else self.kind.attack

    def damage_needed(self) -> int:
        """The damage that breaks its next shield."""
        return self.kind.shields[self.broken] - self.damage


class Table(World):
    def __init__(self, box: Box, chance: Chance, progress: Progress, mission: Mission) -> None:
        super().__init__(box.players, chance)
        self.box = box
        self.progress = progress
        self.mission = mission
        self.land = mission.land
        self.locked = mission.land.locked_at_start
        self.layout = mission.land.layout(self.locked)
        self.visible = 0
        self.mates: list[Mate] = []
        self.enemies: list[Enemy] = []
        self.enemy_at: list[Enemy | None] = [None] * mission.land.size
        self.spawned = 0
        self.tokens: list[int] = []
        """For each hex: the work left on its token, or its loot's kind plus one. 0 where there is none."""
        self.bag: list[int] = []
        self.deck: list[int] = []
        self.discards: list[int] = []
        self.last_card = NO_CARD
        self.inventory: list[int] = []
        self.found: list[int] = []
        """The loot turned over in this mission."""
        self.pool: list[int] = []
        """How many dice of each kind are there to place."""
        self.placed: list[tuple[int, int]] = []
        """This turn's boxes and the dice on them."""
        self.whites_to_place = 0
        self.round = 0
        self.circles = 0
        self.on_point = 0
        self.turn = 0
        self.kills = 0
        self.elites_defeated = 0
        self.delivered = 0
        self.refugees_lost = 0
        self.held = 0
        self.downs = 0
        self.achieved = 0
        self.forfeited = 0
        """Objectives, a bit for each, as in `achieved`."""
        self.stages: list[Stage] = []
        """For each objective, if the mission has any in order. The list is replaced and never changed."""
        self.cargo: list[Whereabouts] = []
        """For each of the mission's things. The list is replaced and never changed."""
        self.read: list[int] = []
        self.passages_read: list[tuple[int, int]] = []
        """Each as its paragraph, and its place in `story.passages_of` that. The list is replaced and never changed."""
        self.deeds: list[Deed] = []
        self.outcome = ""

    def current(self) -> Mate:
        return self.mates[self.turn]

    def is_open(self, objective: Objective) -> bool:
        return (self.achieved | self.forfeited) & objective.bit == 0

    def mate_at(self, cell: int) -> Mate | None:
        for mate in self.mates:
            if mate.cell == cell:
                return mate
        return None

    def is_empty(self, cell: int) -> bool:
        return self.enemy_at[cell] is None and self.mate_at(cell) is None

    def is_visible(self, cell: int) -> bool:
        return self.visible & self.land.area[cell] != 0

    def visible_enemies(self) -> list[Enemy]:
        areas, visible = self.land.area, self.visible
        return [enemy for enemy in self.enemies if visible & areas[enemy.cell]]

    def update_visible(self) -> None:
        visible = 0
        for mate in self.mates:
            if mate.cell != NO_CELL:
                visible |= self.layout.sees[mate.cell]
        self.visible = visible

    def set_locks(self, locked: int) -> None:
        self.locked = locked
        self.layout = self.land.layout(locked)
        self.update_visible()

    def add_enemy(self, enemy: Enemy) -> None:
        self.enemies.append(enemy)
        self.enemy_at[enemy.cell] = enemy

    def equip(self, mate: Mate) -> None:
        """Gives a squadmate the boxes that it has unlocked so far. New armour adds its shields at once."""
        unlocked = self.progress.unlocked
        own = [ability for ability in mate.sheet.abilities if ability.box == "start" or ability.index in unlocked]
        full = mate.sheet.shields + sum([ability.amount for ability in own if ability.effect == pieces.ARMOUR])
        if mate.health:
            mate.shields += full - mate.full_shields
        mate.full_shields = full
        mate.abilities = self.box.top_row + [ability for ability in own if ability.effect != pieces.ARMOUR]
        if self.mission.things:
            mate.abilities += self.box.carrying

    def report_vitals(self, mate: Mate, shields_before: int, health_before: int) -> None:
        """Tells the log of any change in a squadmate's shields or health."""
        shields, health = mate.shields - shields_before, mate.health - health_before
        if shields or health:
            cell = "" if mate.cell == NO_CELL else self.land.names[mate.cell]
            sheet = mate.sheet.index
            emit(self, events.VitalsChanged(mate.seat, sheet, cell, shields, health, mate.shields, mate.health))

    def gain_readiness(self, amount: int) -> None:
        """War Readiness never falls below 0."""
        gained = max(amount, -self.progress.readiness)
        if gained:
            self.progress.readiness += gained
            emit(self, events.ReadinessChanged(NOBODY, gained, self.progress.readiness))

    def take_white_dice(self, count: int) -> None:
        """Locks dice on a downed squadmate's sheet, from the face that the pool has most of."""
        for _ in range(count):
            whites = self.pool[: dice.BLUE]
            if max(whites):
                self.pool[whites.index(max(whites))] -= 1

    def then(self, step: Step[Any]) -> None:
        """Pushes a step of the mission, unless that has just ended."""
        if not self.outcome:
            self.stack.append(step)

    def end_mission(self, outcome: str) -> None:
        """Drops every step but the lowest, which is the mission's scoring."""
        if not self.outcome:
            self.outcome = outcome
            del self.stack[1:]

    def copy_pieces(self, chance: Chance) -> "Table":
        other = Table(self.box, chance, self.progress.copy(), self.mission)
        other.locked = self.locked
        other.layout = self.layout
        other.visible = self.visible
        other.mates = [mate.copy() for mate in self.mates]
        for enemy in self.enemies:
            other.add_enemy(enemy.copy())
        other.spawned = self.spawned
        other.tokens = self.tokens.copy()
        other.bag = self.bag.copy()
        other.deck = self.deck.copy()
        other.discards = self.discards.copy()
        other.last_card = self.last_card
        other.inventory = self.inventory.copy()
        other.found = self.found.copy()
        other.pool = self.pool.copy()
        other.placed = self.placed.copy()
        other.whites_to_place = self.whites_to_place
        other.round = self.round
        other.circles = self.circles
        other.on_point = self.on_point
        other.turn = self.turn
        other.kills = self.kills
        other.elites_defeated = self.elites_defeated
        other.delivered = self.delivered
        other.refugees_lost = self.refugees_lost
        other.held = self.held
        other.downs = self.downs
        other.achieved = self.achieved
        other.forfeited = self.forfeited
        other.stages = self.stages
        other.cargo = self.cargo
        other.read = self.read.copy()
        other.passages_read = self.passages_read
        other.deeds = self.deeds.copy()
        other.outcome = self.outcome
        return other

    def reset_for(self, mission: Mission) -> None:
        """Resets the table for a mission, with nobody on its map yet."""
        self.mission = mission
        self.land = mission.land
        self.mates = []
        self.set_locks(mission.land.locked_at_start)
        self.enemies = []
        self.enemy_at = [None] * mission.land.size
        self.tokens = mission.tokens.copy()
        self.bag = mission.bag.copy()
        self.deck = mission.faction.deck.copy()
        self.inventory = [0] * len(self.box.loot)
        self.pool = [0] * dice.KINDS
        self.discards, self.found, self.placed, self.read, self.deeds = [], [], [], [], []
        self.passages_read = []
        self.last_card = NO_CARD
        self.spawned = self.whites_to_place = self.round = self.circles = self.on_point = self.turn = 0
        self.kills = self.elites_defeated = self.delivered = self.refugees_lost = self.held = self.downs = 0
        self.achieved = self.forfeited = 0
        self.stages = [
            (NOT_BEGUN if goal.in_order and goal.role in VICTORIES and mission.preliminary else 0, 0, 0)
            for goal in mission.objectives
            if mission.in_order
        ]
        self.cargo = [(thing.index if thing.home == NO_CELL else LYING, thing.home) for thing in mission.things]
        self.outcome = ""

    def census(self) -> dict[str, int]:
        """Counts the pieces that are missing or surplus. Totals would not do, since missions use different pieces."""
        cards = self.deck + self.discards + [mate.card for mate in self.mates if mate.card != NO_CARD]
        minions = self.bag + [enemy.kind.index for enemy in self.enemies if not enemy.kind.elite]
        hidden = len([cell for cell in self.mission.loot_cells if self.tokens[cell]])
        return {
            "stray hazard cards": int(sorted(cards) != self.mission.faction.deck),
            "stray minions": int(sorted(minions) != self.mission.bag),
            "stray loot": len(self.mission.loot_cells) - hidden - len(self.found) if self.mates else 0,
            "squadmates": len(self.box.sheets),
        }
