"""The characters on the board, and what a click on one does."""

from collections.abc import Sequence

from startable.engine.scene import Scene
from startable.games.aristeia.rules import dome, moves
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import aiming, art, forecasts, members, sprites, words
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
_WHERE |= {"waiting": "the Bench", "bench": "the Bench", "infirmary": "the Infirmary"}
_AT = {name: art.at(cell) for cell, name in enumerate(dome.NAMES)}


def draw(ctx: SceneContext, offered: list[AimedAction], scene: Scene) -> None:
    """What a click on a figure does comes and goes with each decision, so that is a part of its own, above it."""
    if ctx.asked == "order" or ("place" in ctx.verbs and ctx.question and ctx.question.target):
        scene.board["concerned"] = _concerned(ctx)
    board, assets = scene.board, ctx.assets
    for member in ctx.members:
        board[f"figure-{assets.characters[member.id].index}"] = _figure(assets, member, ctx.names[member.seat])
    picking = "target" in ctx.verbs or "plan" in ctx.verbs or ctx.asked == "hex"
    aiming_at = any(not aimed.why_unusable for aimed in offered)  # or else the desk says why, for all targets at once
    for member in ctx.members if picking or aiming_at else ():
        character = assets.characters[member.id]
        pick = picked_by(ctx, member.id) if picking else ()
        choices = (
            _choices(ctx, offered, ctx.table.fighters[character.index]) if aiming_at and member.away is None else ()
        )
        menu = f"on-{character.index}" if choices else None
        if menu:
            scene.menus[menu] = _menu(character.name, choices)
        if pick or menu:
            usable = [choice for choice in choices if choice.actions]
            board[f"target-{character.index}"] = _target(assets, member, pick, menu, usable)
    for aimed in offered:
        targets = ctx.table.cast if aimed.verb in ctx.verbs else ()
        if tags := "".join([_odds_tag(ctx, aimed, target) for target in targets if aimed.on(target) in ctx.allowed]):
            board[f"odds-{aimed.verb}"] = f'<g class="marker" aria-hidden="true"{shown_with(aimed.verb)}>{tags}</g>'


def _placed(member: Member) -> str:
    return (
        _AT[member.place] if member.away is None else f"translate{art.off_board(member.away, member.seat, member.rank)}"
    )


def _status(assets: Assets, member: Member, fighter: Fighter) -> str:
    marks = "".join([f", {name}" for _, name, _ in members.conditions(assets.box, member, fighter)])
    return f"at {_WHERE[member.place]}, {fighter.health()} of {fighter.character.hp} HP{marks}."


@memoized
def _figure(assets: Assets, member: Member, player: str) -> str:
    fighter, inside = members.fighter_of(assets, member), member.away is None
    spot = h.attributes_text(controls.spot(f"{fighter.character.name}: {player}, {_status(assets, member, fighter)}"))
    style = "figure" + " active" * member.active + " fallen" * (member.away == dome.INFIRMARY)
    follow, picture = (
        ' data-follow="closely"' * (member.active and inside),
        h.escaped(sprites.figure(member.id, member.seat)),
    )
    return (
        f'<g class="{style}"{spot} data-glide{follow} transform="{_placed(member)}"><circle class="halo" r="18"/>'
        f'<use href="#{picture}" x="-17" y="-17" width="34" height="34"/>'
        f"{members.badges(member, fighter) if inside else ''}</g>"
    )


@memoized
def _menu(name: str, choices: tuple[Choice, ...]) -> str:
    return controls.menu(Menu(name, _small_print(choices), choices))


@memoized
def _target(assets: Assets, member: Member, pick: tuple[str, ...], menu: str | None, usable: list[Choice]) -> str:
    """A click sends `pick`, or else opens the `menu`, of whose choices some are `usable`."""
    fighter = members.fighter_of(assets, member)
    lines = [
        f"{fighter.character.name}: {_status(assets, member, fighter)}",
        *(f"{choice.label}: {choice.note or 'no roll'}" for choice in usable),
        _small_print(usable),
    ]
    uses = {moves.verb_of(choice.actions[0]): choice.actions for choice in usable}
    spot = h.attributes_text(controls.spot("\n".join(filter(None, lines)), menu, actions=pick, by_tool=uses))
    style = "target" + " choice" * bool(pick) + " in-reach" * bool(usable)
    return f'<circle class="{style}"{spot} r="18" transform="{_placed(member)}"/>'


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
    """The action that simply names this character or aims at its hex, if the decision is one of those."""
    if ctx.asked == "hex":
        return ctx.if_legal(f"place {ctx.place_of(key)}")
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
        f'<g transform="{art.at(target.cell)}"><rect x="-15" y="-21" width="30" height="13" rx="4" fill="#ffe28a" '
        f'stroke="{INK}"/><text class="odds" y="-10.6">{percent(odds_on.chance)}</text></g>'
    )
