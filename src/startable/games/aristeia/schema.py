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

Dice = Annotated[str, Meta(max_length=80)]
"""Dice by id and fixed symbols, with spaces between: "red orange S"."""
Symbols = Annotated[str, Meta(pattern=r"\A(CS|CB|S|B|!){0,6}\Z")]
_Small = Annotated[int, Meta(ge=0, le=20)]
_Positive = Annotated[int, Meta(ge=1, le=20)]
_Range = tuple[_Small, _Small]
_Zone = Annotated[int, Meta(ge=1, le=6)]
_Places = Annotated[tuple[tuple[int, int], ...], Meta(max_length=120)]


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
    who: Literal["self", "target", "allies", "enemies", "beside"] = "self"
    amount: _Positive = 1
    each: bool = False
    """The amount counts for each success, or for each damage dealt."""
    may: bool = False
    state: StateName | None = None
    dice: Dice = ""
    range: _Range = (0, 20)
    against: tuple[StateName, ...] = ()
    """It happens only if the target has one of these States."""


class Ability(Section, frozen=True, kw_only=True):
    name: Name
    effects: Annotated[tuple[Effect, ...], Meta(max_length=6)] = ()
    range: _Range = (0, 20)
    against: tuple[StateName, ...] = ()


class Switch(Ability, frozen=True, kw_only=True):
    cost: Symbols = ""
    discard: bool = False
    repeat: bool = False
    needs: tuple[Need, ...] = ()


class Skill(Ability, frozen=True, kw_only=True):
    when: SkillTrigger
    needs: tuple[Need, ...] = ()
    action: Id | None = None
    may: bool = False


_Switches = Annotated[dict[Id, Switch], Meta(max_length=6)]
_Skills = Annotated[dict[Id, Skill], Meta(max_length=6)]


class Action(Ability, frozen=True, kw_only=True):
    cost: _Small
    attack: bool = False
    target: Aim = "enemy"
    sight: bool = True
    roll: Dice = ""
    once: bool = False
    switches: _Switches = field(default_factory=dict)


class Tactic(Ability, frozen=True, kw_only=True):
    when: TacticTrigger
    character: Id | None = None
    """Without one, it is a standard Tactic."""
    count: Annotated[int, Meta(ge=0, le=10)] = 1
    own: bool = False
    """It can be played only for its own character."""
    needs: tuple[Need, ...] = ()
    target: Aim = "none"
    sight: bool = True
    lasts: Literal["round", "action", "attack"] = "round"
    skills: _Skills = field(default_factory=dict)
    switches: _Switches = field(default_factory=dict)
    source: Source = "stand-in"


class Character(Piece, frozen=True, kw_only=True):
    name: Name
    emblem: Emblem = "star"
    initiative: _Small
    speed: _Small
    hp: _Positive
    energy: _Positive = 5
    defense: Dice
    brawn: Dice
    agility: Dice
    actions: Annotated[dict[Id, Action], Meta(max_length=6)] = field(default_factory=dict)
    switches: _Switches = field(default_factory=dict)
    skills: _Skills = field(default_factory=dict)


class Die(Piece, frozen=True, kw_only=True):
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z")]
    faces: Annotated[tuple[Symbols, ...], Meta(min_length=6, max_length=6)]


class Core(Piece, frozen=True, kw_only=True):
    move_cost: _Positive
    opening_hand: _Small
    tactics_kept: Annotated[int, Meta(ge=0, le=4)]
    cover: Dice
    crowd: Dice
    focus: Dice
    basic_attack: Action


class SpecialAction(Piece, frozen=True, kw_only=True):
    cost: _Positive
    range: _Range = (0, 0)


class SpecialActions(Section, frozen=True, kw_only=True):
    capture: SpecialAction
    pick_up: SpecialAction
    take: SpecialAction
    deliver: SpecialAction
    throw: SpecialAction = field(name="pass")


class Board(Piece, frozen=True, kw_only=True):
    blocked: _Places
    ziggurats: bool = False


class Entry(Section, frozen=True, kw_only=True):
    """Where characters come into the arena."""

    zones: Literal["home", "either-home", "any", "not-home", "not-rival-home", "not-scoring"]
    centre: bool = True
    """Whether the centre counts, if `zones` covers it."""
    beside: bool = False
    most: _Positive = 4


class Scenario(Piece, frozen=True, kw_only=True):
    name: Name
    board: Id
    obstacles: _Places = ()
    obstacles_source: Annotated[Source, covers("obstacles")] = "reported"
    homes: Annotated[tuple[Annotated[tuple[_Zone, ...], Meta(min_length=1)], ...], Meta(max_length=12)] = ()
    rival_home: Literal["opposite", "chosen"] = "opposite"
    deploy: Entry
    bench: Entry
    site: Literal["none", "zone", "ziggurat"] = "none"
    site_moves: Literal["never", "after-points", "always"] = "never"
    scorch: Literal["never", "occupied", "always"] = "never"
    scorch_homes: bool = False
    contest: Literal["none", "zones", "ziggurats", "flags", "human-target", "trophies"] = "none"
    by_turn: bool = False
    """The site, the objectives and the Underdog go by the Turn instead of the Round."""
    runner_draw: _Small = 0
    recovery_draw: _Small | None = None
    reshuffle: bool = False
    scoring: dict[Way, _Small]
    rounds: _Positive = 5
    goal: Annotated[int, Meta(ge=1, le=99)] = 8
    ends: Literal["at-once", "turn", "round"]
    bans: Annotated[tuple[Name, ...], Meta(max_length=40)] = ()


class Content(Section, frozen=True, kw_only=True):
    core: Core
    dice: Annotated[dict[Id, Die], Meta(max_length=12)]
    characters: Annotated[dict[Id, Character], Meta(max_length=60)]
    tactics: Annotated[dict[Id, Tactic], Meta(max_length=300)]
    special_actions: SpecialActions
    boards: Annotated[dict[Id, Board], Meta(max_length=20)]
    scenarios: Annotated[dict[Id, Scenario], Meta(min_length=1, max_length=40)]
