"""Lessons on each kind of decision."""

from collections.abc import Iterator, Sequence

from startable.engine.hooks.teaching import Lesson
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.scene import words
from startable.games.aristeia.view import QuestionView, View
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL

_WINDOW = Lesson(
    "window",
    "A moment for Tactics",
    f"Some Tactics are played at a set moment, such as just before a roll, so the table stops to ask. {CLICK_CAPITAL} "
    "a bright card to play it, or Skip. Under Reactions you can choose what to be asked about.",
    ("play", "skip"),
    "hand",
)
_DISPLACE = Lesson(
    "displace",
    "Displacing",
    f"To displace is to shift a character by one hex, with no roll and at no cost. {CLICK_CAPITAL} a lit hex. Push "
    "enemies away from where they would score, and nudge your own towards it.",
    ("place", "skip"),
)
_CANCEL = Lesson(
    "cancel",
    "Cancel a die",
    f"{CLICK_CAPITAL} one of the other side's dice, and all of its symbols are lost. Take stars to save yourself "
    "damage, or shields to deal more.",
    ("die",),
    "desk",
)
FIXED = {
    "draft": Lesson(
        "draft",
        "Draft your team",
        "You take turns to pick characters until each team has four. Initiative decides who acts first, and Speed "
        f"how far one walks. Sheet shows the rest. Any team can win, so {CLICK} Draft under one that you like.",
        ("draft",),
        "draft",
    ),
    "home": Lesson(
        "home",
        "Choose your side",
        f"{CLICK_CAPITAL} a lit zone to make it your home. The scenario says whether you start there, or carry "
        "something back to it. The sides are close to equal, so any will do.",
        ("home",),
    ),
    "deployer": Lesson(
        "deployer",
        "You are the Underdog",
        "The team with less Initiative in all starts as the Underdog, and makes the scenario's choices. You will take "
        "turns to put characters on the board. Going second lets you answer what the rival does.",
        ("first", "second"),
    ),
    "deploy": Lesson(
        "deploy",
        "Bring in your team",
        f"{CLICK_CAPITAL} a lit hex to put your next character there. Choose one with a short walk to where points "
        "are scored. The number on a figure is its health.",
        ("deploy", "place"),
        "places",
    ),
    "site": Lesson(
        "site",
        "Pick what scores next",
        f"As the Underdog, you choose where the next points are won. {CLICK_CAPITAL} a lit place that is nearer to "
        "your team than to the rival's.",
        ("zone", "ziggurat"),
    ),
    "evict": Lesson(
        "evict",
        "Clear the place",
        f"Nobody may start on the place that scores, so you move those who stand there. {CLICK_CAPITAL} a lit hex for "
        "each.",
        ("place",),
    ),
    "plan": Lesson(
        "plan",
        "Plan the Round",
        f"A Round has four Turns, and in each, one character of each team acts. {CLICK_CAPITAL} yours in the order "
        "that they will act, which stays secret, or let the table plan. The last to act can take a place with no "
        "reply.",
        ("plan",),
        "desk",
    ),
    "order": Lesson(
        "order",
        "You have the Initiative",
        "Both teams have shown their next character, and the one with the higher Initiative chooses who acts first. Go "
        "first to strike first. Go second to see where the enemy ends up.",
        ("first", "second"),
    ),
    "blocker": Lesson(
        "blocker",
        "Hold the enemy",
        f"An enemy is trying to walk away from several of your characters. {CLICK_CAPITAL} the one that rolls its "
        "Brawn to hold it: the more shields on its dice, the better.",
        ("target",),
        "desk",
    ),
    "marker": Lesson(
        "marker",
        "Dispute the pass",
        f"The receiver of a pass stands beside several of your characters. {CLICK_CAPITAL} the one that rolls its "
        "Brawn to make the catch fail.",
        ("target",),
        "desk",
    ),
    "window": _WINDOW,
    "roll-window": _WINDOW,
    "aim": Lesson(
        "aim", "Aim the Tactic", f"{CLICK_CAPITAL} one of the ringed characters, or its name.", ("target",), "desk"
    ),
    "swap": Lesson(
        "swap",
        "Swap two characters",
        f"{CLICK_CAPITAL} the one that trades places with the first.",
        ("target",),
        "desk",
    ),
    "skill": Lesson(
        "skill",
        "A skill is on offer",
        "This character may use one of its skills now, at no cost. Its sheet says what the skill does: "
        f"{CLICK} the character in the team list.",
        ("use", "skip"),
    ),
    "focus": Lesson(
        "focus",
        "Use your Focus?",
        "A Focused character can give that State up to add to one roll, in attack or in defense. The odds with and "
        "without it are beside the dice. If you keep it, you are asked again at its next roll.",
        ("use", "skip"),
        "desk",
    ),
    "cancel-die": _CANCEL,
    "critical-block": _CANCEL,
    "reroll": Lesson(
        "reroll",
        "Roll again",
        f"{CLICK_CAPITAL} each die that should be thrown again, and then Done. The new faces stand, even if they are "
        "worse.",
        ("die", "skip"),
        "desk",
    ),
    "switches": Lesson(
        "switches",
        "Switches",
        "Each character can spend symbols from its roll, such as “!”, on tricks of its own. A spent shield "
        f"no longer blocks. If in doubt, {CLICK} Best.",
        ("switch", "skip"),
        "desk",
    ),
    "discard": Lesson(
        "discard",
        "Pay with a card",
        f"This Switch costs a Tactic. {CLICK_CAPITAL} the one that you need least.",
        ("card",),
        "hand",
    ),
    "recover": Lesson(
        "recover",
        "Take a card back",
        f"{CLICK_CAPITAL} the discarded Tactic that returns to your hand.",
        ("card",),
        "desk",
    ),
    "displace": _DISPLACE,
    "may-displace": _DISPLACE,
    "pull": Lesson(
        "pull",
        "Pull",
        f"{CLICK_CAPITAL} the hex beside your character where the target lands. No roll stops it.",
        ("place",),
    ),
    "vault": Lesson(
        "vault",
        "Vault",
        f"{CLICK_CAPITAL} a lit hex: your character leaps over a neighbour and lands there. It is no walk, so no "
        "enemy can hold it back.",
        ("place",),
    ),
    "hex": Lesson(
        "hex",
        "Aim at a hex",
        f"{CLICK_CAPITAL} a lit hex. Only those in range where it would do something are lit.",
        ("place",),
    ),
    "push": Lesson(
        "push",
        "Push or drag",
        f"This shift goes in a straight line, and stops at anything in the way. Where two hexes are equally straight, "
        f"{CLICK} one of them.",
        ("place", "skip"),
    ),
    "teleport": Lesson(
        "teleport",
        "Place a character",
        f"{CLICK_CAPITAL} a lit hex. Nothing in between matters, and no enemy can hold the character back.",
        ("place", "skip"),
    ),
    "forced-discard": Lesson(
        "forced-discard",
        "Give up a card",
        f"An effect makes you discard a Tactic. {CLICK_CAPITAL} the one that you need least.",
        ("card",),
        "hand",
    ),
    "trophy": Lesson(
        "trophy",
        "Give away a Trophy",
        "No enemy caused this fall, so you choose which one gets the Trophy. Pick one that you can soon knock out.",
        ("target",),
        "desk",
    ),
    "counter": Lesson(
        "counter",
        "Place the counter",
        f"Both teams want the counter, and the Underdog says where it lies. {CLICK_CAPITAL} a lit hex that is near "
        "your team.",
        ("place",),
    ),
    "cash": Lesson(
        "cash",
        "Cash a token",
        f"Your Human Target has acted, so one of your team's tokens is scored. {CLICK_CAPITAL} the character that "
        "gives it up.",
        ("target",),
        "desk",
    ),
}


def lessons(box: Box, view: View, question: QuestionView, legal: Sequence[str]) -> Iterator[Lesson]:
    verbs = tuple(dict.fromkeys(map(moves.verb_of, legal)))
    if question.kind == "keep":
        yield Lesson(
            "keep",
            "Build your deck",
            f"Tactics are cards that you play once for a boost. Each character adds {box.tactics_kept} of its own to "
            f"your deck, and you start with {box.opening_hand} in hand. In a first game, {CLICK} “Choose for me”.",
            ("keep",),
        )
    elif question.kind == "enter":
        yield _entering(view)
    elif question.kind == "free-attack":
        text = f"This attack costs no action points. {CLICK_CAPITAL} an enemy that shows its odds."
        yield Lesson("free-attack", "A free attack", text, verbs)
    elif question.kind == "act":
        yield from _activation(box, view, verbs)
    else:
        yield FIXED[question.kind]


def _entering(view: View) -> Lesson:
    if not view.arena.round:
        return FIXED["deploy"]
    return Lesson(
        "bench",
        "Back from the Bench",
        "A character that was knocked out returns with full health, but with fewer action points for two "
        f"activations. {CLICK_CAPITAL} a lit hex near the action.",
        ("place",),
        "places",
    )


def _activation(box: Box, view: View, verbs: Sequence[str]) -> Iterator[Lesson]:
    arena, seat = view.arena, view.seat or 0
    character = box.characters[box.character_ids.index(arena.active or "")]
    yield Lesson(
        "walk",
        "Walk",
        f"{character.name} has action points (AP) to spend in any order. {CLICK_CAPITAL} a lit hex to walk there: "
        f"bright ones take one Move, which costs {box.move_cost} AP, and faint ones take more.",
        (moves.MOVE, "walk"),
        f"figure-{character.index}",
    )
    text = f"When your character has done enough, {CLICK} “End activation”. Points that it has not spent are lost."
    yield Lesson("end-activation", "Then end", text, (moves.END,))
    if _is_engaged(view, seat):
        yield Lesson(
            "break-away",
            "Breaking away",
            "To walk from an enemy's side, you roll Agility against its Brawn and need a star that is not blocked. If "
            "you fail, that Move is lost. Each lit hex tells your chance.",
        )
    if attacks := tuple(action.id for action in character.actions if action.is_attack and action.id in verbs):
        yield Lesson(
            "attack",
            "An enemy is in reach",
            f"{CLICK_CAPITAL} an enemy with a dashed ring to see your attacks and their odds. An attack needs range "
            "and sight: the dark walls and characters block sight, and striped barriers only block walking.",
            attacks,
        )
    if others := tuple(action.id for action in character.actions if not action.is_attack and action.id in verbs):
        yield Lesson(
            "actions",
            "Other actions",
            f"Some characters heal, push, hinder or vault instead of attacking. {CLICK_CAPITAL} an action to see its "
            "reach, and then a target or a lit hex.",
            others,
            "desk",
        )
    if "play" in verbs:
        yield Lesson(
            "tactics",
            "Play Tactics",
            "A card with a bright edge can be played now, and costs no AP. You draw more after each Round, "
            "so do not hoard them.",
            ("play",),
            "hand",
        )
    yield from _special_actions(box, verbs)


def _is_engaged(view: View, seat: int) -> bool:
    own, rival = view.arena.teams[seat], view.arena.teams[1 - seat]
    place = next(fighter.place for fighter in own.fighters if fighter.id == view.arena.active)
    beside = {dome.NAMES[cell] for cell in dome.NEIGHBOURS[dome.NAMES.index(place)]}
    return any(enemy.place in beside for enemy in rival.fighters)


def _special_actions(box: Box, verbs: Sequence[str]) -> Iterator[Lesson]:
    if moves.CAPTURE in verbs:
        text = f"You are in the flag's zone. Capture it for {box.capture.cost} AP, and head for home."
        yield Lesson("capture", "Take the flag", text, (moves.CAPTURE,))
    if moves.PICK_UP in verbs:
        text = f"The counter is in reach. Pick it up for {box.pick_up.cost} AP, and head for home."
        yield Lesson("pick-up", "Take the counter", text, (moves.PICK_UP,))
    if not {"take", "deliver", "pass"}.isdisjoint(verbs):
        yield Lesson(
            "hand-over",
            "Move the counter along",
            f"{CLICK_CAPITAL} an ally to hand over or take the counter. A Pass reaches "
            f"{words.span(box.throw.nearest, box.throw.farthest)} hexes and needs a star on an Agility roll. A "
            "receiver beside an enemy must then win a Dispute too. A good pass earns a token, which scores later.",
            ("take", "deliver", "pass"),
        )
