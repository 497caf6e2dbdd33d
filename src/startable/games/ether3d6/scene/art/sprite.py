"""The symbols that the page holds once. Old lines of the log refer to their ids, so keep those."""

from functools import cache, lru_cache

from markupsafe import Markup

from startable.games.ether3d6.rules.box import HOUSING_NAMES, SIDES, SYMBOL_NAMES, TECHNICIANS
from startable.games.ether3d6.rules.cards import LAST_SETBACK
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.scene.art import apparatus, pictures, room, shapes
from startable.games.ether3d6.schema import Awards, Cards
from startable.kit.drawing.pictures import round_picture

RIBBONS = dict(zip(AWARD_NAMES, ("#1fa596", "#d9823b", "#4a7fd6", "#b04a9c"), strict=True))
_WINDOW_HALF = 100


def _square(name: str, size: int, picture: str) -> str:
    return f'<symbol id="e3-{name}" viewBox="{-size / 2:g} {-size / 2:g} {size} {size}">{picture}</symbol>'


def _cropped(name: str, half: int, picture: str) -> str:
    box = pictures.view_box(half)
    return f'<symbol id="e3-{name}" viewBox="{box}" preserveAspectRatio="xMidYMid slice">{picture}</symbol>'


def medal(name: str, image: str) -> Markup:
    """An award, 32 units across. `image` is its own picture, if a pack gave it one."""
    return round_picture(image, 15) if image else Markup(shapes.medal(RIBBONS[name]))


def _card(name: str, image: str) -> str:
    half = pictures.CARD_HALF if image else pictures.BANNER_HALF
    return _cropped(name, half, pictures.of_card(name, image, half))


@lru_cache(maxsize=8)
def symbols(cards: Cards, awards: Awards) -> str:
    medals = (_square(f"medal-{name}", 32, medal(name, getattr(awards, name).image)) for name in RIBBONS)
    return "".join([shared(), *medals, *(_card(name, getattr(cards, name).image) for name in pictures.CARDS)])


@cache
def shared() -> str:
    """Those that no pack changes."""
    things = {"crystal": apparatus.CRYSTAL, "jar": apparatus.JAR, "leaks": apparatus.LEAKS}
    things |= {"coil": apparatus.COIL, "dish": apparatus.DISH, "missile": apparatus.MISSILE}
    for number, name in enumerate(HOUSING_NAMES):
        things |= {
            f"housing-{name}": apparatus.housing(number, False),
            f"charged-{name}": apparatus.housing(number, True),
        }
    return "".join(
        [
            room.PAINTS,
            f'<g id="e3-room">{room.backdrop()}</g><g id="e3-panes">{room.panes()}</g>',
            _square("die-0", 42, shapes.hidden_die("currentColor")),
            *(_square(f"die-{face}", 42, shapes.solid_die(face, "currentColor")) for face in range(1, SIDES + 1)),
            *(_square(name, 26, shapes.symbol(n, shapes.SYMBOL_COLOURS)) for n, name in enumerate(SYMBOL_NAMES)),
            *(_square(f"seat-{seat}", 26, shapes.seat_shape(seat)) for seat in range(TECHNICIANS)),
            *(_square(name, 80, picture) for name, picture in things.items()),
            *(_cropped(f"window-{n}", _WINDOW_HALF, pictures.window(n, _WINDOW_HALF)) for n in range(LAST_SETBACK + 1)),
        ]
    )
