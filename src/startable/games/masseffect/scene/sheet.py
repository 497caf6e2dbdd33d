"""The current squadmate's sheet with the dice pool, and the cards that replace it for other decisions."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from startable.games.masseffect.rules import dice, missions, pieces
from startable.games.masseffect.rules.box import CHANGE, CHOICES, INTO, KEEP, PLAY_ON, TAKE_VICTORY, UNLIMITED, Box
from startable.games.masseffect.rules.pieces import Ability, Sheet
from startable.games.masseffect.scene import art, words
from startable.games.masseffect.scene.outlook import Outlook
from startable.games.masseffect.view import ParagraphView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered

BOX_FACES = {"move": "move2", "standard": "standard", "enhanced": "enhanced"}
_PLANNING = ("act", "keep", "aim", "change", "walk", "react", "activate", "strike", "unlock")
"""Phases in which those who wait see their own sheets too."""
_IDLE = {
    pieces.MISSION: "Stand on or beside a terminal, a ? or a green figure first.",
    pieces.REVIVE: "No downed squadmate is beside you.",
    pieces.MOVE: "Every way is blocked.",
    **dict.fromkeys((pieces.ATTACK, pieces.BURST), "No enemy that is awake is in its reach."),
}
_CONSOLE = '<section class="panel console" aria-label="Sheet">'
_POOL = '<div class="pool" role="group" aria-label="Dice pool">'
_KEEPING = dict(zip(dice.NAMES, KEEP, strict=True))
_CHANGES = frozenset(CHANGE)


def portrait(box: Box, sheet: Sheet) -> Markup:
    return art.icon(art.portrait(sheet.core, box.options.shepard), 18)


@remembered
def pips(filled: int, total: int, kind: str, label: str) -> Markup:
    marks = (h.i(class_={"on": n < filled}) for n in range(total))
    return h.span(class_=["pips", kind], role="img", aria_label=f"{label}: {filled} of {total}")[marks]


def option(title: h.Node, note: h.Node, action: str | None) -> Markup:
    """A wide button with a line of explanation."""
    return h.button(".option", type="button", data_act=action, aria_disabled=None if action else "true")[
        h.b[title], h.small[note]
    ]


def paragraph(told: ParagraphView) -> Markup:
    return h.p(".story")[h.b[f"§{told.number} "], told.text]


def draw(look: Outlook, seat: int | None, shown: list[str]) -> str:
    """`shown` is the `console`."""
    mine = []
    if not look.legal and look.mate.seat != seat and look.view.phase in _PLANNING:
        sheets, unlocked = look.box.sheet_named, tuple(look.view.unlocked)
        mine = [_summary(sheets[mate.id], unlocked) for mate in look.page.squad if mate.seat == seat]
    return h.spliced(_CONSOLE, *shown, *mine, "</section>")


@lru_cache(maxsize=256)
def _summary(sheet: Sheet, unlocked: tuple[str, ...]) -> str:
    """The viewer's own boxes, to plan with while another plays."""
    boxes = [h.li[h.b[a.name], f" {terms(sheet, a)}"] for a in sheet.abilities if a.box == "start" or a.id in unlocked]
    return h.div(".own")[h.h2[f"Your sheet: {sheet.name}"], h.ul[boxes]]


def console(look: Outlook) -> list[str]:
    """In pieces."""
    phase, page = look.view.phase, look.page
    card: h.Node
    if phase in ("deploy", "over"):
        card = [h.h2[look.mission.name], h.p[look.mission.data.summary], [paragraph(p) for p in page.story[-1:]]]
    elif phase == "story":
        card = _story(look)
    elif phase == "claim":
        card = _claim(look)
    elif phase == "unlock" and look.legal:
        card = _unlocks(look)
    else:
        return _sheet(look)
    return [h.fragment[card]]


def _story(look: Outlook) -> h.Node:
    told = look.page.story[-1]
    index = next(p.index for p in look.mission.story if p.number == told.number)
    # War Readiness never falls below 0.
    least, written = -look.view.war_readiness, words.choices(look.box, look.mission, index)
    choices = [replace(choice, readiness=max(choice.readiness, least)) for choice in written]
    options = (
        option(choice.text, words.consequences(look.box, choice), action if look.legal else None)
        for action, choice in zip(CHOICES, choices, strict=False)
    )
    return [h.h2[look.mission.name], paragraph(told), list(options)]


def _claim(look: Outlook) -> h.Node:
    goals = {objective.role: objective for objective in look.mission.victories}
    renegade, paragon = goals[missions.RENEGADE], goals[missions.PARAGON]
    return [
        h.h2["The Renegade objective is met"],
        option(
            "Take the Renegade victory",
            f"+{renegade.readiness} War Readiness, and a Renegade token each in later missions.",
            TAKE_VICTORY if look.legal else None,
        ),
        option(
            "Play on for Paragon",
            f"{paragon.text} +{paragon.readiness} War Readiness and a Paragon die. If that fails, the mission fails.",
            PLAY_ON if look.legal else None,
        ),
    ]


def _unlocks(look: Outlook) -> h.Node:
    rows: list[h.Node] = [h.h2["Unlock an ability"]]
    for sheet in look.box.sheets:
        for ability in sheet.abilities:
            if ability.unlock in look.legal:
                rows.append(option(f"{sheet.name}: {ability.name}", terms(sheet, ability), ability.unlock))
    return rows


def terms(sheet: Sheet, ability: Ability) -> str:
    return _terms(ability, sheet.core)


def _effect(ability: Ability) -> str:
    """A number stays on the line of the word before it."""
    text = words.ability(ability).replace("+ track damage", "damage +1 per ★")
    return re.sub(r"(?<=\w) (?=\d)", "\N{NO-BREAK SPACE}", text)


@remembered
def _terms(ability: Ability, core: str) -> str:
    price = [f"{ability.die} die"] * bool(ability.fits) + [f"{ability.cost} {words.TRACKS[core]}"] * bool(ability.cost)
    return _effect(ability) + (f" · {', '.join(price)}" if price and ability.effect != pieces.ARMOUR else "")


def _sheet(look: Outlook) -> list[str]:
    box, page, unlocked = look.box, look.page, tuple(look.view.unlocked)
    aimed = look.view.subject if look.view.phase == "aim" else None
    loot = tuple([(token, page.inventory[token.id]) for token in box.loot if token.id in page.inventory])
    rows = _rows(tuple(box.top_row), look.sheet, unlocked, tuple(map(tuple, page.placed)), loot, aimed)
    drawn = [_heading(box, look.sheet, look.mate.charge), *_pool(look)]
    if not look.legal:
        return drawn + rows.idle
    boxes = rows.idle.copy()
    if look.view.phase == "act":
        for place, ability, placed, held in rows.places:
            uses = tuple(look.uses[ability].items()) if ability in look.uses else ()
            why = "" if uses else _why_not(look, ability, len(placed))
            boxes[place] = _drawn_box(ability, look.sheet.core, placed, uses, why, held, False)
    return [*drawn, *boxes, _abilities(look.sheet, unlocked)[1]]


class _Rows(NamedTuple):
    idle: list[str]
    """The boxes in pieces, with nothing to click."""
    places: list[tuple[int, Ability, tuple[str, ...], int]]
    """Each box's place among those, its ability, the dice on it, and how many the squad holds if it is loot."""


@lru_cache(maxsize=1024)
def _rows(
    top_row: tuple[Ability, ...],
    sheet: Sheet,
    unlocked: tuple[str, ...],
    placed: tuple[tuple[str, ...], ...],
    loot: tuple[tuple[Ability, int], ...],
    aimed: str | None,
) -> _Rows:
    held, rows = dict(loot), _Rows([], [])
    own = _abilities(sheet, unlocked)[0] + list(held)
    for opening, abilities in (('<div class="boxes top">', top_row), ('</div><div class="boxes">', own)):
        rows.idle.append(opening)
        for ability in abilities:
            taken, count = tuple([die for used, die in placed if used == ability.id]), held.get(ability, 0)
            rows.places.append((len(rows.idle), ability, taken, count))
            rows.idle.append(_drawn_box(ability, sheet.core, taken, (), "", count, ability.id == aimed))
    rows.idle.append("</div>")
    return rows


@lru_cache(maxsize=256)
def _abilities(sheet: Sheet, unlocked: tuple[str, ...]) -> tuple[list[Ability], str]:
    """Those that have a box on the sheet, and a line about those that are locked."""
    own = [a for a in sheet.abilities if (a.box == "start" or a.id in unlocked) and a.effect != pieces.ARMOUR]
    locked = [a for a in sheet.abilities if a.box != "start" and a.id not in unlocked]
    return own, _locked(sheet, locked) if locked else ""


@remembered
def _heading(box: Box, sheet: Sheet, charge: int) -> Markup:
    track = words.TRACKS[sheet.core]
    return h.h2(".who")[
        portrait(box, sheet),
        sheet.name,
        h.span(".core", controls.explained(f"{track}: {charge}. {words.CORES[sheet.core]}"))[
            f"★ {track}", pips(charge, sheet.track, "charge", track)
        ],
    ]


def _locked(sheet: Sheet, abilities: list[Ability]) -> Markup:
    names = {ability.index: ability.name for ability in sheet.abilities}

    def explain(ability: Ability) -> str:
        needs = "".join(f" Needs {names[index]} first." for index in ability.requires if ability.box == "locked")
        how = "Unlocked by a loyalty mission" if ability.box == "loyalty" else "Unlocked by 3 XP or 3 intel"
        return f"{ability.name}: {terms(sheet, ability)}. {how}.{needs}"

    return h.p(".locked")["Locked:", [h.span(controls.explained(explain(a)))[a.name] for a in abilities]]


def _pool(look: Outlook) -> list[str]:
    page, legal, phase = look.page, look.legal, look.view.phase
    if phase == "change" and legal:
        faces = (face for face, action in zip(dice.FACES, INTO, strict=True) if action in legal)
        return ['<div class="pool">', *["".join(_die(face, f"into {face}", False)) for face in faces], "</div>"]
    rolled, in_hand = f"{page.round} {page.turn} {phase == 'keep'}", bool(look.uses)
    pool = [_POOL]
    for name, count in page.pool.items():
        keep = _KEEPING[name]
        before, after = _die(name, keep if phase == "keep" and keep in legal else None, in_hand)
        pool += (before + rolled, after) * count
    changes = _CHANGES.intersection(legal)
    pool.append(f"</div>{_renegade(changes, look.mate.renegade_tokens)}" if changes else "</div><div></div>")
    return pool


@lru_cache(maxsize=128)
def _renegade(changes: frozenset[str], tokens: int) -> Markup:
    buttons = [
        h.button(".die", type="button", data_act=action, aria_label=f"Change {words.die(name)}")[
            art.icon(art.die(name))
        ]
        for name, action in zip(dice.NAMES, CHANGE, strict=True)
        if action in changes
    ]
    return h.details(".renegade")[h.summary[f"Spend a Renegade token ({tokens})"], h.div(".pool")[buttons]]


@lru_cache(maxsize=256)
def _die(name: str, action: str | None, in_hand: bool) -> tuple[str, str]:
    """Cut where the stamp of its roll goes: it tumbles when that changes."""
    use: controls.Attributes = (
        {"data-act": action} if action else controls.tool(name) if in_hand else {"aria-disabled": "true"}
    )
    picture = art.icon(f'<g data-tumble="\0">{art.die(name)}</g>')
    button = h.button(".die", use, type="button", aria_label=words.die(name), data_tip=True)[picture]
    before, after = str.split(button, "\0")
    return before, after


def _why_not(look: Outlook, ability: Ability, used: int) -> str:
    if ability.effect == pieces.INTEL:
        return ""
    if used >= ability.boxes:
        return "It has been used up for this turn."
    if look.mate.charge < ability.cost:
        return f"It needs {ability.cost} {words.TRACKS[look.sheet.core]}, which comes from rolling stars."
    left = [
        die
        for die in ability.fits
        if dice.NAMES[die] in look.page.pool and (look.page.whites_to_place or die >= dice.BLUE)
    ]
    if ability.fits and not left:
        return "No die that you can place fits it."
    return _IDLE.get(ability.effect, "There is nothing to use it on.")


@lru_cache(maxsize=2048)
def _drawn_box(
    ability: Ability,
    core: str,
    placed: tuple[str, ...],
    uses: tuple[tuple[int, str], ...],
    why: str,
    held: int,
    aiming: bool,
) -> str:
    """A click places the die in hand, or else the least precious one that fits."""
    spot = controls.spot(
        f"{ability.name}: {_terms(ability, core)}. {why}".strip(),
        actions=(uses[0][1],) if uses else (),
        by_tool={dice.NAMES[die]: (action,) for die, action in uses if die != dice.NO_DIE},
    )
    spot["class"] = "die-box" + " usable" * bool(uses) + " aiming" * aiming + " loot" * bool(held)
    spot["data-box"] = ability.id
    return f"<div{h.written(spot)}>{_inside(ability, placed, held)}"


@remembered
def _inside(ability: Ability, placed: tuple[str, ...], held: int) -> str:
    slots: list[h.Node] = [_slot(".slot", die) for die in placed if die]
    if ability.fits:
        empty = int(not placed) if ability.boxes == UNLIMITED else ability.boxes - len(placed)
        slots += [_slot(".slot.empty", BOX_FACES.get(ability.die))] * empty
    else:
        slots = [h.span(".price")[f"×{held}" if held else f"{ability.cost}★"]]
    return f"{h.span('.slots')[slots]}{_inscription(ability)}</div>"


@cache
def _slot(style: str, face: str | None) -> Markup:
    return h.span(style)[face and art.icon(art.die(face))]


@remembered
def _inscription(ability: Ability) -> Markup:
    return h.span(".terms")[h.b[ability.name], h.small[_effect(ability)]]
