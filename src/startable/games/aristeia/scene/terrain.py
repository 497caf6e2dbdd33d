"""What a pack's pieces put on the floor: tokens, and the reach of auras."""

from startable.engine.scene import Parts
from startable.games.aristeia.rules import dome, from_view, pieces
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.scenario import OPEN
from startable.games.aristeia.rules.teams import Fighter
from startable.games.aristeia.scene import art, dice_text, glossary, marker_art, members
from startable.games.aristeia.scene.assets import Assets
from startable.games.aristeia.scene.context import SceneContext
from startable.games.aristeia.scene.members import Member
from startable.games.aristeia.view import TokenView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.seats import COLOURS, emblem

_WIDEST_AURA = 3
"""A wider one would tint most of the board, and is left to its character's sheet."""


def draw(ctx: SceneContext) -> Parts:
    parts: Parts = {}
    for member in ctx.members:
        if member.away is None and (drawn := _aura(ctx.assets, member)):
            parts[f"aura-{ctx.assets.characters[member.id].index}"] = drawn
    for token in ctx.arena.tokens:
        parts[key_of(dome.CELL_NAMED[token.place])] = _token(ctx.box, token, ctx.names[token.seat])
    return parts


def key_of(cell: int) -> str:
    """Of the part that shows the token on that hex."""
    return f"token-{dome.NAMES[cell]}"


def notes(ctx: SceneContext) -> dict[int, str]:
    """For the label of each hex with a token, a sentence that follows another."""
    tokens = [from_view.read_token(ctx.box, token) for token in ctx.arena.tokens]
    return {t.cell: dice_text.spelled(f" {t.kind.name}: {glossary.token_rule(ctx.box, t.kind)}.") for t in tokens}


@memoized
def _token(box: Box, seen: TokenView, player: str) -> str:
    token = from_view.read_token(box, seen)
    rule = dice_text.spelled(glossary.token_rule(box, token.kind))
    label = f"{seen.place}: {token.kind.name} of {player}: {rule}; {glossary.token_lasts(token.rounds)}."
    sided = token.kind.affects != "everyone"
    owner = f'<g transform="translate(9 -11) scale(.42)">{emblem(seen.seat)}</g>' * sided
    spot = h.attributes_text(controls.spot(label))
    return f'<g class="token"{spot} transform="{art.at(token.cell)}">{marker_art.token(token.kind)}{owner}</g>'


def _spans(fighter: Fighter) -> list[tuple[int, int]]:
    """The ranges at which its skills touch others by their merely being there."""
    auras = [effect for skill in fighter.skills(pieces.BEFORE_ROLL) for effect in skill.effects if effect.is_aura]
    spans = [(1, 1) if e.who == "beside" else (e.nearest, e.farthest) for e in auras if e.who != "target"]
    spans += [(s.nearest, s.farthest) for s in fighter.skills(pieces.ACTIVATION_END) if s.follows != "own"]
    return [span for span in spans if span[1] <= _WIDEST_AURA]


@memoized
def _aura(assets: Assets, member: Member) -> str:
    fighter, floor = members.fighter_of(assets, member), assets.box.scenario.floor
    spans, colour = _spans(fighter), COLOURS[member.seat]
    cells = [
        cell
        for cell, away in enumerate(dome.DISTANCES[fighter.cell])
        if floor[cell] == OPEN and any(nearest <= away <= farthest for nearest, farthest in spans)
    ]
    if not cells:
        return ""
    return f'<path class="aura" aria-hidden="true" d="{art.area(cells)}" fill="{colour}" stroke="{colour}"/>'
