"""Mass Effect in words: what each piece does, and the lines of the log."""

from startable.engine.idle import without_idle_keys
from startable.engine.journal import Event
from startable.engine.scene import Words
from startable.games.masseffect import schema, validation
from startable.games.masseffect.rules import dice, missions, pieces, terrain
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Ability, Card, EnemyKind
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted

TRACKS = {"command": "Command", "aim": "Aim", "analysis": "Analysis", "drone": "Drone power", "rage": "Rage"}
CORES = {
    "command": "Each star gives a command, which moves an ally or has one fire.",
    "aim": "Each star gives aim, which the next aimed shot spends for +1 damage each.",
    "analysis": "Each star gives analysis and turns over the next hazard card.",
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
OUTCOMES = {
    missions.PARAGON: "Paragon victory",
    missions.RENEGADE: "Renegade victory",
    missions.LOYALTY: "Loyalty won",
    missions.SHEPARD_DOWN: "Failed: Shepard is down",
    missions.TIME: "Failed: out of time",
    missions.OBJECTIVE_FAILED: "Failed: it can no longer be won",
}
GOALS = [
    *("Terminals", "Points of interest", "Freed", "Turrets", "Loot", "Led to the exit", "Elites", "Minions"),
    *("Area cleared", "On the exit", "In the area", "Rounds held", "Round"),
]
MARKS = {
    terrain.SPAWN: "Spawning hex",
    terrain.MINION: "Spawning hex",
    terrain.INFERNO: "Inferno: 1 damage on entering, and at the start of a round",
    terrain.COOLANT: "Coolant leak: 2 damage for ending a turn here",
    terrain.FAST_TRAVEL: "Fast travel: one movement point to the other such hex",
    terrain.EXIT: "Exit",
    terrain.ZONE: "Zone: end a round with more squadmates than enemies on these hexes to hold it",
}
TOKENS = {
    terrain.TERMINAL: "Terminal: use the Mission action on or beside it",
    terrain.INTEREST: "Point of interest: use the Mission action on or beside it",
    terrain.REFUGEE: "Refugee: use the Mission action on or beside them",
    terrain.LOOT: "Face-down loot: move here to take it",
    **dict.fromkeys(terrain.TURRETS, "Turret: some hazard cards fire it along its dotted line"),
}
TAGS = {
    "ranged": "Ranged: attacks along its line of fire",
    "rush": "Rush: moves 4",
    "react": "React: steps toward whoever hits it",
    "pinned": "Pinned: moving away from it ends the move",
}


def die(name: str) -> str:
    return ("Paragon die, " if name.startswith("blue") else "") + FACES[name.removeprefix("blue ")]


def role(name: str) -> str:
    return name.capitalize() if name in (missions.PARAGON, missions.RENEGADE) else name


@memoized
def ability(box: Ability) -> str:
    amount = box.amount
    hits = box.effect in (pieces.ATTACK, pieces.BURST)
    reach = "adjacent" if box.range == 1 else f"{'straight line' if box.line and hits else 'within'} {box.range}"
    if hits:
        harm = [f"{amount}{' + track' if box.boosted else ''} damage"] * bool(amount or box.boosted)
        source = ["", f" {'from' if box.line else 'of'} an ally", " of the drone"][box.by]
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
        pieces.HACK: "drone works a terminal or ?",
        pieces.AVOID: "discard a foreseen hazard",
        pieces.CHARGE: f"counts as {counted(amount, 'star')}",
        pieces.ARMOUR: f"+{amount} shields, always",
        pieces.MOVE: "as far as the die shows",
        pieces.MISSION: "work on an adjacent token",
        pieces.REVIVE: "an adjacent, downed squadmate",
        pieces.DISCARD: "place a die and do nothing",
        pieces.INTEL: "every third unlocks an ability",
    }[box.effect]


def enemy(kind: EnemyKind) -> str:
    shields = f"shields {', '.join(map(str, kind.shields))}" if kind.elite else f"shield {kind.shields[0]}"
    return ". ".join(
        [
            f"{f'{kind.level} level' if kind.level else 'elite'}, attack {kind.attack}, {shields}",
            *(TAGS[tag] for tag in kind.tags),
        ]
    )


def card(hazard: Card) -> str:
    called = [f"{name}s" for name in hazard.activate] + ["elites"] * hazard.elites
    way = "pushed from" if hazard.push > 0 else "drawn toward"
    parts = [
        hazard.push and f"{way} the nearest enemy by {abs(hazard.push)}",
        called and f"{', '.join(called)} act",
        hazard.turrets and f"turrets fire for {hazard.turrets}",
        hazard.spawn and f"spawn {hazard.spawn}",
        hazard.escalation and "every third marks a circle",
    ]
    return "; ".join(str(part) for part in parts if part)


def consequences(box: Box, told: schema.Consequences) -> str:
    parts = [
        told.readiness and f"{told.readiness:+} War Readiness",
        told.intel and f"+{told.intel} intel",
        told.heal and f"all heal {told.heal}",
        told.loot and f"gain {box.ability_named[told.loot].name}",
        told.ability and "unlock an ability",
        told.stun and "stun all visible enemies",
        told.turrets_off and "turrets are disabled",
        told.unlock and "doors unlock",
        told.spawn and f"spawn {told.spawn}",
    ]
    return ", ".join(str(part) for part in parts if part)


def choices(box: Box, mission: missions.Mission, paragraph: int) -> tuple[schema.Consequences, ...]:
    """A paragraph's choices, without the idle keys that a pack of format 1 may have given them."""
    if box.as_played is None:
        box.as_played = without_idle_keys(box.content, validation.idle_keys(box.content))
    return box.as_played.missions[mission.id].story[paragraph].choices


def narrate(box: Box, event: Event) -> Words:
    for teller in (_of_a_squadmate, _of_an_enemy, _of_the_mission):
        if line := teller(box, event.kind, event.numbers):
            return [line]
    raise ValueError(f"No words for {event.kind}.")


def _of_a_squadmate(box: Box, kind: str, numbers: tuple[int, ...]) -> str:
    def name(index: int) -> str:
        return box.sheets[index].name

    match kind, numbers:
        case "roll", (who, count, kept, stars):
            keeps = "" if kept == dice.NO_DIE else f"keeps {die(dice.NAMES[kept])} and "
            core = f": {counted(stars, 'star')} for {TRACKS[box.sheets[who].core]}" if stars else ""
            return f"{name(who)} {keeps}rolls {counted(count, 'die')}{core}."
        case "change", (who, old, face):
            return f"{name(who)} spends a Renegade token: {die(dice.NAMES[old])} becomes {die(dice.FACES[face])}."
        case "moved" | "forced" | "drone", (who, mission, cell):
            verb = {"moved": " moves", "forced": " is forced", "drone": "'s drone flies"}[kind]
            return f"{name(who)}{verb} to {box.missions[mission].land.names[cell]}."
        case "attack", (who, used, target, damage):
            dealt = f" for {damage}" if damage else ""
            return f"{name(who)} hits the {box.kinds[target].name}{dealt} ({box.abilities[used].name})."
        case "burst", (who, used, damage):
            return f"{name(who)} uses {box.abilities[used].name}: {damage} damage to each enemy in reach."
        case "charge", (who, used):
            return f"{name(who)} uses {box.abilities[used].name}."
        case "help", (who, used, ally):
            if box.abilities[used].effect == pieces.REVIVE:
                return f"{name(who)} revives {name(ally)}."
            return f"{name(who)} uses “{box.abilities[used].name}” for {name(ally)}."
        case "foreseen", (_, holder, hazard):
            return f"Analysis turns over {name(holder)}'s hazard: {box.cards[hazard].name}."
        case "hazard", (who, hazard):
            return f"{name(who)}'s hazard is {box.cards[hazard].name}: {card(box.cards[hazard])}."
        case "door", (who, locked):
            return f"{name(who)} {'locks' if locked else 'unlocks'} a door."
        case "work", (who, mission, cell, left):
            land = box.missions[mission].land
            done = {"T": "hacks the terminal", "?": "deals with the point of interest", "R": "frees the refugee"}
            deed = "makes headway" if left else done.get(land.marks[cell], "disables the turret")
            return f"{name(who)} {deed} at {land.names[cell]}" + (f": {left} to go." if left else ".")
        case "loot", (who, token):
            return f"{name(who)} finds loot: {box.loot[token].name}."
        case "delivered", (who, count):
            return f"{name(who)} brings {counted(count, 'refugee')} to safety."
        case "inferno", (who,):
            return f"{name(who)} burns for 1."
        case "coolant", (who,):
            return f"{name(who)} takes 2 from the coolant leak."
        case "turret", (who, damage):
            return f"A turret hits {name(who)} for {damage}."
        case "down", (who, lost):
            return f"{name(who)} is down!" + (f" Lost with them: {counted(lost, 'refugee')}." if lost else "")
    return ""


def _of_an_enemy(box: Box, kind: str, numbers: tuple[int, ...]) -> str:
    match kind, numbers:
        case "strike", (foe, who, damage):
            return f"The {box.kinds[foe].name} hits {box.sheets[who].name} for {damage}."
        case "opportunity", (foe, who, damage):
            pins = ", and pins them" if box.kinds[foe].pins else ""
            return f"The {box.kinds[foe].name} hits {box.sheets[who].name} for {damage} as they move away{pins}."
        case "advance", (foe, mission, cell):
            return f"The {box.kinds[foe].name} moves to {box.missions[mission].land.names[cell]}."
        case "spawn", (foe, mission, cell):
            return f"A {box.kinds[foe].name} spawns at {box.missions[mission].land.names[cell]}."
        case "react", (foe,):
            return f"The {box.kinds[foe].name} reacts, and closes in."
        case "broken", (foe, left):
            return f"The {box.kinds[foe].name} loses a shield, and has {left} left."
        case "defeated", (foe,):
            return f"The {box.kinds[foe].name} is defeated."
    return ""


def _of_the_mission(box: Box, kind: str, numbers: tuple[int, ...]) -> str:
    match kind, numbers:
        case "mission", (mission,):
            return f"{box.missions[mission].name}. {box.missions[mission].data.summary}"
        case "round", (number, who):
            return f"Round {number}. {box.sheets[who].name} is On Point."
        case "circle", (circles,):
            last = " This is the last round!" if circles == 3 else ""
            return f"The hazard deck is shuffled: time circle {circles} of 3.{last}"
        case "held", (rounds,):
            return f"The zone has been held for {counted(rounds, 'round')}."
        case "achieved" | "forfeit", (mission, bit):
            objective = box.missions[mission].objectives[bit.bit_length() - 1]
            points = f" +{objective.readiness} War Readiness." if kind == "achieved" and objective.readiness else ""
            return f"The {role(objective.role)} objective is {'met' if kind == 'achieved' else 'lost'}.{points}"
        case "play on", ():
            return "The squad gives up the Renegade victory and plays on for Paragon."
        case "story", (mission, index):
            paragraph = box.missions[mission].story[index]
            return f"§{paragraph.number}. {paragraph.data.text}"
        case "choice", (mission, index, choice):
            told = choices(box, box.missions[mission], index)[choice]
            return f"“{told.text}” ({consequences(box, told) or 'no effect'})"
        case "outcome", (mission, outcome):
            return f"{box.missions[mission].name}. {OUTCOMES[missions.OUTCOMES[outcome]]}."
        case "intel", (caches, total):
            return f"{caches} intel marked, {total} in all."
        case "unlock", (index,):
            return f"Unlocked: {box.abilities[index].name} ({ability(box.abilities[index])})."
    return ""
