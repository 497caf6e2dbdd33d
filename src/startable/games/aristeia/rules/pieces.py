"""Characters and what they can do, in the form that the rules read. None of it changes during a game."""

from typing import Final

from startable.games.aristeia import schema
from startable.games.aristeia.rules import states
from startable.games.aristeia.rules.dice import NO_DICE, Pool

NO_ONE: Final = -1
"""In place of a character's or an ability's index."""
NOTHING: Final[list[int]] = []
"""The empty list of numbers that all share. It is never changed."""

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
ACTIVATION_END: Final = 14
TACTIC_PLAYED: Final = 15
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
    "activation-end",
    "opponent-plays-tactic",
]
CORE_TRIGGERS: Final[list[str]] = TRIGGERS[:ACTIVATION_END]
ROLL_TRIGGERS: Final[list[int]] = [BEFORE_ROLL, AFTER_ROLL, AFTER_SWITCHES]
"""Those of the Tactics that are played in a roll."""

ROLL_VERBS: Final[list[str]] = ["add", "remove-dice", "replace", "cover", "own-cover", "cancel", "cancel-die", "reroll"]
ATTACK_VERBS: Final[list[str]] = ["attack", "attack-another"]
TRAITS: Final[list[str]] = ["anchor", "numb", "reach", "see-through", "unanswered"]
TOKEN_VERBS: Final[list[str]] = ["place", "remove-token"]
COUNTER_VERBS: Final[list[str]] = ["add-counter", "remove-counter"]
COUNTED_VERBS: Final[list[str]] = [
    *("damage", "heal", "impose", "displace", "push", "drag", "teleport"),
    *("action-points", "movement-points", "draw", "recover", "discard"),
    *COUNTER_VERBS,
]
"""Those whose amount can count for each success or counter, and so can come to nothing."""
CANCEL_TACTIC: Final = "cancel-tactic"
"""The rules' verb for a `cancel` in answer to a Tactic."""
AROUND_USER: Final[list[str]] = ["allies", "enemies", "beside"]
AT_HEX: Final[list[str]] = ["hex", "around-hex"]
ANY_RANGE: Final = 20
NO_KIND: Final = -1
"""In place of the index of a kind of token or counter."""


def holds(numbers: list[int], wanted: int) -> bool:
    """`wanted in numbers`, which compiled code does several times as fast this way."""
    for number in numbers:  # noqa: SIM110
        if number == wanted:
            return True
    return False


class Effect:
    def __init__(self, written: schema.Effect, verb: str, pool: Pool, state_ids: list[str]) -> None:
        self.verb = verb
        self.who: str = written.who
        self.amount = written.amount
        self.pool = pool
        self.each = written.each
        self.may = written.may
        self.by_lot = written.random
        self.state = states.named([written.state] if written.state else [], state_ids)
        self.against = states.named(written.against, state_ids)
        self.nearest, self.farthest = written.range
        self.on_roll = verb in ROLL_VERBS
        self.on_tokens = verb in TOKEN_VERBS
        self.on_counters = verb in COUNTER_VERBS
        self.is_aura = False
        """It is a skill's, and changes the dice of others than its user."""
        self.token = NO_KIND
        self.counter = NO_KIND
        self.per = NO_KIND


class Ability:
    """An action, a Switch, a skill or a Tactic: effects, and when and on whom they can be used."""

    def __init__(self, index: int, kind: str, path: str, written: schema.Ability, effects: list[Effect]) -> None:
        self.index = index
        self.kind = kind
        self.path = path
        """Its place in the content, such as "characters.gata.actions.dazzle"."""
        self.id = path.rpartition(".")[2]
        self.name = written.name
        self.trigger = TURN
        self.effects = effects
        self.needs: list[str] = []
        self.aim = "none"
        """The characters that it can be aimed at."""
        self.at_hex = False
        """It is aimed at a hex, which is picked as it takes effect."""
        self.nearest, self.farthest = written.range
        self.needs_sight = False
        self.against = 0
        self.cost = 0
        """Action points, or a Switch's symbols."""
        self.movement_cost = 0
        self.counter = NO_KIND
        """The kind of counter that it spends."""
        self.counter_cost = written.spend_amount
        self.discards = False
        self.repeats = False
        self.may = False
        self.is_attack = False
        self.attacks_again = any(effect.verb in ATTACK_VERBS for effect in effects)
        self.vaults = any(effect.verb == "vault" for effect in effects)
        self.pool = NO_DICE
        self.action = ""
        """The id of the only action that this Switch or skill goes with."""
        self.follows = ""
        """For a skill at the end of an activation, whose: own, ally, enemy or other."""
        self.impersonal = False
        """It is a State's or a token's, so no character is behind the damage that it deals."""
        self.owner = NO_ONE
        self.own_only = False
        self.copies = 1
        self.lasts = ""
        self.lends: list[Ability] = []
        """The skills and Switches that a Tactic gives its user, or an action's own Switches."""
        self.move = ""
        """The move that uses it, if that names no target."""
        self.moves_at: list[str] = []
        """The move that uses it on each character."""


class AddedState:
    """A State of a pack's own."""

    def __init__(self, key: str, bit: int, written: schema.State) -> None:
        self.id: str = key
        self.bit = bit
        self.name = written.name
        self.changes = {
            states.MORE_SPEED: written.speed,
            states.MORE_ENERGY: written.energy,
            states.MORE_INITIATIVE: written.initiative,
        }
        """What it adds to each figure, under the core State that raises that figure."""
        self.skills: list[Ability] = []


class AddedStates:
    """All of a pack's own States, and as sets of bits those that share a rule."""

    def __init__(self, written: dict[str, schema.State]) -> None:
        self.each = [AddedState(key, states.FIRST_ADDED << n, written[key]) for n, key in enumerate(written)]
        self.brief = sum([state.bit for state in self.each if written[state.id].lasts == "one-activation"])
        self.lasting = sum([state.bit for state in self.each if written[state.id].lasts == "until-removed"])
        self.no_attacks = sum([state.bit for state in self.each if "attacks" in written[state.id].forbids])
        self.no_switches = sum([state.bit for state in self.each if "switches" in written[state.id].forbids])
        self.no_healing = sum([state.bit for state in self.each if "healing" in written[state.id].forbids])

    def among(self, held: int) -> list[AddedState]:
        return [state for state in self.each if state.bit & held]


class Character:
    def __init__(
        self, index: int, key: str, written: schema.Character, pools: dict[str, Pool], added_states: AddedStates
    ) -> None:
        self.index = index
        self.id: str = key
        self.name = written.name
        self.initiative = written.initiative
        self.speed = written.speed
        self.hp = written.hp
        self.energy = written.energy
        self.defense = pools["defense"]
        self.brawn = pools["brawn"]
        self.agility = pools["agility"]
        self.actions: list[Ability] = []
        """Its own, then the basic attack."""
        self.skills: list[list[Ability]] = [[] for _ in TRIGGERS]
        """By trigger. Switches are among them."""
        self.tactics: list[Ability] = []
        self.counters: list[int] = []
        """How many of each kind it starts with."""
        self.added_states = added_states

    def attack(self, action: str = "") -> Ability:
        """The attack with that id, or else the character's first."""
        if action:
            for ability in self.actions:
                if ability.is_attack and ability.id == action:
                    return ability
        return next(ability for ability in self.actions if ability.is_attack)
