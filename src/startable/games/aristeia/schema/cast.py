"""The characters, their abilities and dice, and the Tactics."""

from typing import Annotated, Literal

from msgspec import Meta, field

from startable.engine.content import Id, Image, Name, Piece, Section, Source, Wording

StateName = Literal[
    "dazzled",
    "burning",
    "taunted",
    "immobilized",
    "stunned",
    "focused",
    "hidden",
    "silenced",
    "+speed",
    "-speed",
    "+energy",
    "-energy",
    "+initiative",
    "-initiative",
    "poisoned",
]
Verb = Literal[
    # on characters
    "damage",
    "heal",
    "impose",
    "cleanse",
    "displace",
    "pull",
    "swap",
    "swap-another",
    "guard",
    "vault",
    # for the player
    "action-points",
    "movement-points",
    "initiative",
    "draw",
    "recover",
    "attack",
    "attack-another",
    # on a roll
    "add",
    "replace",
    "cover",
    "own-cover",
    "cancel",
    "cancel-die",
    "reroll",
    # traits
    "anchor",
    "numb",
    "reach",
    "see-through",
    "unanswered",
]
TacticTrigger = Literal[
    "turn",
    "activation-start",
    "turn-start",
    "initiative",
    "before-roll",
    "after-roll",
    "after-switches",
    "after-displacing",
]
SkillTrigger = Literal[
    "always",
    "activation-start",
    "turn-start",
    "initiative",
    "before-roll",
    "action-succeeds",
    "dealt-damage",
    "ally-hurt",
    "ally-attacked",
]
Need = Literal["attacking", "defending", "combat", "opposed", "agility"]
Aim = Literal["none", "enemy", "ally", "other", "anyone", "benched"]
Emblem = Literal["blade", "ball", "cat", "hat", "shield", "sight", "cross", "spark", "star"]

Small = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=20)]
Dice = Annotated[str, Meta(max_length=80, description='dice and fixed symbols, such as "red orange S"')]
Symbols = Annotated[
    str, Meta(pattern=r"\A(CS|CB|S|B|!){0,6}\Z", description="up to 6 of the symbols S, B, !, CS and CB")
]
_Range = tuple[Small, Small]
_States = Annotated[tuple[StateName, ...], Meta(max_length=15)]
_Needs = Annotated[tuple[Need, ...], Meta(max_length=5)]


class Effect(Section, frozen=True, kw_only=True):
    do: Verb
    """What happens:

    damage, heal       `amount` of damage is dealt or removed
    impose, cleanse    `state` is put on; all States are taken off
    displace           they are shifted by `amount` hexes
    pull, swap         they are put beside the user; they change places with the user
    swap-another       they change places with a second target
    guard              the user takes an ally's damage (a skill at ally-hurt)
    vault              the user is placed on a free hex beside an adjacent character, with no roll
    action-points, movement-points, initiative    the user gets `amount` more
    draw, recover      `amount` Tactics come from the deck, or back from the discards
    attack, attack-another    a free attack; one on a different target
    add                `dice` join the user's roll
    replace            `dice` stand in for the user's roll (a skill at before-roll)
    cover, own-cover   `dice` stand in for the defender's cover, or for the user's (a skill at before-roll)
    cancel             the symbols in `dice` are taken from the other side's roll
    cancel-die, reroll    one opposing die is cancelled; any dice of `who` are thrown again
    and, for a skill with when = "always":
    anchor, numb       enemies cannot shift the user; damage becomes Poison
    reach              the user's actions go `amount` hexes further
    see-through        characters give no cover from the user's attacks, and do not block them
    unanswered         the target of the user's attack deals no damage back
    """
    who: Literal["self", "target", "allies", "enemies", "beside"] = "self"
    """For damage, heal, impose, cleanse, displace, pull, the swaps and guard: whom it happens to. `beside` is everyone
    next to the user. A reroll takes self or target.
    """
    amount: Positive = 1
    """How much, or how many times. Of the States only poisoned stacks, and a skill adds its dice once."""
    each: bool = False
    """The amount counts for each success, or for each damage dealt. Not for effects on a roll, or traits."""
    may: bool = False
    """A displacement can be stopped early."""
    state: StateName | None = None
    """The State to impose."""
    dice: Dice = ""
    """What is added, cancelled or put in place."""
    range: _Range = (0, 20)
    """For `allies` and `enemies`, their least and greatest distance from the user."""
    against: _States = ()
    """It happens only if the target has one of these States. Not for traits."""


class Ability(Section, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    effects: Annotated[tuple[Effect, ...], Meta(max_length=6)] = ()
    """What it does, in order."""
    range: _Range = (0, 20)
    """The least and the greatest distance to the target."""
    against: _States = ()
    """It can be used only on a target with one of these States."""
    text: Wording = ""
    """What it does, in your own words, in place of ours. Its cost, range, dice and a Tactic's moment are added."""


class Switch(Ability, frozen=True, kw_only=True):
    cost: Symbols = ""
    """The symbols that it spends."""
    discard: bool = False
    """It also costs a Tactic from the hand."""
    repeat: bool = False
    """It can be used more than once in a roll."""
    needs: _Needs = ()
    """In a roll, all that must hold: the character is attacking, defending, in a combat (either), in an opposed roll,
    or rolling Agility.
    """


class Skill(Ability, frozen=True, kw_only=True):
    when: SkillTrigger
    """The moment that sets it off."""
    needs: _Needs = ()
    """In a roll, all that must hold: the character is attacking, defending, in a combat (either), in an opposed roll,
    or rolling Agility.
    """
    action: Id | None = None
    """At before-roll or action-succeeds, the only action of the character that it goes with."""
    may: bool = False
    """The player is asked first. Not at always or before-roll."""


_Switches = Annotated[dict[Id, Switch], Meta(max_length=6)]
_Skills = Annotated[dict[Id, Skill], Meta(max_length=6)]


class Action(Ability, frozen=True, kw_only=True):
    cost: Small
    """In action points."""
    movement_cost: Small = 0
    """The movement points that it costs as well. With a cost of 0, it can be repeated only if all it does is vault."""
    attack: bool = False
    """It is an attack: an opposed roll against the target's Defense."""
    target: Aim = "enemy"
    """Whom it can be aimed at. `other` is anyone but the user, and `benched` an ally on the Bench."""
    sight: bool = True
    """The target must be in sight."""
    roll: Dice = ""
    """What it throws. Its effects then need a success."""
    once: bool = False
    """It can be used only once in an activation."""
    switches: _Switches = field(default_factory=dict)
    """A Switch for this action's roll alone."""

    @property
    def repeats(self) -> bool:
        """Whether an activation can use it again. A free one that did more than vault could pay for itself for ever."""
        only_vaults = not self.roll.strip() and all(effect.do == "vault" for effect in self.effects)
        return not self.once and (self.cost > 0 or only_vaults)


class Tactic(Ability, frozen=True, kw_only=True):
    when: TacticTrigger
    """When it can be played. `turn` is during the activation of any of your characters."""
    character: Id | None = None
    """Whose card it is. Without one it is a standard Tactic, which goes into every deck."""
    count: Annotated[int, Meta(ge=0, le=10)] = 1
    """The copies of a standard Tactic in each deck. 0 takes any Tactic out of the game."""
    own: bool = False
    """It can be played only for its own character."""
    needs: _Needs = ()
    """In a roll, all that must hold: the character is attacking, defending, in a combat (either), in an opposed roll,
    or rolling Agility.
    """
    target: Aim = "none"
    """Whom it can be aimed at. `other` is anyone but the user, and `benched` an ally on the Bench."""
    sight: bool = True
    """The target must be in sight."""
    lasts: Literal["round", "action", "attack"] = "round"
    """How long its skills and Switches are lent for."""
    skills: _Skills = field(default_factory=dict)
    """A skill that it lends to the character."""
    switches: _Switches = field(default_factory=dict)
    """A Switch that it lends to the character."""
    image: Image = ""
    """The picture on the card."""
    source: Source = "stand-in"
    """Where it comes from."""


class Character(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    emblem: Emblem = "star"
    """The picture on its helmet. A built-in character has a face of its own instead, until this is changed."""
    initiative: Small
    """The higher one decides who goes first in a Turn."""
    speed: Small
    """The movement points that one move gives."""
    hp: Positive
    """The damage that sends it to the Infirmary."""
    energy: Positive = 5
    """Its action points in each activation."""
    defense: Dice
    """Its roll against an attack."""
    brawn: Dice
    """Its roll against an enemy who leaves its side."""
    agility: Dice
    """Its roll to leave an enemy's side."""
    actions: Annotated[dict[Id, Action], Meta(max_length=6)] = field(default_factory=dict)
    """An action, which costs action points. Its id begins the move, as in "attack lunah"."""
    switches: _Switches = field(default_factory=dict)
    """A Switch for any of the character's rolls."""
    skills: _Skills = field(default_factory=dict)
    """A skill, which happens by itself."""
    text: Wording = ""
    """A line about the character, in place of ours."""
    image: Image = ""
    """Its face, on its figure and its cards. The middle is cut out as a circle."""


class Die(Piece, frozen=True, kw_only=True):
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z", description='a colour such as "#f0574f"')]
    """How it is drawn."""
    faces: Annotated[tuple[Symbols, ...], Meta(min_length=6, max_length=6)]
    """Its faces. S is a success, B a block, ! a special, CS and CB are criticals, and "" is blank."""


class Core(Piece, frozen=True, kw_only=True):
    move_cost: Positive
    """The action points that one move costs."""
    opening_hand: Small
    """The Tactics that each player draws at the start."""
    tactics_kept: Annotated[int, Meta(ge=0, le=4)]
    """How many of each character's Tactics go into the deck."""
    cover: Dice
    """Added to the combat roll of an attacker or a defender in cover."""
    crowd: Dice
    """Added to Brawn for each further enemy beside a character who leaves."""
    focus: Dice
    """Added to the one roll for which a character gives up Focused."""
    basic_attack: Action
    """The attack that every character has."""


class SpecialAction(Piece, frozen=True, kw_only=True):
    cost: Positive
    """In action points."""
    range: _Range = (0, 0)
    """The least and the greatest distance to the counter or the ally. `capture` has none."""


class SpecialActions(Section, frozen=True, kw_only=True):
    capture: SpecialAction
    """Taking the rival's flag, anywhere in its zone."""
    pick_up: SpecialAction
    """Picking up the Human Target counter."""
    take: SpecialAction
    """Taking the counter from an ally."""
    deliver: SpecialAction
    """Handing the counter to an ally."""
    throw: SpecialAction = field(name="pass")
    """Throwing the counter to an ally, with an Agility roll."""
