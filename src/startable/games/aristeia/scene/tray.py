"""The dice of the roll in progress or the last one, and its Switches."""

import htpy as h

from startable.games.aristeia.rules import dice, pools, rolls
from startable.games.aristeia.rules.dice import Pool
from startable.games.aristeia.rules.table import NO_ROLL, Roll
from startable.games.aristeia.scene import art, deeds, lettering, words
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing import controls

_TITLES = {"leave": "Breaking away", "pass": "Pass", "catch": "Dispute"}


def draw(look: Outlook) -> h.Node:
    table, roll = look.table, look.table.roll
    if roll is NO_ROLL:
        return None
    title = _TITLES.get(roll.kind) or look.box.abilities[roll.action].name
    waiting = (None, None) if roll.thrown else pools.pools(table, roll)
    seats = [roll.seat, 1 - roll.seat][: 1 + roll.opposed()]
    return h.section(class_=["panel", "tray", {"live": not roll.done}])[
        h.header[h.h2["Last roll: " * roll.done, title], h.small[_summary(look, roll)]],
        (_side(look, roll, seat, pool) for seat, pool in zip(seats, waiting, strict=False)),
        look.asked == "switches" and h.div(".switches")[_switches(look)],
    ]


def _summary(look: Outlook, roll: Roll) -> str:
    if not roll.thrown:
        return deeds.forecast(look, roll)
    won, lost = rolls.outcome(roll)
    result = f"deals {won}, takes {lost}" if roll.kind == "attack" else "succeeds" if won else "fails"
    return f"{'' if roll.done else 'As it stands, '}{look.box.characters[roll.first.fighter].name} {result}"


def _side(look: Outlook, roll: Roll, seat: int, waiting: Pool | None) -> h.Element:
    side = roll.side(seat)
    fighter = look.table.fighters[side.fighter]
    shown: list[h.Node] = []
    if waiting is not None:
        for kind in waiting.dice:
            label = controls.explained(f"A {look.box.die_ids[kind]} die, not yet thrown")
            shown.append(h.span(".die.unthrown", label)[art.die(look.colour(kind), 0)])
    else:
        asked = look.question.target if look.asked == "reroll" and look.question else None
        pickable = asked == fighter.character.id if asked else seat != look.seat
        shown += [_die(look, die, "", pickable) for die in side.dice]
        shown += [_die(look, die, "picked", False) for die in side.picked]
        shown += [_die(look, die, "cancelled", False) for die in side.cancelled]
    held = side.symbols if waiting is None else waiting.fixed
    used = ", ".join(look.box.abilities[index].name for index in side.used)
    return h.div(".side")[
        h.span(".who", controls.explained(fighter.character.name))[look.portrait(fighter)],
        h.div(".dice")[shown],
        h.div(".total")[art.symbols(held) if held else None, used and h.small[used]],
    ]


def _die(look: Outlook, die: int, fate: str, pickable: bool) -> h.Element:
    face, action = look.box.faces[die], look.box.die_moves[die]
    names = ", ".join(art.SYMBOL_NAMES[name] for name in dice.symbol_names(face)) or "blank"
    label = f"{look.box.die_ids[die // dice.SIDES].title()} die: {names}{f' ({fate})' if fate else ''}"
    picture = art.die(look.colour(die // dice.SIDES), face)
    if pickable and action in look.legal:
        return h.button(".die.choice", type="button", data_act=action, aria_label=label)[picture]
    return h.span(controls.explained(label), class_=["die", fate], data_tumble=str(die))[picture]


def _switches(look: Outlook) -> list[h.Element]:
    return [
        h.button(type="button", data_act=switch.move)[
            art.symbols(switch.cost) if switch.cost else h.small[words.price(switch)],
            h.span[switch.name, " ", h.small[lettering.pictured(look.content, words.effects(look.box, switch))]],
        ]
        for switch in rolls.usable_switches(look.table, look.seat)
        if switch.move in look.legal
    ]
