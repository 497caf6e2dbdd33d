"""The current squadmate's sheet with the dice pool, and the cards that replace it for other decisions."""

import re
from functools import cache, lru_cache

from markupsafe import Markup
from msgspec.structs import replace

from startable.games.masseffect.rules import dice, missions, pieces
from startable.games.masseffect.rules.box import CHANGE, CHOICES, INTO, KEEP, PLAY_ON, TAKE_VICTORY, UNLIMITED, Box
from startable.games.masseffect.rules.pieces import Ability, Sheet
from startable.games.masseffect.scene import art, words
from startable.games.masseffect.scene.outlook import Outlook
from startable.games.masseffect.view import MissionView, ParagraphView, View
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import remembered

BOX_FACES = {"move": "move2", "standard": "standard", "enhanced": "enhanced"}
_AS_ACTING = ("change", "walk", "react", "activate", "strike", "unlock")
"""Phases in which those who wait see the sheet as they do while dice are being placed."""
_IDLE = {
    pieces.MISSION: "Stand on or beside a terminal, a ? or a green figure first.",
    pieces.REVIVE: "No downed squadmate is beside you.",
    pieces.MOVE: "Every way is blocked.",
    **dict.fromkeys((pieces.ATTACK, pieces.BURST), "No enemy that is awake is in its reach."),
}
_CONSOLE = h.section(".panel.console", aria_label="Sheet")
_END = "</section>"
_POOL = h.div(".pool", role="group", aria_label="Dice pool")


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


def draw(look: Outlook) -> str:
    if look.legal:
        return str(_CONSOLE[_console(look)])
    view = look.view
    page = replace(look.page, squad=look.unplaced, enemies=[], tokens={}, bag={}, discards=[], deeds=[], objectives=[])
    phase = "act" if view.phase in _AS_ACTING else view.phase
    subject = view.subject if phase == "aim" else None
    bare = replace(view, seat=None, phase=phase, deciding=None, subject=subject, offers={}, mission=None)
    own = [mate.id for mate in page.squad if mate.seat == view.seat]
    waiting = own and look.mate.id not in own and phase in ("act", "keep", "aim")
    mine = [_summary(look.box.sheet_named[key], view.unlocked) for key in own] if waiting else []
    return "".join((_watched(look.box, bare, page), *mine, _END))


@remembered
def _summary(sheet: Sheet, unlocked: list[str]) -> Markup:
    """The viewer's own boxes, to plan with while another plays."""
    boxes = [h.li[h.b[a.name], f" {terms(sheet, a)}"] for a in sheet.abilities if a.box == "start" or a.id in unlocked]
    return h.div(".own")[h.h2[f"Your sheet: {sheet.name}"], h.ul[boxes]]


@remembered
def _watched(box: Box, view: View, page: MissionView) -> str:
    """It is the same for all who wait. It is left open, for each one's own sheets."""
    return str(_CONSOLE[_console(Outlook(box, view, page, (), ()))]).removesuffix(_END)


def _console(look: Outlook) -> h.Node:
    phase, page = look.view.phase, look.page
    body: h.Node
    if phase in ("deploy", "over"):
        body = [h.h2[look.mission.name], h.p[look.mission.data.summary], [paragraph(p) for p in page.story[-1:]]]
    elif phase == "story":
        body = _story(look)
    elif phase == "claim":
        body = _claim(look)
    elif phase == "unlock" and look.legal:
        body = _unlocks(look)
    else:
        body = _sheet(look)
    return body


def _story(look: Outlook) -> h.Node:
    told = look.page.story[-1]
    data = next(p.data for p in look.mission.story if p.number == told.number)
    options = (
        option(choice.text, words.consequences(look.box, choice), action if look.legal else None)
        for action, choice in zip(CHOICES, data.choices, strict=False)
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
    return _effect(ability) + (f" · {', '.join(price)}" if price else "")


def _sheet(look: Outlook) -> h.Node:
    sheet, mate, box = look.sheet, look.mate, look.box
    own = [a for a in sheet.abilities if (a.box == "start" or a.id in look.view.unlocked) and a.effect != pieces.ARMOUR]
    locked = [a.id for a in sheet.abilities if a.box != "start" and a.id not in look.view.unlocked]
    loot = [token for token in box.loot if token.id in look.page.inventory]
    return [
        _heading(box, sheet, mate.charge),
        _pool(look),
        _boxes(look, "boxes top", box.top_row),
        _boxes(look, "boxes", own + loot),
        _locked(sheet, locked) if locked and look.legal else None,
    ]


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


@remembered
def _locked(sheet: Sheet, locked: list[str]) -> Markup:
    abilities = [ability for ability in sheet.abilities if ability.id in locked]
    names = {ability.index: ability.name for ability in sheet.abilities}

    def explain(ability: Ability) -> str:
        needs = "".join(f" Needs {names[index]} first." for index in ability.requires)
        how = "Unlocked by a loyalty mission" if ability.box == "loyalty" else "Unlocked by 3 XP or 3 intel"
        return f"{ability.name}: {terms(sheet, ability)}. {how}.{needs}"

    return h.p(".locked")["Locked:", [h.span(controls.explained(explain(a)))[a.name] for a in abilities]]


def _pool(look: Outlook) -> h.Node:
    page, legal = look.page, look.legal
    if look.view.phase == "change" and legal:
        faces = (face for face, action in zip(dice.FACES, INTO, strict=True) if action in legal)
        return h.div(".pool")[[_die(face, f"into {face}", False, "") for face in faces]]
    rolled = f"{page.round} {page.turn} {look.view.phase == 'keep'}"
    buttons = []
    for name, count in page.pool.items():
        keep = KEEP[dice.NAMES.index(name)]
        buttons += [_die(name, keep if keep in legal else None, bool(look.uses), rolled)] * count
    changes = [
        h.button(".die", type="button", data_act=action, aria_label=f"Change {words.die(name)}")[
            art.icon(art.die(name))
        ]
        for name, action in zip(dice.NAMES, CHANGE, strict=True)
        if action in legal
    ]
    token = (
        changes
        and h.details(".renegade")[
            h.summary[f"Spend a Renegade token ({look.mate.renegade_tokens})"], h.div(".pool")[changes]
        ]
    )
    return [_POOL[buttons], token or h.div]


@lru_cache(maxsize=2048)
def _die(name: str, action: str | None, in_hand: bool, rolled: str) -> Markup:
    use: controls.Attributes = (
        {"data-act": action} if action else controls.tool(name) if in_hand else {"aria-disabled": "true"}
    )
    picture = art.icon(f'<g data-tumble="{rolled}">{art.die(name)}</g>')
    return h.button(".die", use, type="button", aria_label=words.die(name), data_tip=True)[picture]


def _why_not(look: Outlook, ability: Ability, used: int) -> str:
    if look.view.phase != "act" or not look.legal or ability.effect == pieces.INTEL:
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


def _boxes(look: Outlook, style: str, abilities: list[Ability]) -> Markup:
    page, drawn = look.page, []
    aimed = look.view.subject if look.view.phase == "aim" else None
    for ability in abilities:
        placed = [die for used, die in page.placed if used == ability.id]
        uses = list(look.uses[ability].items()) if ability in look.uses else []
        why = _why_not(look, ability, len(placed)) if look.legal and not uses else ""
        held = page.inventory.get(ability.id, 0)
        drawn.append(_drawn_box(ability, look.sheet.core, placed, uses, why, held, ability.id == aimed))
    return h.trusted(f'<div class="{style}">{"".join(drawn)}</div>')


@remembered
def _drawn_box(
    ability: Ability,
    core: str,
    placed: list[str],
    uses: list[tuple[int, str]],
    why: str,
    held: int,
    aiming: bool,
) -> str:
    """A click places the die in hand, or else the least precious one that fits."""
    slots: list[h.Node] = [_slot(".slot", die) for die in placed if die]
    if ability.fits:
        empty = int(not placed) if ability.boxes == UNLIMITED else ability.boxes - len(placed)
        slots += [_slot(".slot.empty", BOX_FACES.get(ability.die))] * empty
    else:
        slots = [h.span(".price")[f"×{held}" if held else f"{ability.cost}★"]]
    spot = controls.spot(
        f"{ability.name}: {_terms(ability, core)}. {why}".strip(),
        actions=(uses[0][1],) if uses else (),
        by_tool={dice.NAMES[die]: (action,) for die, action in uses if die != dice.NO_DIE},
    )
    spot["class"] = "die-box" + " usable" * bool(uses) + " aiming" * aiming + " loot" * bool(held)
    spot["data-box"] = ability.id
    return f"<div{h.written(spot)}>{h.span('.slots')[slots]}{_inscription(ability)}</div>"


@cache
def _slot(style: str, face: str | None) -> Markup:
    return h.span(style)[face and art.icon(art.die(face))]


@remembered
def _inscription(ability: Ability) -> Markup:
    return h.span(".terms")[h.b[ability.name], h.small[_effect(ability)]]
