"""The characters on the board, and what a click on one does."""

from collections.abc import Sequence

from startable.engine.scene import Scene
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.table import Fighter
from startable.games.aristeia.scene import aiming, art, forecasts, members, words
from startable.games.aristeia.scene.aiming import AimedAction
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.members import Member
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import Choice, Menu
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import percent
from startable.kit.drawing.seats import INK

_WHERE = {
    name: name + ("" if site == dome.NO_SITE else f" in {words.site_name(site)}")
    for name, site in zip(dome.NAMES, map(dome.site_at, range(dome.CELLS)), strict=True)
}
_AT = {name: art.at(cell) for cell, name in enumerate(dome.NAMES)}


def draw(ctx: SceneContext, offered: list[AimedAction], scene: Scene) -> None:
    if ctx.asked == "order" or ("place" in ctx.verbs and ctx.question and ctx.question.target):
        scene.board["concerned"] = _concerned(ctx)
    board, players = scene.board, ctx.names
    picking = "target" in ctx.verbs or "plan" in ctx.verbs
    for member in ctx.members:
        if member.away is not None:
            continue
        character = ctx.assets.characters[member.id]
        pick = picked_by(ctx, member.id) if picking else ()
        choices = _choices(ctx, offered, ctx.table.fighters[character.index]) if offered else ()
        menu = f"on-{character.index}" if choices else None
        if menu:
            scene.menus[menu] = controls.menu(Menu(character.name, _small_print(choices), choices))
        usable = [choice for choice in choices if choice.actions]
        board[f"figure-{character.index}"] = _figure(ctx.assets, member, players[member.seat], pick, menu, usable)
    for aimed in offered:
        targets = ctx.table.cast if aimed.verb in ctx.verbs else ()
        tags = "".join([_odds_tag(ctx, aimed, target) for target in targets if aimed.on(target) in ctx.allowed])
        board[f"odds-{aimed.verb}"] = f'<g class="marker" aria-hidden="true"{shown_with(aimed.verb)}>{tags}</g>'


@memoized
def _figure(
    assets: Assets, member: Member, player: str, pick: tuple[str, ...], menu: str | None, usable: list[Choice]
) -> str:
    """A click sends `pick`, or else opens the `menu`, of whose choices some are `usable`."""
    fighter, character = members.fighter_of(assets, member), assets.characters[member.id]
    lines = [
        f"{character.name}: {player}, at {_WHERE[member.place]}, {fighter.health()} of {character.hp} HP.",
        *(f"{name}: {text}." for _, name, text in members.conditions(assets.box, member, fighter)),
        *(f"{choice.label}: {choice.note or 'no roll'}" for choice in usable),
        _small_print(usable),
    ]
    uses = {moves.verb_of(choice.actions[0]): choice.actions for choice in usable}
    spot = h.attributes_text(controls.spot("\n".join(filter(None, lines)), menu, actions=pick, by_tool=uses))
    style = "figure" + " active" * member.active + " choice" * bool(pick) + " in-reach" * bool(usable)
    picture = art.figure(assets.emblem(character), member.seat)
    return (
        f'<g class="{style}"{spot} data-glide{" data-follow" * member.active} transform="{_AT[member.place]}">'
        f'<circle class="halo" r="18"/><g data-flash="{fighter.damage}">{picture}</g>'
        f"{members.badges(member, fighter)}</g>"
    )


def shown_with(tool: str) -> str:
    return h.attributes_text(controls.with_tool(tool))


def _concerned(ctx: SceneContext) -> str:
    """Rings those whom the question is about."""
    assert ctx.question is not None
    keys = (ctx.question.target, ctx.question.subject if ctx.asked == "order" else None)
    places = [member.place for member in ctx.members if member.id in keys and member.away is None]
    rings = [f'<circle r="21" transform="{_AT[place]}"/>' for place in places]
    return f'<g class="concerned" aria-hidden="true">{"".join(rings)}</g>'


def picked_by(ctx: SceneContext, key: str) -> tuple[str, ...]:
    """The action that simply names this character, if the decision is one of those."""
    return ctx.if_legal(f"target {key}") or ctx.if_legal(f"plan {key}")


def _choices(ctx: SceneContext, offered: list[AimedAction], target: Fighter) -> tuple[Choice, ...]:
    user = ctx.table.fighters[ctx.table.active]
    relation = aiming.SELF if target is user else aiming.ALLY if target.seat == user.seat else aiming.ENEMY
    return tuple([_choice(ctx, aimed, user, target) for aimed in offered if relation in aimed.suits])


def _choice(ctx: SceneContext, aimed: AimedAction, user: Fighter, target: Fighter) -> Choice:
    if (action := aimed.on(target)) not in ctx.allowed:
        return Choice(aimed.label, (), aimed.why_unusable or aiming.why_not_on(ctx, aimed, user, target))
    odds_on = aiming.odds_on(ctx, aimed, target)
    return Choice(aimed.label, (action,), odds_on.text if odds_on else "")


def _small_print(choices: Sequence[Choice]) -> str:
    return forecasts.SMALL_PRINT if any(choice.actions and choice.note for choice in choices) else ""


def _odds_tag(ctx: SceneContext, aimed: AimedAction, target: Fighter) -> str:
    odds_on = aiming.odds_on(ctx, aimed, target)
    if odds_on is None:
        return ""
    return (
        f'<g transform="{art.at(target.cell)}"><rect x="-15" y="5" width="30" height="13" rx="4" fill="#ffe28a" '
        f'stroke="{INK}"/><text class="odds" y="15.4">{percent(odds_on.chance)}</text></g>'
    )
