"""The boards and the scenarios."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from startable.engine.content import Id, Name, Piece, Section, Source, Wording, covers
from startable.engine.forms import advanced, choice_labels, item_labels, label, refers_to, starts_as
from startable.games.aristeia.schema.vocabulary import Positive, Small
from startable.kit.hexes import HexGrid, hexagon
from startable.kit.notation import WORDS, hex_name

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
_WAY_LABELS = choice_labels(
    {
        "alone": "Alone on the site",
        "majority": "A majority on the site",
        "tie": "A tie on the site",
        "empty-tie": "Nobody on the site",
        "presence": "Each character on the site",
        "more-zones": "Holding more zones",
        "equal-zones": "Holding as many zones",
        "centre": "Holding the centre",
        "ziggurat": "Each ziggurat conquered",
        "runner-alone": "Only your character of the Turn on the site",
        "runner-both": "Both characters of the Turn on the site",
        "frag": "Each Frag",
        "frag-light": "A Frag of up to 2 HP",
        "frag-medium": "A Frag of 3 or 4 HP",
        "frag-heavy": "A Frag of 5 HP or more",
        "frag-on-site": "A Frag on the site",
        "frag-from-site": "A Frag from the site",
        "frag-trophies": "Each Trophy of the fallen",
        "flag-held": "Holding the flag",
        "flag-home": "Bringing the flag home",
        "frag-bearer": "A Frag of the flag's bearer",
        "target-home": "The Target at home",
        "target-home-tokens": "Each token when the Target is home",
        "target-token": "A token after the Target's Turn",
        "frag-target": "A Frag of the Target",
        "frag-target-tokens": "Each token of the fallen Target",
    }
)
_Zone = Annotated[int, Meta(ge=1, le=6)]
_RADIUS = 9
_Axis = Annotated[int, Meta(ge=-_RADIUS, le=_RADIUS)]
_Place = Annotated[tuple[_Axis, _Axis], item_labels("q", "r"), hex_name(cache(lambda: HexGrid(hexagon(_RADIUS))))]
_Places = Annotated[tuple[_Place, ...], Meta(max_length=120), WORDS]


class Board(Piece, frozen=True, kw_only=True):
    blocked: Annotated[_Places, label("Blocked hexes")]
    """The hexes that stop movement and sight.

    A hex is its name on the board, such as "f11", or [q, r], within 9 steps of [0, 0]: q grows to the right and r
    downward.
    """
    ziggurats: bool = False
    """Whether it has the six ziggurats."""


class Entry(Section, frozen=True, kw_only=True):
    """Where characters come into the arena."""

    zones: Literal["home", "either-home", "any", "not-home", "not-rival-home", "not-scoring"]
    """The zones that can be used:

    home             The team's own.
    either-home      Those of both teams.
    any              All of them.
    not-home         All but the team's own.
    not-rival-home   All but the rival's.
    not-scoring      All but the one that scores.
    """
    centre: Annotated[bool, label("The centre too")] = True
    """Whether the centre counts, if `zones` covers it."""
    beside: Annotated[bool, label("Hexes beside them too")] = False
    """The hexes beside those zones can be used too."""
    most: Annotated[Positive, label("Most in one zone")] = 4
    """The most allies in one zone."""


class Scenario(Piece, frozen=True, kw_only=True):
    name: Name
    """What players see it called."""
    board: Annotated[Id, refers_to("boards"), starts_as("a")]
    """The board that it is played on."""
    obstacles: _Places = ()
    """The hexes that stop movement but not sight, by their names on the board, such as "f11"."""
    obstacles_source: Annotated[Source, covers("obstacles")] = "reported"
    """Where the obstacles come from."""
    homes: Annotated[
        tuple[Annotated[tuple[_Zone, ...], Meta(min_length=1, max_length=6)], ...],
        Meta(max_length=12),
        item_labels("Set {}"),
    ] = ()
    """The sets of zones that the Underdog may choose from for its team."""
    rival_home: Annotated[Literal["opposite", "chosen"], label("Rival's home")] = "opposite"
    """Whether the rival gets the opposite zones, or chooses another set."""
    deploy: Annotated[Entry, label("Deployment")]
    """Where characters start."""
    bench: Annotated[Entry, label("Return from the Bench")]
    """Where characters come back from the Bench."""
    site: Annotated[Literal["none", "zone", "ziggurat"], label("Scoring site")] = "none"
    """What scores: a zone (at first the centre), or a ziggurat's three spaces."""
    site_moves: Literal["never", "after-points", "always"] = "never"
    """When the Underdog picks a new site."""
    scorch: Annotated[Literal["never", "occupied", "always"], advanced()] = "never"
    """When a site is used up at the end of a Round."""
    scorch_homes: Annotated[bool, advanced()] = False
    """The homes are used up from the start."""
    contest: Literal["none", "zones", "ziggurats", "flags", "human-target", "trophies"] = "none"
    """What else is played for:

    none           Nothing.
    zones          Zones are conquered, and stay so.
    ziggurats      Ziggurats are conquered, anew in each Round.
    flags          Each team carries the rival's flag home.
    human-target   Both teams carry and pass one counter.
    trophies       Each knock-out earns a Hunter's Trophy.
    """
    by_turn: Annotated[bool, advanced()] = False
    """The site, the objectives and the Underdog go by the Turn instead of the Round."""
    runner_draw: Annotated[Small, advanced()] = 0
    """With `by_turn`, the Tactics drawn when the Turn's character ends it on the site."""
    recovery_draw: Annotated[Small | None, advanced()] = None
    """The Tactics drawn after each Round. Without it: 1, 1 more for scoring, and 1 for each Frag."""
    reshuffle: Annotated[bool, advanced()] = False
    """An empty deck is made anew from the discards."""
    scoring: Annotated[dict[Way, Annotated[Small, label("way to score")]], _WAY_LABELS]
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
    rounds: Positive = 5
    """The most Rounds that it lasts."""
    goal: Annotated[int, Meta(ge=1, le=99), label("Points to win")] = 8
    """The points that end it."""
    ends: Annotated[
        Literal["at-once", "turn", "round"], choice_labels({"turn": "After the Turn", "round": "After the Round"})
    ]
    """When reaching the goal ends it: at once, or after the Turn or the Round."""
    bans: Annotated[
        tuple[Name, ...], Meta(max_length=40), label("Banned Tactics"), refers_to("tactics", by="name"), advanced()
    ] = ()
    """The names of Tactics that cannot be played."""
    text: Annotated[Wording, advanced()] = ""
    """What it is about, in place of our words."""
