"""The pieces that never change, in a form that is fast to read: sheets, boxes, enemies and hazard cards."""

from typing import Final

from startable.games.masseffect import schema
from startable.games.masseffect.rules import dice

# What a box does.
ATTACK: Final = 0
BURST: Final = 1
HEAL: Final = 2
SHIELD: Final = 3
DISABLE: Final = 4
DOOR: Final = 5
DASH: Final = 6
ORDER: Final = 7
FLY: Final = 8
HACK: Final = 9
AVOID: Final = 10
CHARGE: Final = 11
ARMOUR: Final = 12
MOVE: Final = 13
MISSION: Final = 14
REVIVE: Final = 15
DISCARD: Final = 16
INTEL: Final = 17
HAND_OVER: Final = 18
PUT_DOWN: Final = 19
EFFECTS: Final[list[str]] = [
    *("attack", "burst", "heal", "shield", "disable", "door", "dash", "order", "fly", "hack", "avoid", "charge"),
    *("armour", "move", "mission", "revive", "discard", "intel", "hand over", "put down"),
]

BY_SELF: Final = 0
BY_ALLY: Final = 1
BY_DRONE: Final = 2

NOT_LOOT: Final = -1
LEVELS: Final[list[str]] = ["low", "medium", "extreme"]


class Ability:
    """A box on a sheet, or a loot token, which is used like a box that takes no die."""

    def __init__(self, index: int, key: str, name: str, effect: str, die: str, boxes: int) -> None:
        self.index = index
        self.id = key
        self.name = name
        self.effect = EFFECTS.index(effect)
        self.die = die
        self.fits = dice.that_fit(die)
        self.fit_bits: int = sum(1 << fit for fit in self.fits)
        """The same dice, a bit for each."""
        self.boxes = boxes
        self.cost = 0
        self.amount = 0
        self.range = 1
        self.line = False
        self.by = BY_SELF
        self.splash = 0
        self.stun = False
        self.biotic = False
        self.boosted = False
        """It spends the whole track, for one more damage each."""
        self.box = "start"
        self.requires: list[int] = []
        self.text = ""
        self.loot = NOT_LOOT
        self.use = f"use {key}"
        self.place = [f"discard {face}" if effect == "discard" else f"{key} with {face}" for face in dice.NAMES]
        self.unlock = f"unlock {key}"


def ability_from(index: int, key: str, data: schema.Ability) -> Ability:
    ability = Ability(index, key, data.name, data.effect, data.die, data.boxes)
    ability.cost = data.cost
    ability.amount = data.amount
    ability.range = data.range
    ability.line = data.line
    ability.by = ["self", "ally", "drone"].index(data.by)
    ability.splash = data.splash
    ability.stun = data.stun
    ability.biotic = data.biotic
    ability.boosted = data.boosted
    ability.box = data.box
    ability.text = data.text
    return ability


class Sheet:
    def __init__(self, index: int, key: str, data: schema.Squadmate, handicap: schema.Handicap) -> None:
        self.index = index
        self.id = key
        self.name: str = data.name
        self.core: str = data.core
        self.text: str = data.text
        self.image: str = data.image
        self.track: int = data.track
        self.shields: int = max(0, data.shields + handicap.shields)
        self.health: int = max(1, data.health + handicap.health)
        self.abilities: list[Ability] = []
        self.attack = f"attack {key}"


class EnemyKind:
    def __init__(self, index: int, key: str, name: str, tags: list[str], attack: int, shields: list[int]) -> None:
        self.index = index
        self.id = key
        self.name = name
        self.tags = tags
        self.attack = attack
        self.shields = shields
        self.type = ""
        """What hazard cards call a minion. Empty for an elite."""
        self.level = ""
        self.text = ""
        self.image = ""
        self.elite = True
        self.ranged = "ranged" in tags
        self.speed = 4 if "rush" in tags else 2
        self.reacts = "react" in tags
        self.pins = "pinned" in tags


class Card:
    def __init__(self, index: int, key: str, data: schema.Hazard) -> None:
        self.index = index
        self.id = key
        self.name: str = data.name
        self.activate: list[str] = list(dict.fromkeys(data.activate))
        self.elites: bool = data.elites
        self.turrets: int = data.turrets
        self.spawn: int = data.spawn
        self.push: int = data.push
        """Hexes away from the nearest enemy; toward it if negative."""
        self.escalation: bool = data.escalation
        self.text: str = data.text
        self.image: str = data.image


class Faction:
    """Adds its enemies and cards to those of the whole box."""

    def __init__(self, key: str, data: schema.Faction, kinds: list[EnemyKind], cards: list[Card]) -> None:
        self.id = key
        self.name: str = data.name
        self.minions: list[EnemyKind] = []
        self.elites: dict[str, EnemyKind] = {}
        self.deck: list[int] = []
        for name, minion in data.minions.items():
            for rank, level in enumerate(LEVELS):
                tags: list[str] = list(minion.tags)
                kind = EnemyKind(
                    len(kinds), f"{key}.{name}.{level}", minion.name, tags, minion.attack[rank], [minion.shield[rank]]
                )
                kind.type, kind.level, kind.elite = name, level, False
                kind.text, kind.image = minion.text, minion.image
                kinds.append(kind)
                self.minions.append(kind)
        for name, elite in data.elites.items():
            kind = EnemyKind(len(kinds), f"{key}.{name}", elite.name, list(elite.tags), elite.attack, [*elite.shields])
            kind.text, kind.image = elite.text, elite.image
            kinds.append(kind)
            self.elites[name] = kind
        for name, hazard in data.hazards.items():
            self.deck += [len(cards)] * hazard.count
            cards.append(Card(len(cards), f"{key}.{name}", hazard))
