"""A roll in words: its dice, what changed them, and what they come to."""

from collections import Counter
from typing import NamedTuple

from startable.games.aristeia.events import Modifier, RollReport, SideReport
from startable.games.aristeia.rules import dice
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import NO_ONE
from startable.games.aristeia.scene import art, dice_text
from startable.kit.drawing.phrases import counted, listed

_CAUSES = {
    "automatic": "Automatic",
    "cover": "Cover",
    "crowd": "Crowd",
    "focus": "Focused",
    "strike": "Critical block",
    "stun": "Stunned",
}
GOALS = {"leave": "break away", "pass": "pass", "catch": "catch"}
"""What a roll without an action is for."""


class Note(NamedTuple):
    """All that one cause did to a side's roll."""

    cause: str
    lost: int = 0
    gained: int = 0
    dice: tuple[int, ...] = ()
    """The kinds that it added."""
    remark: str = ""


def pool_name(box: Box, roll: RollReport, side: SideReport) -> str:
    """What the side throws: its action, one of its own rolls, or the skill that stands in for that."""
    for modifier in side.modifiers:
        if modifier.kind == "replace":
            return box.abilities[modifier.ability].name
    if side.seat == roll.sides[0].seat:
        return "Agility" if roll.action == NO_ONE else box.abilities[roll.action].name
    return "Defense" if roll.kind == "attack" else "Brawn"


def _cause(box: Box, modifier: Modifier) -> str:
    return _CAUSES[modifier.kind] if modifier.ability == NO_ONE else box.abilities[modifier.ability].name


def notes(box: Box, side: SideReport) -> list[Note]:
    found: dict[tuple[str, bool], Note] = {}
    for modifier in side.modifiers:
        if modifier.kind == "replace":
            continue
        key = _cause(box, modifier), modifier.kind in ("cancel", "strike")
        note = found.get(key, Note(key[0]))
        if modifier.kind == "strike":
            note = note._replace(remark="die lost")
        elif modifier.kind == "remove":
            note = note._replace(remark=f"without {_brought(box, modifier)}")
        elif modifier.kind in ("spend", "cancel", "stun"):
            paid_a_card = modifier.kind == "spend" and box.abilities[modifier.ability].discards
            note = note._replace(
                lost=note.lost + modifier.symbols, remark="a card spent" if paid_a_card else note.remark
            )
        elif modifier.dice or modifier.symbols:
            note = note._replace(gained=note.gained + modifier.symbols, dice=note.dice + modifier.dice)
        else:
            note = note._replace(remark="no cover")
        found[key] = note
    return list(found.values())


def symbols(held: int) -> str:
    return dice_text.spelled(dice.write_symbols(held)) or "blank"


def _face(held: int) -> str:
    """Shorter than `symbols`, since a line may hold many."""
    shown = Counter(art.SYMBOL_NAMES[name] for name in dice.symbol_names(held))
    return ", ".join(name if count == 1 else counted(count, name) for name, count in shown.items()) or "blank"


def faces(box: Box, thrown: tuple[int, ...]) -> str:
    return ", ".join(f"{box.die_ids[die // dice.SIDES]} ({_face(box.faces[die])})" for die in thrown)


def named_dice(box: Box, kinds: tuple[int, ...]) -> list[str]:
    return [counted(kinds.count(kind), f"{box.die_ids[kind]} die") for kind in dict.fromkeys(kinds)]


def _brought(box: Box, modifier: Modifier) -> str:
    return listed(named_dice(box, modifier.dice) + [symbols(modifier.symbols)] * bool(modifier.symbols))


def throw(box: Box, roll: RollReport, side: SideReport) -> str:
    """The dice as they fell, and where those and the symbols beyond the usual ones came from."""
    pool = pool_name(box, roll, side)
    said = [f"{box.characters[side.character].name} rolls {pool}: {faces(box, side.dice) or 'no dice'}."]
    for modifier in side.modifiers:
        brought = _brought(box, modifier)
        if modifier.kind == "automatic":
            said.append(f"{pool} gives {brought} automatically.")
        elif modifier.kind == "cover" and modifier.ability != NO_ONE:
            said.append(f"With {_cause(box, modifier)}, cover gives {brought or 'nothing'}.")
        elif modifier.kind == "remove":
            said.append(f"{_cause(box, modifier)} takes away {brought}.")
        elif modifier.kind == "crowd":
            said.append(f"Allies beside the enemy give {brought}.")
        elif modifier.kind in ("cover", "focus", "add"):
            said.append(f"{_cause(box, modifier)} gives {brought}.")
    return " ".join(said)


def hits(side: SideReport) -> int:
    """Its successes before any are blocked."""
    return dice.count(side.symbols, dice.SUCCESS) + dice.count(side.symbols, dice.CRITICAL_SUCCESS)


def why_unanswered(box: Box, roll: RollReport) -> str:
    return "no sight of the attacker" if roll.unanswered_by == NO_ONE else box.abilities[roll.unanswered_by].name


def _sum(box: Box, side: SideReport, opposed: bool) -> str:
    blocked = f", {hits(side) - side.successes} blocked" if opposed and hits(side) else ""
    return f"{box.characters[side.character].name} has {counted(hits(side), 'success')}{blocked}"


def verdict(box: Box, roll: RollReport) -> str:
    """How a roll other than combat came out."""
    won = roll.sides[0].successes > 0
    if roll.kind == "action":
        return f"{box.abilities[roll.action].name} {'works' if won else 'fails'}"
    if roll.kind == "leave":
        return f"{box.characters[roll.sides[0].character].name} {'breaks away' if won else 'fails to break away'}"
    return f"the {GOALS[roll.kind]} {'succeeds' if won else 'fails'}"


def result(box: Box, roll: RollReport) -> str:
    first = roll.sides[0]
    if roll.kind != "attack":
        return f"{_sum(box, first, len(roll.sides) > 1)}: {verdict(box, roll)}."
    second = roll.sides[1]
    said = f"{_sum(box, first, True)}: {first.successes or 'no'} damage."
    if not hits(second):
        return said
    if not roll.answered:
        return f"{said} {box.characters[second.character].name} cannot hit back ({why_unanswered(box, roll)})."
    return f"{said} {_sum(box, second, True)}: {second.successes or 'no'} damage back."
