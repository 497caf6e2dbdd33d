"""The guided first game of Mass Effect, and its lessons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from startable.engine.hooks.teaching import FirstGame, Lesson
from startable.games.masseffect.rules import campaign, dice, enemies, harm, missions, pieces, terrain, unlocks
from startable.games.masseffect.rules.box import END_TURN, Box
from startable.games.masseffect.rules.table import BIOTIC_PENALTY, SHOT
from startable.games.masseffect.scene import words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.title import MassEffectRules
from startable.games.masseffect.view import View
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, listed

# With a bot for each of the others, there is one sheet to learn.
FIRST_GAME = FirstGame(players=4, options={"mission": "1a", "difficulty": "easy"}, bot="normal", minutes=20)

_HOW = {
    missions.HACK: "use the Mission action on or beside a terminal, drawn as a screen",
    missions.SEARCH: "use the Mission action on or beside a ? token",
    missions.FREE: "use the Mission action on or beside a green figure",
    missions.DISABLE: "switch turrets off from a box on a sheet",
    missions.LOOT: "step on crates",
    missions.ESCORT: "free a green figure with the Mission action, then walk to an exit",
    missions.HUNT: "defeat the elite enemies",
    missions.KILL: "defeat minions",
    missions.CLEAR: "leave no enemy in the area",
    missions.REACH: "stand on the exit hexes",
    missions.ENTER: "get into the area",
    missions.HOLD: "end rounds with more squadmates than enemies on the zone",
    missions.ROUND: "last until the round named",
    missions.CARRY: "pick up a diamond token with the Mission action",
    missions.DELIVER: "pick up a diamond token with the Mission action, then carry it to its drop-off",
}
_GROUND = {
    terrain.INFERNO: (
        "Fire",
        f"A flame deals {harm.INFERNO_DAMAGE} damage when you enter its hex, and again if you start a round there. "
        "It burns minions too.",
    ),
    terrain.COOLANT: (
        "Coolant leaks",
        f"A snowflake deals {harm.COOLANT_DAMAGE} damage if you end your turn on it. Walking across is safe.",
    ),
    terrain.FAST_TRAVEL: ("Fast travel", "The two hexes with yellow arrows are one step apart, for the squad only."),
}


def lessons(rules: MassEffectRules, view: View, legal: Sequence[str]) -> Iterator[Lesson]:
    box = rules.box
    if box.is_campaign:
        yield _CAMPAIGN
    if view.phase == "over":
        yield _ending(box, view)
    elif view.mission is None or view.phase in ("mission", "squad"):
        yield from _between_missions(view, legal)
    else:
        ctx = SceneContext(box, view, view.mission, legal, ())
        yield from _goals(ctx)
        if ctx.page.round > 1 or not all(mate.due for mate in ctx.page.squad if ctx.page.round):
            yield from _events(ctx)
        if view.phase == "act":
            yield from _acting(ctx)
        elif legal and view.phase in ("aim", "walk"):
            yield replace(_DECISIONS[view.phase], look_at=f"hex-{ctx.mate.cell}")
        elif legal:
            yield _DECISIONS[view.phase]


_CAMPAIGN = Lesson(
    "campaign",
    "Three missions, one squad",
    "You all play together through three main missions, and win by winning the last. Failing both earlier ones ends "
    "the campaign. Each objective that you meet adds to your score, War Readiness.",
)


def _between_missions(view: View, legal: Sequence[str]) -> Iterator[Lesson]:
    if view.history:
        yield Lesson(
            "rewards",
            "What carries over",
            "Unlocked abilities stay, and everyone heals. A Paragon victory adds a blue die, and a Renegade one a "
            "token each. A squadmate's loyalty mission is an optional extra, for their best ability.",
        )
    if legal:
        yield _DECISIONS[view.phase]


def _goals(ctx: SceneContext) -> Iterator[Lesson]:
    mission, leader = ctx.mission, ctx.box.sheets[0].name
    wins = "Meet the Renegade objective, or the harder Paragon one," if mission.paragon else "Meet the objective"
    yield Lesson(
        "goal",
        "You win or lose together",
        f"{wins} and the squad wins the mission. It fails if {leader} is downed or time runs out. "
        "More enemies keep coming, so keep moving rather than fight everything.",
        look_at="goals",
    )
    if any(mate.cell for mate in ctx.page.squad):  # until then the story hides the map
        yield from _tasks(ctx)


def _tasks(ctx: SceneContext) -> Iterator[Lesson]:
    mission = ctx.mission
    easiest = mission.renegade or mission.victories[0]
    first = mission.preliminary or easiest
    marked = [cell for task in first.steps[0] if task.goal in missions.MARKS for cell in task.cells]
    ways = listed(dict.fromkeys(_HOW[task.goal] for task in first.steps[0][:2]))
    worked = any(task.goal in (missions.HACK, missions.SEARCH) for task in first.steps[0]) and mission.data.effort > 1
    effort = f" Each takes {mission.data.effort} such actions, from anyone." * worked
    yield Lesson(
        f"task-{mission.id}",
        "What to do here",
        f"To make progress, {ways}.{effort} Gold pins mark where the nearest victory needs you.",
        look_at=f"hex-{mission.land.names[marked[0]]}" if marked else "goals",
    )
    if mission.in_order:
        yield Lesson(
            "steps",
            "One step at a time",
            "Numbered tasks are done in order, and a finished step stays finished. A token with a padlock waits for "
            "its step.",
            look_at="goals",
        )


def _events(ctx: SceneContext) -> Iterator[Lesson]:
    """Lessons on what the rules do by themselves. None is shown before the first turn is over."""
    page, box = ctx.page, ctx.box
    seen = [enemy for enemy in page.enemies if not enemy.shrouded]
    if page.last_hazard and any(deed[0] != SHOT for deed in page.deeds):
        yield Lesson(
            "enemy-turn",
            "The enemy's turn",
            "Each enemy that the hazard card names attacks the weakest squadmate in reach, or else comes closer. "
            "If none of that type is awake, a new one arrives.",
            look_at="threats",
        )
    if any(mate.health and mate.shields < mate.full_shields for mate in page.squad):
        yield Lesson(
            "hurt",
            "Shields, then health",
            "Damage takes the blue shields first, and they come back every round. "
            "The red health does not: at none, a squadmate is downed.",
            look_at="squad-0",
        )
    if page.round > 1:
        yield Lesson(
            "round",
            "A new round",
            "Shields are full again, but wounded enemies have healed too. Whoever went last is now On Point, and "
            "starts with the whole pool of dice.",
            look_at="squad-0",
        )
    if page.circles or page.escalations > 1:
        yield Lesson(
            "time",
            "Time is running",
            f"Every {enemies.ESCALATIONS_TO_RESHUFFLE} Escalation cards, or an empty deck, mark a time circle. With "
            f"{enemies.LAST_CIRCLE} marked, the mission fails at the end of that round.",
            look_at="clock",
        )
    if any(box.kind_named[enemy.kind].elite for enemy in seen):
        yield Lesson(
            "elite",
            "An elite",
            "An elite has several shields, and one hit breaks at most one. A broken shield stays broken. "
            "Unless an objective asks for it, it is often best avoided.",
        )
    if any(enemy.stunned or enemy.biotic for enemy in seen):
        yield Lesson(
            "stun",
            "Stunned and biotic",
            "A stunned enemy does nothing for the rest of the round, so you can walk away from it. "
            f"A biotic token takes {BIOTIC_PENALTY} off its attack for as long.",
        )
    if any(not mate.health for mate in page.squad):
        yield Lesson(
            "down",
            "A squadmate is down",
            f"They miss their turns, and hold {dice.DICE_A_TURN} dice out of the pool. "
            "A neighbour can revive them with an enhanced die, to half their health.",
            look_at="squad-0",
        )
    if any(seen.status == "forfeited" for seen in page.objectives):
        yield Lesson(
            "forfeit",
            "An objective is gone",
            "A struck-out one can no longer be met. The mission goes on while a victory is open.",
            look_at="goals",
        )
    if ctx.legal:
        yield from _surroundings(ctx)


def _surroundings(ctx: SceneContext) -> Iterator[Lesson]:
    land, page = ctx.land, ctx.page
    yield Lesson(
        "map",
        "What stops a shot",
        "Walls, with their red light, stop everything. You can walk through a green door or over a purple obstacle, "
        "but you shoot through no door, and over an obstacle only from beside it.",
    )
    if any(enemy.shrouded for enemy in page.enemies):
        yield Lesson("shroud", "Dark rooms", "The grey enemies in a dark room sleep until someone stands at its door.")
    marks = {mark for mark, letter in zip(land.marks, land.letters, strict=True) if letter in page.visible_areas}
    for mark, (title, text) in _GROUND.items():
        if mark in marks:
            yield Lesson(f"ground-{title}", title, text)
    if marks.intersection(terrain.TURRETS):
        yield Lesson(
            "turret", "Turrets", "Some hazard cards fire each turret along its dotted line. Do not stop on it."
        )
    if any(land.low):
        yield Lesson("ledge", "Ledges", "You can drop over a dashed orange line to darker ground, but not climb back.")
    if page.locked_doors:
        opener = "The Mission action, or an ability," if ctx.mission.opens_doors else "Only an ability or the story"
        yield Lesson("locked", "Locked doors", f"An orange door stops both sides. {opener} opens it.")


def _acting(ctx: SceneContext) -> Iterator[Lesson]:
    """Lessons on placing dice. Each kind of box is explained when it can first be used."""
    if not ctx.legal:
        return
    verbs: dict[str, list[str]] = {}
    for ability, uses in ctx.uses.items():
        verbs.setdefault(_kind_of(ability), []).append(next(iter(uses.values())).split()[0])
    yield Lesson(
        "dice",
        f"Place {dice.DICE_A_TURN} dice",
        f"Spend {dice.DICE_A_TURN} of these dice, and the next squadmate rolls the rest. Arrows move you, and a ! "
        f"attacks or works. Just {CLICK} what you want to do: the table picks the cheapest die that fits.",
        teaches=("discard",),
        look_at="dice",
    )
    if any(name.startswith("blue") for name in ctx.page.pool):
        yield Lesson(
            "blue",
            "A Paragon die",
            "A blue die is an extra action on top of your three. Once placed, it is gone until the next round.",
            look_at="dice",
        )
    if any(action.startswith("change ") for action in ctx.legal):
        yield Lesson(
            "token",
            "A Renegade token",
            "Before you place a die, you may spend a token to turn one die to any face. Each is good once a mission.",
            teaches=("change",),
            look_at="sheet",
        )
    for kind, (title, text) in _BOXES.items():
        if kind in verbs:
            key = f"core-{ctx.sheet.core}" if kind == "core" else kind
            yield Lesson(key, title, text.format(words.core(ctx.sheet)), tuple(verbs[kind]), _subject(ctx, kind))
    if END_TURN in ctx.legal:
        yield Lesson(
            "hazard",
            "Then the enemy acts",
            "End turn reveals your hazard card, which says which enemies act.",
            teaches=("end",),
        )
    if ctx.danger:
        yield Lesson(
            "threats",
            "See it coming",
            "An enemy can attack a red hex without moving, so end your turn off them. The arrows, and the list of "
            "threats, show what each would do if your hazard card called it.",
            look_at="threats",
        )


def _subject(ctx: SceneContext, kind: str) -> str:
    """A hex that the lesson is about, or else a panel. A phone scrolls to it."""
    if kind == "core":
        return "dice"  # the track is there, and on a phone the sheet would hide the dice
    if kind in ("loot", "box", "carry"):
        return "sheet"
    offers = (ctx.view.offers.get(ability.id) for ability in ctx.uses if _kind_of(ability) == kind)
    return f"hex-{next((offer.targets[0] for offer in offers if offer and offer.targets), ctx.mate.cell)}"


def _kind_of(ability: pieces.Ability) -> str:
    if ability.loot != pieces.NOT_LOOT:
        return "loot"
    if not ability.fits and ability.effect not in (pieces.HAND_OVER, pieces.PUT_DOWN):
        return "core"
    return _KINDS.get(ability.effect, "box")


_KINDS = {
    pieces.MOVE: "move",
    pieces.MISSION: "work",
    pieces.REVIVE: "revive",
    pieces.DISCARD: "dice",
    pieces.HAND_OVER: "carry",
    pieces.PUT_DOWN: "carry",
    pieces.ATTACK: "attack",
    pieces.BURST: "attack",
}
_BOXES = {
    "core": (
        "Stars are free actions",
        "A die that rolls a star fills your track, and is rolled again. {} Sheet boxes priced in ★ take no die.",
    ),
    "loot": ("Loot", "What anyone picks up, the whole squad can use. It takes no die, and lasts only this mission."),
    "box": (
        "Your own boxes",
        f"A lit box on your sheet can be used now: {CLICK} it. Point at any box, or hold a finger on it, to read "
        "what it does or why it is dark.",
    ),
    "move": (
        f"{CLICK_CAPITAL} a hex to walk there",
        "The outlined hexes are in reach of one die. Leaving an enemy's side gives it a free attack: "
        "a red number on a hex is the damage that the walk would cost.",
    ),
    "attack": (
        "An enemy is in reach",
        f"{CLICK_CAPITAL} an enemy in white brackets to attack it. Its red number is its attack, and its blue one "
        "the damage that defeats it. Wounds heal every round, so finish what you start.",
    ),
    "carry": (
        "Your hands are full",
        f"You carry one thing at a time, and drop it if you are downed. {CLICK_CAPITAL} a neighbour to hand it over: "
        "that takes no die, so one who has yet to play can carry it on.",
    ),
    "revive": ("Revive them", f"{CLICK_CAPITAL} the downed squadmate beside you. They act again from the next round."),
    "work": (
        "The Mission action",
        f"{CLICK_CAPITAL} the hex with a gold frame to spend a ! die on it, up to twice a turn. "
        "The number on its pin is the work still left. This is what wins most missions.",
    ),
}

_TIE = Lesson(
    "tie",
    "You break the tie",
    f"The enemies' rules leave a choice here, and it is yours: {CLICK} a marked hex. "
    "Set Enemy ties to auto, and the table chooses for you.",
    teaches=("target", "activate", "fire", "attack"),
)
_DECISIONS = {
    "mission": Lesson(
        "choose-mission",
        "Choose a mission",
        f"{CLICK_CAPITAL} a mission to read its briefing: the map, the objectives and what each one earns. "
        "Nothing is decided until you press Play.",
        teaches=("mission",),
    ),
    "squad": Lesson(
        "squad",
        "Choose the squad",
        "Take three along with the leader, and set out. Any three can win, and you may change them for each mission.",
        teaches=("squad",),
    ),
    "deploy": Lesson(
        "deploy",
        "Take your place",
        f"After the story, {CLICK} a hex with a gold frame to start there. Point at anything on the map, or hold a "
        "finger on it, to learn what it is.",
        teaches=("target",),
    ),
    "keep": Lesson(
        "keep",
        "Keep one die",
        f"These dice were passed on to you. {CLICK_CAPITAL} one to keep its face, and the rest are rolled. "
        "Keep what you need most: arrows to travel, or a ! to act.",
        teaches=("keep",),
        look_at="dice",
    ),
    "change": Lesson(
        "change",
        "Turn the die",
        f"{CLICK_CAPITAL} the face that you want. A star fills your track, and the die is then rolled again.",
        teaches=("into",),
        look_at="dice",
    ),
    "walk": Lesson(
        "walk",
        "Choose where to go",
        f"{CLICK_CAPITAL} an outlined hex to end the move there. You can pass through squadmates, but not "
        "through enemies.",
        teaches=("step", "stop"),
    ),
    "aim": Lesson(
        "aim",
        "Choose its target",
        f"The marked hexes are those that this box can reach. {CLICK_CAPITAL} one, or Undo to take the box back.",
        teaches=("target",),
    ),
    "react": _TIE,
    "activate": _TIE,
    "strike": _TIE,
    "unlock": Lesson(
        "unlock",
        "A new ability",
        f"A squadmate's first {unlocks.XP_TO_UNLOCK} kills in a mission earn a new box on the sheet, and so do every "
        f"{unlocks.INTEL_A_ROW} intel caches and some turns of the story. It stays for the whole campaign.",
        teaches=("unlock",),
    ),
    "story": Lesson(
        "story",
        "The story asks",
        "Read on to the end, and choose for the squad. The small print is what it does now; the story remembers it.",
        teaches=("choice",),
    ),
    "claim": Lesson(
        "claim",
        "Win now, or play on?",
        "Take the Renegade victory and the mission is won. If you play on for Paragon and time runs out, it still "
        "stands. But if Shepard falls the mission is lost, so play on only with a healthy squad.",
        teaches=("take", "play"),
        look_at="sheet",
    ),
}


def _ending(box: Box, view: View) -> Lesson:
    leader = box.sheets[0].name
    late = "Next time, split up, head straight for the objectives, and fight only what is in the way."
    text = {
        missions.PARAGON: "The squad met the Paragon objective, the harder of the two.",
        missions.RENEGADE: "The squad met the Renegade objective in time. Paragon asks more, and scores more.",
        missions.LOYALTY: "The squad met the objective in time.",
        missions.SHEPARD_DOWN: f"{leader} was downed, which ends a mission at once. When {leader}'s health is low, "
        "stay out of the enemies' lines and let the others lead.",
        missions.TIME: f"The last time circle was marked, and that round ended without a victory. {late}",
        missions.OBJECTIVE_FAILED: f"No victory could still be met. {late}",
        campaign.COMPLETE: "The squad won the final mission. War Readiness says how well. Now read the epilogue.",
        campaign.LOST: f"A campaign is lost with its final mission, or with both of the earlier ones. {late}",
    }[str(view.ending)]
    won = view.ending in (*missions.VICTORIES, campaign.COMPLETE)
    return Lesson("ending", "Why you won" if won else "Why you lost", text)
