"""Aristeia!'s options and content. Never compile this module: msgspec validates by its annotations."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from startable.engine.content import Id, Name, Piece, Section, Source, covers
from startable.engine.options import offered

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
Way = Literal[
    "alone",
    "majority",
    "tie",
    "empty-tie",
    "presence",
    "more-zones",
    "equal-zones",
    "centre",
    "ziggurat",
    "runner-alone",
    "runner-both",
    "frag",
    "frag-light",
    "frag-medium",
    "frag-heavy",
    "frag-on-site",
    "frag-from-site",
    "frag-trophies",
    "flag-held",
    "flag-home",
    "frag-bearer",
    "target-home",
    "target-home-tokens",
    "target-token",
    "frag-target",
    "frag-target-tokens",
]
Emblem = Literal["blade", "ball", "cat", "hat", "shield", "sight", "cross", "spark", "star"]

Dice = Annotated[str, Meta(max_length=80, description='dice and fixed symbols, such as "red orange S"')]
Symbols = Annotated[
    str, Meta(pattern=r"\A(CS|CB|S|B|!){0,6}\Z", description="up to 6 of the symbols S, B, !, CS and CB")
]
_Small = Annotated[int, Meta(ge=0, le=20)]
_Positive = Annotated[int, Meta(ge=1, le=20)]
_Range = tuple[_Small, _Small]
_Zone = Annotated[int, Meta(ge=1, le=6)]
_Axis = Annotated[int, Meta(ge=-9, le=9)]
_Places = Annotated[tuple[tuple[_Axis, _Axis], ...], Meta(max_length=120)]
_States = Annotated[tuple[StateName, ...], Meta(max_length=15)]
_Needs = Annotated[tuple[Need, ...], Meta(max_length=5)]


def _scenarios(content: "Content") -> dict[str, str]:
    return {key: scenario.name for key, scenario in content.scenarios.items()}


class Options(Struct, frozen=True):
    scenario: Annotated[str, offered(_scenarios), Meta(title="Scenario", description="How points are scored.")] = (
        "assault"
    )
    teams: Annotated[
        str | list[list[str]],
        Meta(
            title="Teams",
            description="Pick characters in turn, or draw them by lot.",
            extra_json_schema={"enum": ["draft", "random"]},
        ),
    ] = "draft"
    """It can also name both teams, as two lists or as "a,b,c,d/e,f,g,h"."""


class Effect(Section, frozen=True, kw_only=True):
    do: Verb
    """What happens:

    damage, heal       `amount` of damage is dealt or removed
    impose, cleanse    `state` is put on; all States are taken off
    displace           they are shifted by `amount` hexes
    pull, swap         they are put beside the user; they change places with the user
    swap-another       they change places with a second target
    guard              the user takes an ally's damage (a skill at ally-hurt)
    action-points, movement-points, initiative    the user gets `amount` more
    draw, recover      `amount` Tactics come from the deck, or back from the discards
    attack, attack-another    a free attack; one on a different target
    add                `dice` join the user's roll
    replace, cover     `dice` stand in for the user's roll, or for the cover (a skill at before-roll)
    cancel             the symbols in `dice` are taken from the other side's roll
    cancel-die, reroll    one opposing die is cancelled; any dice of `who` are thrown again
    and, for a skill with when = "always":
    anchor, numb       enemies cannot shift the user; damage becomes Poison
    reach              the user's actions go `amount` hexes further
    see-through        characters give no cover from the user's attacks, and do not block them
    unanswered         the target of the user's attack deals no damage back
    """
    who: Literal["self", "target", "allies", "enemies", "beside"] = "self"
    """Whom it happens to. `beside` is everyone next to the user."""
    amount: _Positive = 1
    """How much, or how many times."""
    each: bool = False
    """The amount counts for each success, or for each damage dealt."""
    may: bool = False
    """A displacement can be stopped early."""
    state: StateName | None = None
    """The State to impose."""
    dice: Dice = ""
    """What is added, cancelled or put in place."""
    range: _Range = (0, 20)
    """For `allies` and `enemies`, their least and greatest distance from the user."""
    against: _States = ()
    """It happens only if the target has one of these States."""


class Ability(Section, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    effects: Annotated[tuple[Effect, ...], Meta(max_length=6)] = ()
    """What it does, in order."""
    range: _Range = (0, 20)
    """The least and the greatest distance to the target."""
    against: _States = ()
    """It can be used only on a target with one of these States."""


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
    """The only action of the character that it goes with."""
    may: bool = False
    """The player is asked first."""


_Switches = Annotated[dict[Id, Switch], Meta(max_length=6)]
_Skills = Annotated[dict[Id, Skill], Meta(max_length=6)]


class Action(Ability, frozen=True, kw_only=True):
    cost: _Small
    """In action points."""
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
    source: Source = "stand-in"
    """Where it comes from."""


class Character(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    emblem: Emblem = "star"
    """The picture on its figure."""
    initiative: _Small
    """The higher one decides who goes first in a Turn."""
    speed: _Small
    """The movement points that one move gives."""
    hp: _Positive
    """The damage that sends it to the Infirmary."""
    energy: _Positive = 5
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


class Die(Piece, frozen=True, kw_only=True):
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z", description='a colour such as "#f0574f"')]
    """How it is drawn."""
    faces: Annotated[tuple[Symbols, ...], Meta(min_length=6, max_length=6)]
    """Its faces. S is a success, B a block, ! a special, CS and CB are criticals, and "" is blank."""


class Core(Piece, frozen=True, kw_only=True):
    move_cost: _Positive
    """The action points that one move costs."""
    opening_hand: _Small
    """The Tactics that each player draws at the start."""
    tactics_kept: Annotated[int, Meta(ge=0, le=4)]
    """How many of each character's Tactics go into the deck."""
    cover: Dice
    """Added to the Defense of a target in cover."""
    crowd: Dice
    """Added to Brawn for each further enemy beside a character who leaves."""
    focus: Dice
    """Added to a Focused character's actions."""
    basic_attack: Action
    """The attack that every character has."""


class SpecialAction(Piece, frozen=True, kw_only=True):
    cost: _Positive
    """In action points."""
    range: _Range = (0, 0)
    """The least and the greatest distance to the counter or the ally."""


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


class Board(Piece, frozen=True, kw_only=True):
    blocked: _Places
    """The hexes that stop movement and sight. A hex is [q, r], within 9 steps of [0, 0]: q grows to the right and r
    downward.
    """
    ziggurats: bool = False
    """Whether it has the six ziggurats."""


class Entry(Section, frozen=True, kw_only=True):
    """Where characters come into the arena."""

    zones: Literal["home", "either-home", "any", "not-home", "not-rival-home", "not-scoring"]
    """The zones that can be used."""
    centre: bool = True
    """Whether the centre counts, if `zones` covers it."""
    beside: bool = False
    """The hexes beside those zones can be used too."""
    most: _Positive = 4
    """The most allies in one zone."""


class Scenario(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    board: Id
    """The board that it is played on."""
    obstacles: _Places = ()
    """The hexes, as [q, r], that stop movement but not sight."""
    obstacles_source: Annotated[Source, covers("obstacles")] = "reported"
    """Where the obstacles come from."""
    homes: Annotated[
        tuple[Annotated[tuple[_Zone, ...], Meta(min_length=1, max_length=6)], ...], Meta(max_length=12)
    ] = ()
    """The sets of zones that the Underdog may choose from for its team."""
    rival_home: Literal["opposite", "chosen"] = "opposite"
    """Whether the rival gets the opposite zones, or chooses another set."""
    deploy: Entry
    """Where characters start."""
    bench: Entry
    """Where characters come back from the Bench."""
    site: Literal["none", "zone", "ziggurat"] = "none"
    """What scores: a zone (at first the centre), or a ziggurat's three spaces."""
    site_moves: Literal["never", "after-points", "always"] = "never"
    """When the Underdog picks a new site."""
    scorch: Literal["never", "occupied", "always"] = "never"
    """When a site is used up at the end of a Round."""
    scorch_homes: bool = False
    """The homes are used up from the start."""
    contest: Literal["none", "zones", "ziggurats", "flags", "human-target", "trophies"] = "none"
    """What else is played for."""
    by_turn: bool = False
    """The site, the objectives and the Underdog go by the Turn instead of the Round."""
    runner_draw: _Small = 0
    """With `by_turn`, the Tactics drawn when the Turn's character ends it on the site."""
    recovery_draw: _Small | None = None
    """The Tactics drawn after each Round. Without it: 1, 1 more for scoring, and 1 for each Frag."""
    reshuffle: bool = False
    """An empty deck is made anew from the discards."""
    scoring: dict[Way, _Small]
    """The points for each way of scoring:

    with a site       alone, majority, tie, empty-tie, presence (each character), frag-on-site, frag-from-site
    with by_turn      runner-alone, runner-both (the Turn's characters on the site)
    always            frag, frag-light (up to 2 HP), frag-medium (3 or 4), frag-heavy
    for zones         more-zones, equal-zones, centre
    for ziggurats     ziggurat (each one conquered)
    for flags         flag-held, flag-home, frag-bearer
    for human-target  target-home, target-home-tokens, target-token, frag-target, frag-target-tokens
    for trophies      frag-trophies (each one that the fallen had)
    """
    rounds: _Positive = 5
    """The most Rounds that it lasts."""
    goal: Annotated[int, Meta(ge=1, le=99)] = 8
    """The points that end it."""
    ends: Literal["at-once", "turn", "round"]
    """When reaching the goal ends it: at once, or after the Turn or the Round."""
    bans: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()
    """The names of Tactics that cannot be played."""


class Content(Section, frozen=True, kw_only=True):
    core: Core
    """The core game's numbers."""
    dice: Annotated[dict[Id, Die], Meta(max_length=12)]
    """A kind of die. Rolls name it by its id."""
    characters: Annotated[dict[Id, Character], Meta(max_length=60)]
    """A character. A game needs eight."""
    tactics: Annotated[dict[Id, Tactic], Meta(max_length=300)]
    """A Tactic card."""
    special_actions: SpecialActions
    """The actions of Capture the Flag and Human Target."""
    boards: Annotated[dict[Id, Board], Meta(max_length=20)]
    """A side of the board. The zones and the ziggurats always lie in the same places."""
    scenarios: Annotated[dict[Id, Scenario], Meta(min_length=1, max_length=40)]
    """A scenario. The option `scenario` picks one."""
