"""What each piece of Mass Effect does, in words."""

from startable.engine.idle import without_idle_keys
from startable.games.masseffect import schema, validation
from startable.games.masseffect.rules import dice, missions, pieces, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Ability, Card, EnemyKind, Sheet
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import clause, counted, listed, plural

TRACKS = {"command": "Command", "aim": "Aim", "analysis": "Analysis", "drone": "Drone power", "rage": "Rage"}
CORES = {
    "command": "Each star gives a command, which lets an ally move or shoot.",
    "aim": "Each star gives aim, which the next aimed shot spends for +1 damage each.",
    "analysis": "Each star gives analysis, and shows a hazard card before it strikes.",
    "drone": "Each star powers the drone, which roves ahead to attack and hack.",
    "rage": "Each star gives rage, for Blood Rage against every enemy nearby.",
}
FACES = {
    "move2": "move 2",
    "move3": "move 3",
    "standard": "standard action",
    "enhanced": "enhanced action",
    "either": "move 2 or standard action",
    "star": "star",
}
_SHORT_FACES = dict(zip(dice.FACES, ("Move 2", "Move 3", "Action", "Enhanced", "Either", "Star"), strict=True))
OUTCOMES = {
    missions.PARAGON: "Paragon victory",
    missions.RENEGADE: "Renegade victory",
    missions.LOYALTY: "Loyalty won",
    missions.SHEPARD_DOWN: "Failed: Shepard is down",
    missions.TIME: "Failed: out of time",
    missions.OBJECTIVE_FAILED: "Failed: it can no longer be won",
}
GOOD_FOR = {
    "move2": "it makes sure of a move",
    "move3": "no face moves further",
    "standard": "it makes sure of an attack or a Mission action",
    "enhanced": "it fits every box that takes a !, Revive too",
    "either": "it can be a move or an action",
    "star": "it fills the core track, and the die is rolled again",
}
"""Why a face is worth having."""
MARKS = {
    terrain.SPAWN: "Spawning hex",
    terrain.MINION: "Spawning hex",
    terrain.INFERNO: "Inferno: 1 damage on entering, and at the start of a round",
    terrain.COOLANT: "Coolant leak: 2 damage for ending a turn here",
    terrain.FAST_TRAVEL: "Fast travel: one movement point to the other such hex",
    terrain.EXIT: "Exit",
    terrain.DROP_OFF: "Drop-off: carry a thing onto it to deliver it",
    terrain.ZONE: "Zone: end a round with more squadmates than enemies on these hexes to hold it",
}
TOKENS = {
    terrain.TERMINAL: "Terminal: use the Mission action on or beside it",
    terrain.INTEREST: "Point of interest: use the Mission action on or beside it",
    terrain.REFUGEE: "Refugee: use the Mission action on or beside them",
    terrain.LOOT: "Face-down loot: move here to take it",
    **dict.fromkeys(terrain.TURRETS, "Turret: some hazard cards fire it along its dotted line"),
}
TOKEN_NAMES = {mark: text.partition(":")[0].lower() for mark, text in TOKENS.items()}
TAGS = {
    "ranged": "Ranged: attacks along its line of fire",
    "rush": "Rush: moves 4",
    "react": "React: steps toward whoever hits it",
    "pinned": "Pinned: moving away from it ends the move",
}


def core(mate: Sheet) -> str:
    return mate.text or CORES[mate.core]


def die(name: str) -> str:
    return ("Paragon die, " if name.startswith("blue") else "") + FACES[name.removeprefix("blue ")]


def caption(name: str) -> str:
    """A die's short name, as it stands under the die in the pool."""
    return "blue " * name.startswith("blue") + _SHORT_FACES[name.removeprefix("blue ")]


def role(name: str) -> str:
    return name.capitalize() if name in (missions.PARAGON, missions.RENEGADE) else name


@memoized
def ability(box: Ability) -> str:
    if own := clause(box.text):
        return own
    amount = box.amount
    hits = box.effect in (pieces.ATTACK, pieces.BURST)
    reach = "adjacent" if box.range == 1 else f"within {box.range}"
    if hits:
        harm = [f"{amount}{' + track' if box.boosted else ''} damage"] * bool(amount or box.boosted)
        source = ["", " of an ally", " of the drone"][box.by] + ", in line" * (box.line and box.range > 1)
        where = f"{'all ' if box.effect == pieces.BURST else ''}{reach}{source}"
        splashes = box.splash > 0 and box.effect == pieces.ATTACK
        extras = [f"{box.splash} splash"] * splashes + ["stun"] * box.stun + ["biotic"] * box.biotic
        return ", ".join([*harm, *extras, where])
    return {
        pieces.HEAL: f"heal {amount}, {reach if box.range else 'self'}",
        pieces.SHIELD: f"restore {amount} shields, {reach}",
        pieces.DISABLE: f"disable a turret, {reach}",
        pieces.DOOR: "lock or unlock a door here",
        pieces.DASH: f"move {amount}, provoking nobody",
        pieces.ORDER: f"an ally moves {amount}",
        pieces.FLY: f"drone moves {amount}",
        pieces.HACK: "drone hacks or searches",
        pieces.AVOID: "cancel a face-up hazard card",
        pieces.CHARGE: f"counts as {counted(amount, 'star')}",
        pieces.ARMOUR: f"+{amount} shields, always",
        pieces.MOVE: "as far as the die shows",
        pieces.MISSION: "work on an adjacent token",
        pieces.REVIVE: "an adjacent, downed squadmate",
        pieces.DISCARD: "place a die and do nothing",
        pieces.HAND_OVER: "to a neighbour, no die",
        pieces.PUT_DOWN: "on your hex, no die",
        pieces.INTEL: "3 intel unlock an ability",
    }[box.effect]


def enemy(kind: EnemyKind) -> str:
    shields = f"shields {', '.join(map(str, kind.shields))}" if kind.elite else f"shield {kind.shields[0]}"
    level = f"{kind.level} level" if kind.level else "elite"
    facts = [f"{level}, attack {kind.attack}, {shields}", *(TAGS[tag] for tag in kind.tags), clause(kind.text)]
    return ". ".join(filter(None, facts))


def minion_types(box: Box, hazard: Card) -> dict[str, EnemyKind]:
    """One minion of each type in that card's faction."""
    return {kind.type: kind for kind in box.factions[hazard.id.partition(".")[0]].minions}


def card_steps(box: Box, hazard: Card) -> list[str]:
    """What a hazard card does, in order."""
    if own := clause(hazard.text):
        return [own]
    types = minion_types(box, hazard)
    called = [plural(types[name].name) for name in hazard.activate] + ["elites"] * hazard.elites
    way = "pushed {} away from" if hazard.push > 0 else "drawn {} toward"
    steps = [
        hazard.push and f"its holder is {way.format(counted(abs(hazard.push), 'hex'))} the nearest enemy",
        called and f"{listed(called)} act",
        hazard.turrets and f"turrets fire for {hazard.turrets}",
        hazard.spawn and f"{counted(hazard.spawn, 'minion')} arrive{'s' * (hazard.spawn == 1)}",
        hazard.escalation and "time passes, as 3 Escalations fill a Time circle",
    ]
    return [str(step) for step in steps if step] or ["nothing happens"]


def card(box: Box, hazard: Card) -> str:
    return "; ".join(card_steps(box, hazard))


def vitals(shields: int, health: int) -> str:
    return f"{counted(shields, 'shield')} and {health} health"


def consequences(box: Box, effects: schema.Consequences) -> str:
    parts = [
        effects.readiness and f"{effects.readiness:+} War Readiness",
        effects.intel and f"+{effects.intel} intel",
        effects.heal and f"all heal {effects.heal}",
        effects.wound and f"all lose {effects.wound} health",
        effects.charge and f"+{effects.charge} on each core track",
        effects.loot in box.content.loot and f"gain {box.content.loot[effects.loot].name}",
        effects.ability and "unlock an ability",
        effects.stun and "stun all visible enemies",
        effects.turrets_off and "turrets are disabled",
        effects.unlock and "doors unlock",
        effects.spawn and f"{counted(effects.spawn, 'minion')} arrive{'s' * (effects.spawn == 1)}",
    ]
    return ", ".join(str(part) for part in parts if part)


def choices(box: Box, mission: missions.Mission, paragraph: int) -> tuple[schema.Consequences, ...]:
    """A paragraph's choices, without the idle keys that a pack of format 1 may have given them."""
    if box.as_played is None:
        box.as_played = without_idle_keys(box.content, validation.idle_keys(box.content))
    return box.as_played.missions[mission.id].story[paragraph].choices
