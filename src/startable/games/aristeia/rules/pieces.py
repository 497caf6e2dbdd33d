"""Characters and what they can do, in the form that the rules read. None of it changes during a game."""

from typing import Final

from startable.games.aristeia.rules.dice import NO_DICE, Pool

NO_ONE: Final = -1
"""In place of a character's or an ability's index."""

# Triggers. Saved steps hold these numbers, so new ones go at the end.
TURN: Final = 0
ACTIVATION_START: Final = 1
TURN_START: Final = 2
INITIATIVE: Final = 3
BEFORE_ROLL: Final = 4
AFTER_ROLL: Final = 5
SWITCH: Final = 6
AFTER_SWITCHES: Final = 7
AFTER_DISPLACING: Final = 8
ACTION_SUCCEEDS: Final = 9
DEALT_DAMAGE: Final = 10
ALLY_HURT: Final = 11
ALLY_ATTACKED: Final = 12
ALWAYS: Final = 13
TRIGGERS: Final[list[str]] = [
    "turn",
    "activation-start",
    "turn-start",
    "initiative",
    "before-roll",
    "after-roll",
    "switch",
    "after-switches",
    "after-displacing",
    "action-succeeds",
    "dealt-damage",
    "ally-hurt",
    "ally-attacked",
    "always",
]

ROLL_VERBS: Final[list[str]] = ["add", "replace", "cover", "cancel", "cancel-die", "reroll"]
ATTACK_VERBS: Final[list[str]] = ["attack", "attack-another"]
TRAITS: Final[list[str]] = ["anchor", "numb", "reach", "see-through", "unanswered"]
ANY_RANGE: Final = 20


class Effect:
    def __init__(self, verb: str, who: str, amount: int, pool: Pool) -> None:
        self.verb = verb
        self.who = who
        self.amount = amount
        self.pool = pool
        self.each = False
        self.may = False
        self.state = 0
        self.against = 0
        self.nearest = 0
        self.farthest = ANY_RANGE
        self.on_roll = verb in ROLL_VERBS


class Ability:
    """An action, a Switch, a skill or a Tactic: effects, and when and on whom they can be used."""

    def __init__(self, index: int, kind: str, path: str, name: str) -> None:
        self.index = index
        self.kind = kind
        self.path = path
        """Its place in the content, such as "characters.gata.actions.dazzle"."""
        self.id = path.rpartition(".")[2]
        self.name = name
        self.trigger = TURN
        self.effects: list[Effect] = []
        self.needs: list[str] = []
        self.aim = "none"
        self.nearest = 0
        self.farthest = ANY_RANGE
        self.needs_sight = False
        self.against = 0
        self.cost = 0
        """Action points, or a Switch's symbols."""
        self.discards = False
        self.repeats = False
        self.may = False
        self.is_attack = False
        self.attacks_again = False
        self.pool = NO_DICE
        self.action = ""
        """The id of the only action that this Switch or skill goes with."""
        self.owner = NO_ONE
        self.own_only = False
        self.copies = 1
        self.lasts = ""
        self.lends: list[Ability] = []
        self.move = ""
        """The action that uses it, if that names no target."""
        self.moves_at: list[str] = []
        """The action that uses it on each character."""


class Character:
    def __init__(self, index: int, key: str, name: str) -> None:
        self.index = index
        self.id = key
        self.name = name
        self.initiative = 0
        self.speed = 0
        self.hp = 1
        self.energy = 0
        self.defense = NO_DICE
        self.brawn = NO_DICE
        self.agility = NO_DICE
        self.actions: list[Ability] = []
        """Its own, then the basic attack."""
        self.skills: list[list[Ability]] = [[] for _ in TRIGGERS]
        """By trigger. Switches are among them."""
        self.tactics: list[Ability] = []

    def attack(self, action: str = "") -> Ability:
        """The attack with that id, or else the character's first."""
        attacks = [ability for ability in self.actions if ability.is_attack]
        return next((ability for ability in attacks if ability.id == action), attacks[0])
