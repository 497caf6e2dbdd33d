"""The characters on the board, and what a click on one does."""

from collections.abc import Sequence

from startable.engine.scene import Parts, Scene
from startable.games.aristeia.rules import dome, moves, states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.dome import OFF_BOARD
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, deeds, lettering, words
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.outlook import Catalogue, Member, Outlook, fighter_of
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import percent
from startable.kit.drawing.seats import COLOURS, INK

_OFF_BOARD = frozenset(OFF_BOARD.values())


def draw(look: Outlook, offered: list[Deed], scene: Scene) -> None:
    catalogue = look.catalogue
    if look.asked == "order" or ("place" in look.verbs and look.question and look.question.target):
        scene.board["concerned"] = _concerned(look)
    if not offered and look.verbs.isdisjoint(("target", "plan")):
        scene.board |= _resting(catalogue, look.members, look.names)
        return
    for member in look.members:
        if member.seen.place in _OFF_BOARD:
            continue
        character = catalogue.characters[member.seen.id]
        choices = _choices(look, offered, look.table.fighters[character.index]) if offered else ()
        usable = [choice for choice in choices if choice.actions]
        menu = f"on-{character.index}" if choices else None
        if menu:
            text = "Odds are before Switches and Tactics." if any(choice.note for choice in usable) else ""
            scene.menus[menu] = controls.menu(Menu(character.name, text, choices))
        scene.board[f"figure-{character.index}"] = _figure(
            catalogue, member, look.names[member.seat], menu, usable, picked_by(look, member.seen.id)
        )
    for deed in offered:
        tags = "".join([_odds_tag(look, deed, target) for target in look.table.cast if look.if_legal(deed.on(target))])
        shown = h.written(controls.with_tool(deed.verb))
        scene.board[f"odds-{deed.verb}"] = f'<g class="marker" aria-hidden="true"{shown}>{tags}</g>'


def _concerned(look: Outlook) -> str:
    """Rings those whom the question is about."""
    assert look.question is not None
    keys = (look.question.target, look.question.subject if look.asked == "order" else None)
    places = [m.seen.place for m in look.members if m.seen.id in keys and m.seen.place not in _OFF_BOARD]
    rings = [f'<circle r="21" transform="{art.at(dome.NAMES.index(place))}"/>' for place in places]
    return f'<g class="concerned" aria-hidden="true">{"".join(rings)}</g>'


@remembered
def _resting(catalogue: Catalogue, members: list[Member], names: Sequence[str]) -> Parts:
    """With none to click."""
    return {
        f"figure-{catalogue.characters[member.seen.id].index}": _figure(
            catalogue, member, names[member.seat], None, [], ()
        )
        for member in members
        if member.seen.place not in _OFF_BOARD
    }


def picked_by(look: Outlook, key: str) -> tuple[str, ...]:
    """The action that simply names this character, if the decision is one of those."""
    return look.if_legal(f"target {key}") or look.if_legal(f"plan {key}")


def conditions(box: Box, member: Member, fighter: Fighter) -> list[tuple[str, str, str]]:
    """All that marks a character: a style, a short name and an explanation for each."""
    found = []
    for style, held, size in (("fresh", fighter.fresh, 2), ("fading", fighter.fading, 1)):
        for name in states.names_of(held):
            stack = f" ×{fighter.poison}" if name == "poisoned" and fighter.poison > 1 else ""
            lasts = "goes after its next activation" if size == 1 else "lasts for two of its activations"
            text = "; ".join(filter(None, [words.STATE_RULES.get(name), lasts]))
            found.append((style, words.state_name(name, size) + stack, text))
    found += [("boon", boon.name, lettering.spelled(words.effects(box, boon))) for boon in fighter.boons]
    if member.holds_counter:
        found.append(("prize", "Human Target", "holds the counter"))
    if member.bears_flag:
        found.append(("prize", "Flag", "carries the rival's flag"))
    if fighter.tokens:
        noun = "Trophies" if box.scenario.contest == "trophies" else "VP tokens"
        found.append(("prize", f"{noun} {fighter.tokens}", "see the scenario's objectives"))
    return found


def _choices(look: Outlook, offered: list[Deed], target: Fighter) -> tuple[Choice, ...]:
    user = look.table.fighters[look.table.active]
    return tuple([_choice(look, deed, target) for deed in offered if deeds.suits(deed, user, target)])


def _choice(look: Outlook, deed: Deed, target: Fighter) -> Choice:
    label = f"{deed.name}, {deed.cost if look.asked == 'act' else 0} AP"
    if why := deeds.obstacle(look, deed, target):
        return Choice(label, note=why)
    roll = deeds.roll_for(look, deed, target)
    return Choice(label, (deed.on(target),), deeds.forecast(look, roll) if roll else "")


@remembered
def _figure(
    catalogue: Catalogue, member: Member, player: str, menu: str | None, usable: list[Choice], action: tuple[str, ...]
) -> str:
    fighter = fighter_of(catalogue.box, member)
    character, active = fighter.character, member.active
    marks = "".join(f"\n{name}: {text}." for _, name, text in conditions(catalogue.box, member, fighter))
    site = dome.site_at(fighter.cell)
    where = member.seen.place + ("" if site == dome.NO_SITE else f" in {words.site_name(site)}")
    facts = f"{player}, at {where}, {fighter.health()} of {character.hp} HP.{marks}"
    label = "\n".join(
        [f"{character.name}: {facts}", *(f"{choice.label}: {choice.note or 'no roll'}" for choice in usable)]
    )
    uses = {moves.verb_of(choice.actions[0]): choice.actions for choice in usable}
    spot = h.written(controls.spot(label, menu, actions=action, by_tool=uses))
    style = "figure" + " active" * active + " choice" * bool(action) + " in-reach" * bool(usable)
    return (
        f'<g class="{style}"{spot} data-glide{" data-follow" * active} transform="{art.at(fighter.cell)}">'
        f'<circle class="halo" r="18"/><g data-flash="{fighter.damage}">'
        f"{art.figure(catalogue.emblem(character), fighter.seat)}</g>{_badges(member, fighter)}</g>"
    )


def _badges(member: Member, fighter: Fighter) -> str:
    drawn = (
        f'<circle cx="11" cy="-10" r="6.6" fill="{"#c4221a" if fighter.damage else INK}" stroke="{art.PALE}"/>'
        f'<text class="health" x="11" y="-6.3">{fighter.health()}</text>'
    )
    if fighter.fresh | fighter.fading:
        drawn += f'<path d="M-13-2L-8 3L-13 8L-18 3Z" fill="#ff8fc7" stroke="{INK}"/>'
    if member.holds_counter:
        drawn += f'<g transform="translate(-12 -12)">{art.COUNTER}</g>'
    if member.bears_flag:
        drawn += f'<g transform="translate(-11 -15) scale(1.2)">{art.FLAG.format(COLOURS[1 - fighter.seat])}</g>'
    return f'<g aria-hidden="true">{drawn}</g>'


def _odds_tag(look: Outlook, deed: Deed, target: Fighter) -> str:
    roll = deeds.roll_for(look, deed, target)
    if roll is None:
        return ""
    return (
        f'<g transform="{art.at(target.cell)}"><rect x="-15" y="5" width="30" height="13" rx="4" fill="#ffe28a" '
        f'stroke="{INK}"/><text class="odds" y="15.4">{percent(deeds.odds_of(look, roll).deals(1))}</text></g>'
    )
