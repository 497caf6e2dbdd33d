"""A squadmate's sheet: the boxes that dice, stars and loot are spent on."""

import re

from markupsafe import Markup

from startable.games.masseffect.rules import dice, pieces
from startable.games.masseffect.rules.box import UNLIMITED, Box
from startable.games.masseffect.rules.pieces import Ability, Sheet
from startable.games.masseffect.scene import art, dice_tray, words
from startable.games.masseffect.scene.context import SceneContext
from startable.games.masseffect.view import MateView
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import shortened

_BOX_LETTERS = 100
BOX_FACES = {"move": "move2", "standard": "standard", "enhanced": "enhanced"}
_MAX_IN_ONE_COLUMN = 7
_FREE = {pieces.HAND_OVER: "⇄", pieces.PUT_DOWN: "↓"}
"""In the place of a price."""
_NO_TARGET = {
    pieces.MISSION: "Stand on or beside a terminal, a ? or a green figure first.",
    pieces.REVIVE: "No downed squadmate is beside you.",
    pieces.HAND_OVER: "No standing squadmate with free hands is beside you.",
    pieces.MOVE: "Every way is blocked.",
    **dict.fromkeys((pieces.ATTACK, pieces.BURST), "No enemy that is awake is in its reach."),
}


def draw(ctx: SceneContext) -> str:
    """The current squadmate's sheet. A player who waits sees the one that they play next, to plan with."""
    box, page, unlocked = ctx.box, ctx.page, ctx.view.unlocked
    if not ctx.legal and (mine := _next_of(ctx, ctx.view.seat)) is not ctx.mate:
        return _idle(box, mine.id, unlocked, page.inventory, None, None)
    if not ctx.legal or ctx.view.phase != "act":
        aiming = ctx.view.subject if ctx.view.phase == "aim" else None
        return _idle(box, ctx.mate.id, unlocked, page.inventory, page.placed, aiming)
    own = [_box(ctx, ability) for ability in boxes_of(ctx.sheet, unlocked)]
    own += [_box(ctx, ability) for ability in box.carrying if ctx.mate.carrying is not None]
    own += [_box(ctx, token, page.inventory[token.id]) for token in box.loot if token.id in page.inventory]
    basic = [_box(ctx, ability) for ability in box.top_row]
    return _section(dice_tray.renegade(ctx), basic, own, _locked(ctx.sheet, unlocked))


def _next_of(ctx: SceneContext, seat: int | None) -> MateView:
    squad, turn = ctx.page.squad, ctx.page.turn
    return next((mate for mate in squad[turn:] + squad[:turn] if mate.seat == seat), ctx.mate)


def boxes_of(sheet: Sheet, unlocked: list[str]) -> list[Ability]:
    return [a for a in sheet.abilities if (a.box == "start" or a.id in unlocked) and a.effect != pieces.ARMOUR]


@memoized
def _idle(
    box: Box,
    key: str,
    unlocked: list[str],
    inventory: dict[str, int],
    placed: list[list[str]] | None,
    aiming: str | None,
) -> str:
    """A sheet with nothing to click. `placed` is None unless it is that squadmate's turn."""
    sheet = box.sheet_named[key]

    def drawn(ability: Ability) -> Markup:
        dice_on_it = [die for used, die in placed or () if used == ability.id]
        return _drawn_box(ability, sheet, dice_on_it, [], "", inventory.get(ability.id, 0), ability.id == aiming)

    own = boxes_of(sheet, unlocked) + [token for token in box.loot if token.id in inventory]
    heading = h.h2[f"Your sheet: {sheet.name}"] if placed is None else None
    return _section(heading, [*map(drawn, box.top_row)], [*map(drawn, own)], _locked(sheet, unlocked))


def _section(heading: Markup | None, basic: list[Markup], own: list[Markup], locked: Markup | None) -> str:
    return h.section(".panel.sheet", placement.tab("Sheet", news=""), aria_label="Sheet")[
        heading,
        h.div(".boxes.top")[basic],
        h.div(class_=["boxes", {"many": len(own) > _MAX_IN_ONE_COLUMN}])[own],
        locked,
    ]


def face_of(ability: Ability) -> str | None:
    """The die that a box takes, or the star that pays for it."""
    return BOX_FACES.get(ability.die) if ability.fits else "star" if ability.cost else None


def effect(ability: Ability) -> str:
    """An ability's effect in words, with each number kept on the line of the word before it."""
    text = words.ability(ability).replace("+ track damage", "damage +1 per ★")
    return re.sub(r"(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", text)


@memoized
def terms(sheet: Sheet, ability: Ability) -> str:
    """An ability's effect and price, in words."""
    track = words.TRACKS[sheet.core]
    price = [f"{ability.die} die"] * bool(ability.fits) + [f"{ability.cost} {track}"] * bool(ability.cost)
    return effect(ability) + (f" · {', '.join(price)}" if price and ability.effect != pieces.ARMOUR else "")


def _box(ctx: SceneContext, ability: Ability, held: int = 0) -> Markup:
    """`held` is how many the squad has, if it is loot."""
    placed = [die for used, die in ctx.page.placed if used == ability.id]
    uses = list(ctx.uses.get(ability, {}).items())
    why = "" if uses else _why_not(ctx, ability, len(placed))
    return _drawn_box(ability, ctx.sheet, placed, uses, why, held, False)


@memoized
def _locked(sheet: Sheet, unlocked: list[str]) -> Markup | None:
    abilities = [a for a in sheet.abilities if a.box != "start" and a.id not in unlocked]
    if not abilities:
        return None
    names = {ability.index: ability.name for ability in sheet.abilities}

    def explain(ability: Ability) -> str:
        needs = "".join(f", after {names[index]}" for index in ability.requires if ability.box == "locked")
        return f"{ability.name} ({words.ability(ability)}){needs}{', by loyalty' * (ability.box == 'loyalty')}"

    tip = "\n".join(["Unlocked by 3 XP or 3 intel", *map(explain, abilities)])
    return h.p(".locked", controls.explained(tip))[f"{len(abilities)} more to unlock"]


def _why_not(ctx: SceneContext, ability: Ability, used: int) -> str:
    if ability.effect == pieces.INTEL:
        return ""
    if used >= ability.boxes:
        return "It has been used up for this turn."
    if ctx.mate.charge < ability.cost:
        return f"It needs {ability.cost} {words.TRACKS[ctx.sheet.core]}, which comes from rolling stars."
    left = [
        die
        for die in ability.fits
        if dice.NAMES[die] in ctx.page.pool and (ctx.page.whites_to_place or die >= dice.BLUE)
    ]
    if ability.fits and not left:
        return "No die that you can place fits it."
    if ability.effect == pieces.MISSION and (ctx.page.cargo or ctx.page.sealed):
        return "Stand on or beside a token without a padlock first. To pick something up, you need free hands."
    return _NO_TARGET.get(ability.effect, "There is nothing to use it on.")


@memoized
def _drawn_box(
    ability: Ability, sheet: Sheet, placed: list[str], uses: list[tuple[int, str]], why: str, held: int, aiming: bool
) -> Markup:
    """A box on the sheet. A click places the die in hand, or else the least valuable one that fits."""
    spot = controls.spot(
        f"{ability.name}: {terms(sheet, ability)}. {why}".strip(),
        actions=(uses[0][1],) if uses else (),
        by_tool={dice.NAMES[die]: (action,) for die, action in uses if die != dice.NO_DIE},
    )
    spot["class"] = (
        "die-box" + " aiming" * aiming + " loot" * bool(held) + " waste" * (ability.effect == pieces.DISCARD)
    )
    described = ability in sheet.abilities or not ability.fits
    return h.div(spot)[
        _slots(ability, placed, held),
        h.b[ability.name],
        described and h.small[shortened(effect(ability), _BOX_LETTERS)],
    ]


def blank_box(ability: Ability, sheet: Sheet, held: int = 0) -> Markup:
    """A box with no die on it, and nothing to click."""
    return _drawn_box(ability, sheet, [], [], "", held, False)


def _slots(ability: Ability, placed: list[str], held: int) -> Markup:
    """The dice on a box, then the face that each empty place takes."""
    if not ability.fits:
        return h.span(".price")[f"×{held}" if held else _FREE.get(ability.effect, f"{ability.cost}★")]
    empty = int(not placed) if ability.boxes == UNLIMITED else ability.boxes - len(placed)
    face = BOX_FACES.get(ability.die)
    free = art.symbol_icon(art.die_id(face)) if face else h.svg[""]
    return h.span[[h.i[art.symbol_icon(art.die_id(die))] for die in placed if die], [free] * empty]
