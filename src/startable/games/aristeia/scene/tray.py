"""The dice of the roll in progress or the last one, and its Switches."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.games.aristeia.rules import dice, layout, pools, rolls
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.games.aristeia.rules.table import Roll
from startable.games.aristeia.scene import art, forecasts, lettering, words
from startable.games.aristeia.scene.catalogue import Catalogue
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.view import RollView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized

_TITLES = {"leave": "Breaking away", "pass": "Pass", "catch": "Dispute"}
_DOINGS = {"attack": "attacks", "leave": "tries to leave", "pass": "passes to", "catch": "tries to catch beside"}


def draw(look: SceneContext) -> str:
    seen = look.arena.roll
    if seen is None:
        return ""
    if not seen.thrown:
        table = look.table
        seats = _seats(table.roll)
        sides = zip(seats, map(table.roll.side, seats), pools.pools(table, table.roll), strict=False)
        rows = [
            _unthrown(look.catalogue, side.fighter, side.used, seat, pool.dice, pool.fixed)
            for seat, side, pool in sides
        ]
        forecast = forecasts.of_roll(look.judgement.bookmaker, table, table.roll)
        return _tray(look.box, table.roll, f"{forecast.text}. Odds are {forecasts.LEFT_OUT}.", rows)
    asked = look.question.target if look.asked == "reroll" and look.question else None
    picks = look.legal if "die" in look.verbs else ()
    switches = rolls.usable_switches(look.table, look.seat) if look.asked == "switches" else None
    offered = switches and [switch for switch in switches if switch.move in look.legal]
    return _thrown(look.catalogue, seen, look.seat if picks else None, asked, picks, offered, _proviso(look))


def _seats(roll: Roll) -> list[int]:
    return [roll.seat, 1 - roll.seat][: 1 + roll.opposed()]


def _tray(box: Box, roll: Roll, summary: str, rows: h.Node) -> Markup:
    title = _TITLES.get(roll.kind) or box.abilities[roll.action].name
    return h.section(class_=["panel", "tray", {"live": not roll.done}])[
        h.header[h.h2["Last roll: " * roll.done, title], h.small[summary]], rows
    ]


@memoized
def _thrown(
    catalogue: Catalogue,
    seen: RollView,
    picker: int | None,
    asked: str | None,
    picks: Sequence[str],
    switches: list[Ability] | None,
    proviso: str,
) -> Markup:
    """A `picker` picks among the dice of the `asked` character, or else among the rival's."""
    box = catalogue.box
    roll, rows = layout.read_roll(box, seen), []
    for seat in _seats(roll):
        side = roll.side(seat)
        pickable = asked == box.character_ids[side.fighter] if asked else seat != picker
        shown = [_die(catalogue, die, "", pickable and box.die_moves[die] in picks) for die in side.dice]
        shown += [_die(catalogue, die, "picked", False) for die in side.picked]
        shown += [_die(catalogue, die, "cancelled", False) for die in side.cancelled]
        rows.append(_side(catalogue, side.fighter, seat, shown, side.symbols, side.used))
    if switches is not None:
        rows.append(h.div(".switches")[[_switch(catalogue, switch) for switch in switches]])
    return _tray(box, roll, _result(box, roll) + proviso, rows)


def standing(look: SceneContext) -> str:
    """What the thrown dice come to, for the viewer."""
    assert look.arena.roll is not None
    roll = layout.read_roll(look.box, look.arena.roll)
    won, lost = rolls.outcome(roll)
    if roll.kind != "attack":
        return f"{look.box.characters[roll.first.fighter].name} would {'succeed' if won else 'fail'}{_proviso(look)}"
    dealt, taken = (won, lost) if roll.seat == look.seat else (lost, won)
    return f"You would deal {dealt} and take {taken}{_proviso(look)}"


def _proviso(look: SceneContext) -> str:
    """What must still happen before the thrown dice are the result."""
    seen = look.arena.roll
    if seen is None or seen.done:
        return ""
    if seen.second is not None and any("CB" in side.symbols for side in (seen.first, seen.second)):
        blocks = [rolls.CriticalBlock(seat).options(look.table) for seat in _seats(look.table.roll)]
        return ", before a critical block" * any(blocks)
    if seen.kind == "pass" and rolls.outcome(roll := look.table.roll)[0]:
        return ", if the Dispute is won" * bool(look.table.enemies_beside(look.table.fighters[roll.goal]))
    return ""


def occasion(look: SceneContext) -> str:
    """What the roll is for."""
    roll = look.arena.roll
    assert roll is not None
    name = look.name(roll.first.fighter)
    if roll.kind == "action":
        return f"{name} uses {look.catalogue.abilities[roll.action or ''].name}"
    return f"{name} {_DOINGS[roll.kind]} {look.name(roll.second.fighter if roll.second else roll.goal)}"


def _result(box: Box, roll: Roll) -> str:
    won, lost = rolls.outcome(roll)
    result = f"deals {won}, takes {lost}" if roll.kind == "attack" else "succeeds" if won else "fails"
    return f"{'' if roll.done else 'As it stands, '}{box.characters[roll.first.fighter].name} {result}"


@memoized
def _unthrown(
    catalogue: Catalogue, fighter: int, used: list[int], seat: int, kinds: Sequence[int], fixed: int
) -> Markup:
    shown = []
    for kind in kinds:
        label = controls.explained(
            f"{catalogue.box.die_ids[kind].title()} die, not yet thrown. Faces: {_faces(catalogue, kind)}."
        )
        shown.append(h.span(".die.unthrown", label)[catalogue.unthrown(kind)])
    return _side(catalogue, fighter, seat, shown, fixed, used)


def _symbols(face: int) -> str:
    return ", ".join(art.SYMBOL_NAMES[name] for name in dice.symbol_names(face)) or "blank"


def _faces(catalogue: Catalogue, kind: int) -> str:
    return "; ".join(map(_symbols, catalogue.box.faces[kind * dice.SIDES : (kind + 1) * dice.SIDES]))


def _side(catalogue: Catalogue, fighter: int, seat: int, shown: list[Markup], held: int, used: list[int]) -> Markup:
    switches = ", ".join(catalogue.box.abilities[index].name for index in used)
    character = catalogue.box.characters[fighter]
    return h.div(".side")[
        h.span(".who", controls.explained(character.name))[catalogue.portrait(character, seat)],
        h.div(".dice")[shown],
        h.div(".total")[art.symbols(held) if held else None, switches and h.small[switches]],
    ]


@memoized
def _die(catalogue: Catalogue, die: int, fate: str, pickable: bool) -> Markup:
    face, action = catalogue.box.faces[die], catalogue.box.die_moves[die]
    label = f"{catalogue.box.die_ids[die // dice.SIDES].title()} die: {_symbols(face)}{f' ({fate})' if fate else ''}"
    picture = art.die(catalogue.colour(die // dice.SIDES), face)
    if pickable:
        return h.button(".die.choice", type="button", data_act=action, aria_label=label)[picture]
    return h.span(controls.explained(label), class_=["die", fate], data_tumble=str(die))[picture]


@memoized
def _switch(catalogue: Catalogue, switch: Ability) -> Markup:
    effects = lettering.pictured(catalogue.content, words.effects(catalogue.box, switch))
    return h.button(type="button", data_act=switch.move)[
        art.symbols(switch.cost) if switch.cost else h.small["Discard a Tactic" if switch.discards else "Free"],
        h.span[switch.name, " ", h.small[effects]],
    ]
