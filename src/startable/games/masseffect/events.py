"""What the rules report to the log and the lab. Never compile this module.

Sheets, abilities, kinds of enemy, cards, loot and missions are indexes into the box's lists. A hex is its name.
"""

from startable.engine.events import TypedEvent


class SquadmateEvent(TypedEvent, frozen=True):
    sheet: int


class Deployed(SquadmateEvent, frozen=True):
    cell: str
    shields: int
    health: int


class TurnBegan(SquadmateEvent, frozen=True): ...


class Rolled(SquadmateEvent, frozen=True):
    count: int
    kept: int
    pool: tuple[int, ...]
    """How many dice of each kind there are now, the kept one included."""


class TrackFilled(SquadmateEvent, frozen=True):
    stars: int
    charge: int


class DieChanged(SquadmateEvent, frozen=True):
    die: int
    face: int


class Moved(SquadmateEvent, frozen=True):
    start: str
    cell: str
    forced: bool
    playing: int
    """The sheet whose turn it is. If it is another's, they ordered the move."""


class DroneMoved(SquadmateEvent, frozen=True):
    start: str
    cell: str


class AbilityUsed(SquadmateEvent, frozen=True):
    ability: int


class Attacked(AbilityUsed, frozen=True):
    """`sheet` is the squadmate who fires, which may be on another's order."""

    start: str
    enemy: int
    cell: str
    damage: int


class Burst(AbilityUsed, frozen=True):
    start: str
    damage: int


class Helped(AbilityUsed, frozen=True):
    ally: int
    cell: str


class HazardForeseen(SquadmateEvent, frozen=True):
    card: int


class HazardResolved(SquadmateEvent, frozen=True):
    card: int


class DoorToggled(SquadmateEvent, frozen=True):
    start: str
    cell: str
    locked: bool


class TokenWorked(SquadmateEvent, frozen=True):
    mark: str
    cell: str
    left: int


class LootFound(SquadmateEvent, frozen=True):
    loot: int
    cell: str


class RefugeesDelivered(SquadmateEvent, frozen=True):
    count: int
    cell: str


class CargoEvent(SquadmateEvent, frozen=True):
    mission: int
    thing: int
    """An index into that mission's things."""
    cell: str


class PickedUp(CargoEvent, frozen=True): ...


class HandedOver(CargoEvent, frozen=True):
    ally: int
    start: str


class Dropped(CargoEvent, frozen=True):
    downed: bool
    destroyed: bool


class CargoDelivered(CargoEvent, frozen=True): ...


class Harmed(SquadmateEvent, frozen=True):
    """The cause of some damage. `VitalsChanged` follows, unless the damage is 0."""

    cell: str
    damage: int


class Burned(Harmed, frozen=True): ...


class HurtByCoolant(Harmed, frozen=True): ...


class HitByTurret(Harmed, frozen=True):
    start: str
    card: int


class HitByEnemy(Harmed, frozen=True):
    start: str
    enemy: int
    opportunity: bool
    card: int
    """The hazard card that activated it. It means nothing in an opportunity attack."""


class VitalsChanged(SquadmateEvent, frozen=True):
    cell: str
    """Empty before the squadmate is on the map."""
    shields_gained: int
    health_gained: int
    """A loss is negative."""
    shields: int
    health: int


class Downed(SquadmateEvent, frozen=True):
    refugees_lost: int


class XpMarked(SquadmateEvent, frozen=True):
    xp: int


class EnemyEvent(TypedEvent, frozen=True):
    enemy: int
    number: int
    cell: str


class EnemyMoved(EnemyEvent, frozen=True):
    """A move through fire is told in parts, one up to each burning hex."""

    path: tuple[str, ...]
    """From the hex that it left to `cell`."""
    reacting: bool
    card: int
    """The hazard card that activated it, unless it is reacting."""


class EnemyStayed(EnemyEvent, frozen=True): ...


class EnemySpawned(EnemyEvent, frozen=True): ...


class EnemyHurt(EnemyEvent, frozen=True):
    damage: int
    earlier: int
    """The damage that was on it already."""
    broken: int
    """How many of its shields were gone already."""
    cause: str
    """Empty for a direct hit, or else "splash" or "fire"."""


class EnemyHindered(EnemyEvent, frozen=True):
    stunned: bool
    biotic: bool


class NoneAwake(TypedEvent, frozen=True):
    """A hazard card names types of minion of which none can act."""

    card: int
    types: tuple[str, ...]


class Escalated(TypedEvent, frozen=True):
    count: int


class RoundEnded(TypedEvent, frozen=True):
    round: int


class ReadinessChanged(TypedEvent, frozen=True):
    gained: int
    total: int


class MissionBegan(TypedEvent, frozen=True):
    mission: int


class MissionEnded(TypedEvent, frozen=True):
    mission: int
    outcome: str


class RoundBegan(TypedEvent, frozen=True):
    round: int
    on_point: int


class CircleMarked(TypedEvent, frozen=True):
    circles: int


class ZoneHeld(TypedEvent, frozen=True):
    rounds: int


class StepFinished(TypedEvent, frozen=True):
    """Any but an objective's last. Steps count from 0."""

    mission: int
    objective: int
    step: int


class ObjectiveMet(TypedEvent, frozen=True):
    mission: int
    role: str


class ObjectiveLost(TypedEvent, frozen=True):
    mission: int
    role: str


class PlayedOn(TypedEvent, frozen=True): ...


class ParagraphRead(TypedEvent, frozen=True):
    mission: int
    paragraph: int
    passages: tuple[int, ...]


class StoryChosen(TypedEvent, frozen=True):
    mission: int
    paragraph: int
    choice: int


class IntelMarked(TypedEvent, frozen=True):
    caches: int
    total: int


class AbilityUnlocked(TypedEvent, frozen=True):
    ability: int
