"""The drawings that a table's page holds once, and the markup that shows one. Stored moments name them by their ids."""

from collections.abc import Sequence
from itertools import combinations

from markupsafe import Markup

from startable.games.void.rules import grid
from startable.games.void.rules.box import BOULDERS, DRAIN, REFRESH, Box, Kind, exits_of, kind_of
from startable.games.void.scene import art, artifacts, country, tokens
from startable.kit.drawing.seats import emblem

BACK = "void-back"
LAND = Markup('<use href="#void-land"/>')
FRAME = Markup('<use href="#void-frame"/>')
"""A card's outline, which takes its stroke from the spot that holds it."""
FACE_DOWN = Markup('<use href="#void-face-down"/>')
GOAL = Markup('<use href="#void-goal"/>')
_ACTS_ONCE = (DRAIN, REFRESH, BOULDERS)
_SPENT = "spent"


def face_id(kind: Kind, exits: str) -> str:
    return f"void-card-{kind.id}-{exits}"


def card_id(box: Box, card: int) -> str:
    """For a card as the rules pack it."""
    return face_id(box.kinds[kind_of(card)], grid.EXIT_NAMES[exits_of(card)])


def pawn_id(seat: int) -> str:
    return f"void-pawn-{seat}"


def angle_id(quarters: int) -> str:
    return f"void-angle-{quarters}"


def use(symbol: str, size: int = 100) -> Markup:
    """Shows a symbol around the origin."""
    return Markup(f'<use href="#{symbol}" x="-{size // 2}" y="-{size // 2}" width="{size}" height="{size}"/>')


def face(kind: Kind, exits: str, size: int = 100) -> Markup:
    return use(face_id(kind, exits), size)


def face_up(kind: Kind, exits: str) -> Markup:
    """A card as it lies open on the board, where one that acts only on discovery is spent."""
    return face(kind, _SPENT if kind.effect in _ACTS_ONCE else exits)


def laid(seat: int) -> Markup:
    """The back of a card that this seat laid."""
    return use(BACK) + Markup(f'<use href="#void-laid-{seat}"/>')


def _surveyed_name(seats: Sequence[int]) -> str:
    return f"surveyed-{''.join(map(str, seats))}"


def surveyed(seats: Sequence[int]) -> Markup:
    return Markup(f'<use href="#void-{_surveyed_name(seats)}"/>' * bool(seats))


def _symbol(name: str, drawing: str, view_box: str = art.CARD_BOX) -> str:
    return f'<symbol id="{name}" viewBox="{view_box}">{drawing}</symbol>'


def sprite(box: Box) -> str:
    faces = [(kind, grid.EXIT_NAMES[exits]) for kind in box.kinds for exits in kind.orientations]
    seats = range(box.players)
    groups = [group for size in seats for group in combinations(seats, size + 1)]
    shared = {
        "land": country.land(),
        "frame": f'<rect {art.OUTLINE} fill="none"/>',
        "rock": art.ROCK,
        "face-down": tokens.caption("face down", "#e9dcff"),
        "goal": tokens.caption("GOAL", "#8ff4ff"),
        **{f"tunnel-{exits}": f'<use href="#void-rock"/>{art.tunnel(exits)}' for _, exits in faces},
        **{_surveyed_name(group): tokens.surveyed_mark(group) for group in groups},
        **{f"laid-{seat}": tokens.laid_mark(seat) for seat in seats},
    }
    drawn = [f'<g id="void-{name}">{drawing}</g>' for name, drawing in shared.items()]
    drawn += [_symbol(face_id(k, exits), f'<use href="#void-tunnel-{exits}"/>{art.feature(k)}') for k, exits in faces]
    drawn += [
        _symbol(face_id(kind, _SPENT), f'<use href="#void-tunnel-{exits}"/>{art.spent(kind)}')
        for kind, exits in faces
        if kind.effect in _ACTS_ONCE
    ]
    drawn += [_symbol(BACK, art.BACK)]
    drawn += [_symbol(angle_id(quarters), tokens.angle(quarters)) for quarters in range(1, grid.SIDES)]
    for seat in seats:
        drawn.append(_symbol(pawn_id(seat), tokens.pawn(seat), "-40 -40 80 80"))
        drawn.append(_symbol(f"void-emblem-{seat}", emblem(seat), "-12.5 -12.5 25 25"))
    pictures = {artifacts.symbol_id(artifact): artifacts.picture(artifact) for artifact in box.artifacts}
    drawn += [_symbol(name, picture) for name, picture in pictures.items()]
    return f"<defs>{''.join(drawn)}</defs>"
