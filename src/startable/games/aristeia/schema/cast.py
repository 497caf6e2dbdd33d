"""The characters, their abilities and dice, and the Tactics."""

from typing import Annotated, Literal

from msgspec import Meta, field

from startable.engine.content import Id, Image, Name, Piece, Section, Source, Wording
from startable.engine.forms import (
    advanced,
    belongs_to,
    choice_labels,
    item_labels,
    label,
    refers_to,
    starts_as,
    written_as,
)
from startable.games.aristeia.schema.vocabulary import (
    A_STATE,
    SMOKE,
    STATE_LABELS,
    Aim,
    Colour,
    Dice,
    Emblem,
    Need,
    Positive,
    Range,
    SkillTrigger,
    Small,
    StateId,
    Symbols,
    TacticTrigger,
    Verb,
    Who,
)

_States = Annotated[tuple[StateId, ...], Meta(max_length=15), A_STATE, STATE_LABELS, label("Only against"), advanced()]
_Needs = Annotated[tuple[Need, ...], Meta(max_length=5), label("Only when")]
_Counter = Annotated[Id | None, refers_to("counters")]
_Aim = Annotated[Aim, choice_labels({"none": "No target", "other": "Anyone else", "hex": "A hex"})]
_Sight = Annotated[bool, label("Needs sight"), advanced()]
_WHOSE_LABELS = choice_labels(
    {
        "": "As its effects suggest",
        "own": "Its own",
        "ally": "An ally's",
        "enemy": "An enemy's",
        "other": "Anyone else's",
    }
)
_VERB_LABELS = choice_labels(
    {
        "draw": "Draw Tactics",
        "impose": "Impose a State",
        "place": "Place a token",
        "teleport": "Place a character",
        "add": "Add dice",
    }
)


class Effect(Section, frozen=True, kw_only=True):
    do: Annotated[Verb, label("Effect"), _VERB_LABELS]
    """What happens:

    On characters
    damage           They take damage.
    heal             They lose damage.
    impose           They get a State.
    cleanse          They lose all of their States.
    displace         They are shifted hex by hex, in any direction.
    push             They are shifted straight away from the user, or from the hex that was aimed at.
    drag             They are shifted straight towards the user, or towards the hex that was aimed at.
    pull             They are put on a free hex beside the user.
    teleport         They are put on any free hex within that many of where they stand.
    swap             They change places with the user.
    swap-another     They change places with a second target.
    guard            The user takes an ally's damage. For a skill at ally-hurt.
    vault            The user is put on a free hex beside an adjacent character, with no roll.
    add-counter      They gain counters.
    remove-counter   They lose counters.
    On hexes
    place            A token is put on the hex that was aimed at, or else under a character.
    remove-token     The token there is taken away.
    For the player
    action-points    The user gets more action points.
    movement-points  The user gets more movement points.
    initiative       The user's Initiative is higher for this comparison.
    draw             Tactics are drawn from the deck.
    recover          Tactics come back from the discards.
    discard          Their player must discard Tactics.
    attack           The user makes an attack for free.
    attack-another   The user makes an attack for free, on a different target.
    On a roll
    add              Dice join the user's roll. A skill can add them to the rolls of others nearby, as an aura.
    remove-dice      Dice are left out of a roll. For a skill at before-roll, which can be an aura.
    replace          Dice stand in for the user's roll. For a skill at before-roll.
    cover            Dice stand in for the defender's cover. For a skill at before-roll.
    own-cover        Dice stand in for the user's cover. For a skill at before-roll.
    cancel           Symbols are taken from the other side's roll. In answer to a Tactic, that Tactic does nothing.
    cancel-die       One opposing die is cancelled.
    reroll           Any of the user's dice, or of the target's, are thrown again.
    Traits, for a skill that always applies
    anchor           Enemies cannot shift the user.
    numb             Damage to the user becomes Poison.
    reach            The user's actions go further.
    see-through      Characters give no cover from the user's attacks, and do not block them.
    unanswered       The target of the user's attack deals no damage back.
    """
    who: Annotated[Who, label("On whom"), choice_labels({"self": "The user", "beside": "Everyone adjacent"})] = "self"
    """Whom it happens to:

    self         The character that uses the ability.
    target       Its target, or the other party in a roll or an event.
    allies       Everyone of the user's team in `range`. At range 0 that is the user too.
    enemies      Everyone of the other team in `range`.
    beside       Everyone next to the user.
    hex          The hex that was aimed at, and whoever stands on it.
    around-hex   That hex and the six around it, and whoever stands on them.
    """
    amount: Positive = 1
    """How much, how far, or how many times."""
    each: Annotated[bool, label("For each success"), advanced()] = False
    """The amount counts for each success, or for each damage dealt. Not for effects on a roll, or traits."""
    per: Annotated[_Counter, label("For each counter"), advanced()] = None
    """The amount counts for each of these counters that the user has."""
    may: Annotated[bool, label("Optional")] = False
    """The player may stop shifting or placing a character early, or not begin."""
    random: Annotated[bool, label("At random")] = False
    """The discarded Tactics are drawn by lot. Otherwise their player picks them."""
    state: Annotated[StateId | None, A_STATE, STATE_LABELS, starts_as("dazzled")] = None
    """The State to impose. One that the core game lacks must first be added to the States."""
    token: Annotated[Id | None, refers_to("tokens", SMOKE), starts_as(SMOKE)] = None
    """The token to place. Any but smoke must first be added to the tokens."""
    counter: _Counter = None
    """The kind of counter that is gained or lost."""
    dice: Dice = ""
    """What is added, removed, cancelled or put in place."""
    range: Range = (0, 20)
    """For allies and enemies, their least and greatest distance from the user."""
    against: _States = ()
    """It happens only if the target has one of these States. Not for traits."""


Effects = Annotated[tuple[Effect, ...], Meta(max_length=6)]


class Ability(Section, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    text: Annotated[Wording, advanced()] = ""
    """What it does, in your own words, in place of ours. Its cost, range, dice and a Tactic's moment are added."""
    effects: Effects = ()
    """What it does, in order."""
    range: Range = (0, 20)
    """The least and the greatest distance to the target."""
    against: _States = ()
    """It can be used only on a target with one of these States."""
    spend: Annotated[_Counter, label("Spends counters"), advanced()] = None
    """A kind of counter that the user must spend to use it."""
    spend_amount: Annotated[Positive, label("Counters spent"), advanced()] = 1
    """How many of those counters it takes."""


class Switch(Ability, frozen=True, kw_only=True):
    cost: Annotated[Symbols, starts_as("!")] = ""
    """The symbols that it spends."""
    discard: Annotated[bool, label("Costs a Tactic"), advanced()] = False
    """It also costs a Tactic from the hand."""
    repeat: Annotated[bool, advanced()] = False
    """It can be used more than once in a roll."""
    needs: Annotated[_Needs, advanced()] = ()
    """In a roll, all that must hold: the character is attacking, defending, in a combat (either), in an opposed roll,
    or rolling Agility.
    """


class Skill(Ability, frozen=True, kw_only=True):
    when: Annotated[SkillTrigger, starts_as("turn-start")]
    """The moment that sets it off:

    always             It is a trait, which holds all the time.
    activation-start   Its character is activated, before it leaves the Bench.
    turn-start         Its character has been given its action points.
    activation-end     An activation ends, before States wear off. The one that acted is the target.
    initiative         Its character is revealed for a Turn. The rival's is the target.
    before-roll        Its character is about to roll or, for an aura, someone nearby is.
    action-succeeds    One of its character's actions has worked.
    dealt-damage       Its character has dealt damage in combat.
    ally-hurt          An ally is about to take damage.
    ally-attacked      An attack on an ally is over.
    """
    whose: Annotated[Literal["own", "ally", "enemy", "other"] | None, label("Whose activation"), _WHOSE_LABELS] = None
    """At activation-end, whose activation it must be. If this is left out, it is an enemy's for a skill that has a
    range or does something to a target, and otherwise the character's own.
    """
    needs: _Needs = ()
    """In a roll, all that must hold for the one who rolls: it is attacking, defending, in a combat (either), in an
    opposed roll, or rolling Agility.
    """
    action: Annotated[
        Id | None,
        refers_to(".actions", "basic"),
        choice_labels({"": "Any action", "basic": "The basic attack"}),
        label("Only with"),
        advanced(),
    ] = None
    """At before-roll or action-succeeds, the only action of the character that it goes with."""
    may: Annotated[bool, label("Optional")] = False
    """The player is asked first, unless it always holds or comes before a roll."""

    @property
    def follows(self) -> str:
        """At activation-end, whose activation sets it off."""
        on_target = any(effect.who == "target" and effect.do not in ("draw", "recover") for effect in self.effects)
        about_target = self.against or self.range != (0, 20) or any(effect.against for effect in self.effects)
        return self.whose or ("enemy" if on_target or about_target else "own")


Switches = Annotated[dict[Id, Annotated[Switch, label("Switch")]], Meta(max_length=6)]
Skills = Annotated[dict[Id, Skill], Meta(max_length=6)]


class Action(Ability, frozen=True, kw_only=True):
    cost: Annotated[Small, starts_as(2)]
    """In action points."""
    movement_cost: Annotated[Small, advanced()] = 0
    """The movement points that it costs as well. With a cost of 0, it can be repeated only if all it does is vault."""
    attack: Annotated[bool, label("Is an attack")] = False
    """It is an attack: an opposed roll against the target's Defense."""
    target: _Aim = "enemy"
    """What it can be aimed at:

    none      Nothing.
    enemy     An enemy.
    ally      An ally, or at range 0 the user.
    other     Any character but the user.
    anyone    Any character.
    benched   An ally on the Bench.
    hex       A hex, which is picked once any roll has succeeded.
    """
    sight: _Sight = True
    """The target must be in sight."""
    roll: Dice = ""
    """What it throws. Its effects then need a success."""
    once: Annotated[bool, label("Once per activation"), advanced()] = False
    """It can be used only once in an activation."""
    switches: Switches = field(default_factory=dict)
    """A Switch for this action's roll alone."""

    @property
    def repeats(self) -> bool:
        """Whether an activation can use it again. A free one that did more than vault could pay for itself for ever."""
        only_vaults = not self.roll.strip() and all(effect.do == "vault" for effect in self.effects)
        return not self.once and (self.cost > 0 or only_vaults)


class Tactic(Ability, frozen=True, kw_only=True):
    image: Image = ""
    """A picture for the card."""
    when: Annotated[TacticTrigger, choice_labels({"turn": "In your activation"})]
    """When it can be played:

    turn                    At any time in the activation of one of your characters.
    activation-start        One of yours is activated, before it leaves the Bench.
    turn-start              One of yours has been given its action points.
    activation-end          One of yours ends its activation, before its States wear off.
    initiative              The characters of a Turn are revealed.
    before-roll             One of yours is about to roll.
    after-roll              The dice have been thrown, before critical blocks.
    after-switches          The Switches have been used, before the result.
    after-displacing        You have shifted a character by a hex. That one is the target.
    opponent-plays-tactic   The rival has played a Tactic, which has yet to take effect.
    """
    character: Annotated[Id | None, belongs_to("characters")] = None
    """Whose card it is. Without one it is a standard Tactic, which goes into every deck."""
    count: Annotated[int, Meta(ge=0, le=10), label("Copies"), advanced()] = 1
    """The copies of a standard Tactic in each deck. 0 takes any Tactic out of the game."""
    own: Annotated[bool, label("Only for its character"), advanced()] = False
    """It can be played only for its own character."""
    needs: Annotated[_Needs, advanced()] = ()
    """In a roll, all that must hold: the character is attacking, defending, in a combat (either), in an opposed roll,
    or rolling Agility.
    """
    target: _Aim = "none"
    """What it can be aimed at:

    none      Nothing.
    enemy     An enemy.
    ally      An ally, or at range 0 the user.
    other     Any character but the user.
    anyone    Any character.
    benched   An ally on the Bench.
    hex       A hex.
    """
    sight: _Sight = True
    """The target must be in sight."""
    lasts: Literal["round", "action", "attack"] = "round"
    """How long its skills and Switches are lent for: the Round, or until the next action or attack is over."""
    skills: Annotated[Skills, label("Skills lent"), advanced()] = field(default_factory=dict)
    """A skill that it lends to the character."""
    switches: Annotated[Switches, label("Switches lent"), advanced()] = field(default_factory=dict)
    """A Switch that it lends to the character."""
    source: Source = "stand-in"
    """Where it comes from."""


class Character(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    image: Image = ""
    """Its face, on its figure and its cards. The middle is cut out as a circle."""
    text: Annotated[Wording, advanced()] = ""
    """A line about the character, in place of ours."""
    emblem: Annotated[Emblem, advanced()] = "star"
    """The picture on its helmet. A built-in character has a face of its own instead, until this is changed."""
    initiative: Annotated[Small, starts_as(5)]
    """The higher one decides who goes first in a Turn."""
    speed: Annotated[Small, starts_as(4)]
    """The movement points that one move gives."""
    hp: Annotated[Positive, label("Hit points"), starts_as(4)]
    """The damage that sends it to the Infirmary."""
    energy: Annotated[Positive, advanced()] = 5
    """Its action points in each activation."""
    defense: Annotated[Dice, starts_as("green blue")]
    """Its roll against an attack."""
    brawn: Annotated[Dice, starts_as("blue")]
    """Its roll against an enemy who leaves its side."""
    agility: Annotated[Dice, starts_as("orange")]
    """Its roll to leave an enemy's side."""
    counters: Annotated[
        dict[Annotated[Id, refers_to("counters")], Positive], Meta(max_length=8), label("Starting counters"), advanced()
    ] = field(default_factory=dict)
    """The counters that it starts with, and has again after the Infirmary."""
    actions: Annotated[dict[Id, Action], Meta(max_length=6)] = field(default_factory=dict)
    """An action, which costs action points."""
    switches: Switches = field(default_factory=dict)
    """A Switch for any of the character's rolls."""
    skills: Skills = field(default_factory=dict)
    """A skill, which happens by itself."""


class Die(Piece, frozen=True, kw_only=True):
    colour: Annotated[Colour, written_as("colour"), starts_as("#f4f4f0")]
    """How it is drawn."""
    faces: Annotated[tuple[Symbols, ...], Meta(min_length=6, max_length=6), item_labels("Face {}")]
    """Its faces. S is a success, B a block, ! a special, CS and CB are criticals, and a face may be blank."""


class Core(Piece, frozen=True, kw_only=True):
    move_cost: Positive
    """The action points that one move costs."""
    opening_hand: Small
    """The Tactics that each player draws at the start."""
    tactics_kept: Annotated[int, Meta(ge=0, le=4)]
    """How many of each character's Tactics go into the deck."""
    cover: Annotated[Dice, label("Cover dice")]
    """Added to the combat roll of an attacker or a defender in cover."""
    crowd: Annotated[Dice, label("Crowd dice")]
    """Added to Brawn for each further enemy beside a character who leaves."""
    focus: Annotated[Dice, label("Focus dice")]
    """Added to the one roll for which a character gives up Focused."""
    basic_attack: Action
    """The attack that every character has."""


class SpecialAction(Piece, frozen=True, kw_only=True):
    cost: Positive
    """In action points."""
    range: Range = (0, 0)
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
