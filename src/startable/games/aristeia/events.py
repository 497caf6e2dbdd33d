"""What the rules report, for the log and the lab. Characters, abilities, cells and sites go by their indexes."""

from typing import Literal

from msgspec import Struct

from startable.engine.events import TypedEvent

ModifierKind = Literal[
    "automatic", "replace", "cover", "crowd", "focus", "add", "remove", "spend", "cancel", "strike", "stun"
]
Removal = Literal["expired", "spent", "replaced", "removed"]


class Modifier(Struct, frozen=True, array_like=True, gc=False):
    """One reason why a side of a roll has more, less or other than its usual dice."""

    kind: ModifierKind
    """`cancel` is a loss of symbols to the rival's ability, and `strike` the loss of a die."""
    ability: int
    """NO_ONE if it comes from the core rules."""
    dice: tuple[int, ...] = ()
    """By kind."""
    symbols: int = 0


class SideReport(Struct, frozen=True, array_like=True, gc=False):
    seat: int
    character: int
    cell: int
    unthrown: tuple[int, ...]
    """The kinds of its dice, until the throw."""
    dice: tuple[int, ...]
    cancelled: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    symbols: int
    """What it all comes to."""
    successes: int
    """Those that count, after the other side's blocks."""


class RollReport(Struct, frozen=True, array_like=True, gc=False):
    kind: str
    action: int
    target: int
    """NO_ONE when leaving, and for an action without one."""
    goal_cell: int
    sides: tuple[SideReport, ...]
    """The one that began it comes first."""
    answered: bool
    unanswered_by: int
    """The skill that keeps the defender from hitting back. Without one, it cannot see the attacker."""


class OfCharacter(TypedEvent, frozen=True):
    character: int


class Placed(OfCharacter, frozen=True):
    cell: int
    """Where the character is afterwards, which may be off the board."""


class Caused(Placed, frozen=True):
    ability: int


class Drafted(OfCharacter, frozen=True):
    """The seat drafted the character."""


class BecameUnderdog(TypedEvent, frozen=True):
    """The seat is the Underdog from now on."""


class HomeTaken(TypedEvent, frozen=True):
    zones: tuple[int, ...]


class RoundBegan(TypedEvent, frozen=True):
    round: int


class TurnRevealed(TypedEvent, frozen=True):
    turn: int
    characters: tuple[int, int]
    initiatives: tuple[int, int]


class Drew(TypedEvent, frozen=True):
    cards: int


class Reshuffled(TypedEvent, frozen=True):
    """The seat's discards became its deck."""


class Played(Placed, frozen=True):
    tactic: int


class Discarded(TypedEvent, frozen=True):
    tactic: int


class ForcedToDiscard(TypedEvent, frozen=True):
    tactic: int
    ability: int
    by_lot: bool


class TacticCancelled(TypedEvent, frozen=True):
    """The seat cancelled its rival's Tactic."""

    tactic: int
    ability: int


class Recovered(TypedEvent, frozen=True):
    tactic: int


class Activated(Placed, frozen=True):
    """The character's activation began. In the Infirmary, that is all of it."""


class Readied(Placed, frozen=True):
    action_points: int


class MoveBought(OfCharacter, frozen=True):
    movement_points: int


class Gained(Caused, frozen=True):
    what: str
    """The effect: action-points, movement-points or initiative."""
    amount: int


class Entered(Placed, frozen=True):
    """The character came into the arena."""


class Walked(Placed, frozen=True):
    path: tuple[int, ...]
    """With both of its ends."""


class Displaced(Caused, frozen=True):
    """The ability is NO_ONE if the character is moved off a site that is about to score."""

    origin: int


class Pushed(Displaced, frozen=True):
    towards: bool


class Teleported(Displaced, frozen=True):
    """The character was placed, without crossing what lies between."""


class Swapped(Caused, frozen=True):
    other: int
    other_cell: int


class Vaulted(Placed, frozen=True):
    origin: int


class Anchored(Caused, frozen=True):
    """The character's ability kept an enemy from shifting it."""


class TriedToLeave(Placed, frozen=True):
    blocker: int
    blocker_cell: int


class Held(Placed, frozen=True):
    movement_points_lost: int


class Acted(Placed, frozen=True):
    action: int
    target: int
    """NO_ONE for an action that takes no target."""
    target_cell: int
    cost: int


class AimedAtHex(Caused, frozen=True):
    goal: int


class Thrown(TypedEvent, frozen=True):
    """The seat's side threw its dice."""

    roll: RollReport


class DiceAdded(OfCharacter, frozen=True):
    ability: int
    dice: tuple[int, ...]


class Resolved(TypedEvent, frozen=True):
    roll: RollReport


class FocusUsed(OfCharacter, frozen=True):
    """The character gave up Focused, to add to its roll."""


class SuccessLost(OfCharacter, frozen=True):
    """The character's roll lost a success, because it is Stunned."""


class SwitchUsed(OfCharacter, frozen=True):
    switch: int


class DieCancelled(OfCharacter, frozen=True):
    die: int
    ability: int
    """NO_ONE for a critical block."""


class Rerolled(OfCharacter, frozen=True):
    ability: int
    before: tuple[int, ...]
    after: tuple[int, ...]


class Struck(Caused, frozen=True):
    """An ability is about to damage the character, outside combat."""

    amount: int


class StateHurt(Placed, frozen=True):
    """A State is about to damage the character."""

    state: int
    amount: int


class Damaged(Placed, frozen=True):
    amount: int
    health: int


class Numbed(Caused, frozen=True):
    """The character's ability turned damage into Poisoned tokens."""

    amount: int


class Healed(Caused, frozen=True):
    amount: int
    health: int


class Guarded(Caused, frozen=True):
    ally: int
    amount: int


class StateImposed(Caused, frozen=True):
    state: int


class StatesEnded(OfCharacter, frozen=True):
    states: int


class Cleansed(Caused, frozen=True):
    """The character lost all of its States."""


class CountersChanged(Caused, frozen=True):
    counter: int
    change: int
    total: int


class CountersSpent(Caused, frozen=True):
    counter: int
    total: int


class CountersReset(OfCharacter, frozen=True):
    """In the Infirmary, the character's counters went back to those that it starts with."""


class TokenPlaced(TypedEvent, frozen=True):
    token: int
    cell: int
    ability: int


class TokenRemoved(TypedEvent, frozen=True):
    """The seat is the one that had placed it."""

    token: int
    cell: int
    ability: int
    """NO_ONE if it expired or was spent."""
    reason: Removal


class TokenSetOff(Placed, frozen=True):
    token: int


class KnockedOut(Placed, frozen=True):
    """The character went from that cell to the Infirmary."""


class Benched(OfCharacter, frozen=True):
    """The character went from the Infirmary to the Bench, with less Energy."""


class Scored(TypedEvent, frozen=True):
    way: str
    points: int
    total: int
    sites: tuple[int, ...]
    """Those that brought the points, if any did."""
    characters: tuple[tuple[int, ...], tuple[int, ...]]
    """By seat, those that were counted: on the site, or the one that fell, or the one with the flag or the counter."""
    cell: int
    """Where that one character is, or NO_CELL."""
    scenario: str


class SiteChosen(TypedEvent, frozen=True):
    site: int


class Scorched(TypedEvent, frozen=True):
    site: int


class Conquered(TypedEvent, frozen=True):
    site: int
    """After a tie it belongs to no team, and the seat is NOBODY."""


class TrophyGained(Placed, frozen=True):
    """The character gained a Hunter's Trophy."""


class FlagCaptured(Placed, frozen=True):
    """The character now carries the rival's flag."""


class FlagDropped(TypedEvent, frozen=True):
    """The seat's flag went to the central zone, because its bearer fell."""


class CounterPlaced(TypedEvent, frozen=True):
    cell: int


class CounterHandled(OfCharacter, frozen=True):
    """The character paid to pick up, take or deliver the counter."""

    verb: str
    cost: int


class CounterTaken(Placed, frozen=True):
    """The character is now the Human Target."""


class Passed(Placed, frozen=True):
    receiver: int
    receiver_cell: int


class Disputed(Placed, frozen=True):
    receiver: int
    receiver_cell: int


class PassFailed(Placed, frozen=True):
    """A pass did not reach the character."""
