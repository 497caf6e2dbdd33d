"""The characters on the board, and what a click on one does."""

from markupsafe import Markup

from startable.engine.scene import Scene
from startable.games.aristeia.rules import dome, moves, states
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import art, deeds, words
from startable.games.aristeia.scene.deeds import Deed
from startable.games.aristeia.scene.outlook import Outlook
from startable.kit.drawing import controls
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.seats import COLOURS, INK


def draw(look: Outlook, offered: list[Deed], scene: Scene) -> None:
    standing = [fighter for fighter in look.table.cast if fighter.in_arena()]
    for fighter in standing:
        scene.board[f"figure-{fighter.index}"] = _figure(look, fighter, offered, scene)
    for deed in offered:
        tags = "".join(_odds_tag(look, deed, target) for target in standing if deed.on(target) in look.legal)
        shown = art.written(controls.with_tool(deed.verb))
        scene.board[f"odds-{deed.verb}"] = Markup(f'<g class="marker" aria-hidden="true"{shown}>{tags}</g>')


def picked_by(look: Outlook, fighter: Fighter) -> tuple[str, ...]:
    """The action that simply names this character, if the decision is one of those."""
    key = fighter.character.id
    return look.if_legal(f"target {key}") or look.if_legal(f"plan {key}")


def conditions(look: Outlook, fighter: Fighter) -> list[tuple[str, str, str]]:
    """All that marks a character: a style, a short name and an explanation for each."""
    table, found = look.table, []
    for style, held, size in (("fresh", fighter.fresh, 2), ("fading", fighter.fading, 1)):
        for name in states.names_of(held):
            stack = f" ×{fighter.poison}" if name == "poisoned" and fighter.poison > 1 else ""
            lasts = "goes after its next activation" if size == 1 else "flips to blue after its next activation"
            text = "; ".join(filter(None, [words.STATE_RULES.get(name), lasts]))
            found.append((style, words.state_name(name, size) + stack, text))
    found += [("boon", boon.name, words.effects(look.box, boon)) for boon in fighter.boons]
    if table.holder == fighter.index:
        found.append(("prize", "Human Target", "holds the counter"))
    if table.teams[fighter.seat].bearer == fighter.index:
        found.append(("prize", "Flag", "carries the rival's flag"))
    if fighter.tokens:
        noun = "Trophies" if table.scenario.contest == "trophies" else "VP tokens"
        found.append(("prize", f"{noun} {fighter.tokens}", "see the scenario's objectives"))
    return found


def _choice(look: Outlook, deed: Deed, target: Fighter) -> Choice:
    label = f"{deed.name}, {deed.cost if look.asked == 'act' else 0} AP"
    if why := deeds.obstacle(look, deed, target):
        return Choice(label, note=why)
    roll = deeds.roll_for(look, deed, target)
    return Choice(label, (deed.on(target),), deeds.forecast(look, roll) if roll else "")


def _figure(look: Outlook, fighter: Fighter, offered: list[Deed], scene: Scene) -> Markup:
    table, character = look.table, fighter.character
    marks = "".join(f" {name}." for _, name, _ in conditions(look, fighter))
    facts = (
        f"{look.names[fighter.seat]}, at {dome.NAMES[fighter.cell]}, {fighter.health()} of {character.hp} HP.{marks}"
    )
    choices = tuple(_choice(look, d, fighter) for d in offered if deeds.suits(d, table.fighters[table.active], fighter))
    usable = [choice for choice in choices if choice.actions]
    menu = f"on-{fighter.index}" if choices else None
    if menu:
        text = "Odds are before Switches and Tactics." if any(choice.note for choice in usable) else ""
        scene.menus[menu] = controls.menu(Menu(character.name, text, choices))
    label = "\n".join([f"{character.name}: {facts}", *(f"{choice.label}: {choice.note}" for choice in usable)])
    uses = {moves.verb_of(choice.actions[0]): choice.actions for choice in usable}
    action = picked_by(look, fighter)
    spot = art.written(controls.spot(label, menu, actions=action, by_tool=uses))
    active = fighter.index == table.active
    style = "figure" + " active" * active + " choice" * bool(action) + " in-reach" * bool(usable)
    return Markup(
        f'<g class="{style}"{spot} data-glide{" data-follow" * active} transform="{art.at(fighter.cell)}">'
        f'<circle class="halo" r="18"/><g data-flash="{fighter.damage}">'
        f"{art.figure(look.emblem(fighter), fighter.seat)}</g>{_badges(look, fighter)}</g>"
    )


def _badges(look: Outlook, fighter: Fighter) -> str:
    table = look.table
    drawn = (
        f'<circle cx="11" cy="-10" r="6.6" fill="{"#c4221a" if fighter.damage else INK}" stroke="{art.PALE}"/>'
        f'<text class="health" x="11" y="-6.3">{fighter.health()}</text>'
    )
    if fighter.fresh | fighter.fading:
        drawn += f'<path d="M-13-2L-8 3L-13 8L-18 3Z" fill="#ff8fc7" stroke="{INK}"/>'
    if table.holder == fighter.index:
        drawn += f'<g transform="translate(-12 -12)">{art.COUNTER}</g>'
    if table.teams[fighter.seat].bearer == fighter.index:
        drawn += f'<g transform="translate(-11 -15) scale(1.2)">{art.FLAG.format(COLOURS[1 - fighter.seat])}</g>'
    return f'<g aria-hidden="true">{drawn}</g>'


def _odds_tag(look: Outlook, deed: Deed, target: Fighter) -> str:
    roll = deeds.roll_for(look, deed, target)
    if roll is None:
        return ""
    return (
        f'<g transform="{art.at(target.cell)}"><rect x="-15" y="5" width="30" height="13" rx="4" fill="#ffe28a" '
        f'stroke="{INK}"/><text class="odds" y="15.4">{words.percent(deeds.odds_of(look, roll).deals(1))}</text></g>'
    )
