"""The enemies' figures, our own designs. Each has an outline of its own, so that colour is never needed."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import EnemyKind
from startable.games.masseffect.scene import art
from startable.games.masseffect.scene.art import INK, at, bar, disc, fill, mirrored, shape, stroke, text
from startable.kit.drawing.pictures import round_picture

HALF = 50
"""A figure reaches this far from the origin."""


class _Paint(NamedTuple):
    main: str
    dark: str
    pale: str
    glow: str


_PAINTS = {
    "orange": _Paint("#ffa53d", "#a85416", "#fff0dc", "#ff3b30"),
    "purple": _Paint("#c49bff", "#6a3fb5", "#efe4ff", "#9dff57"),
    "grey": _Paint("#9aa3b0", "#5a6270", "#c3c9d2", "#3a414d"),
}


def _trooper(p: _Paint) -> str:
    return (
        shape("M-30 40V12Q-28 0-12-2H12Q28 0 30 12V40Z", p.dark)
        + shape("M-20-8V-22Q-20-42 0-42Q20-42 20-22V-8L10 4H-10Z", p.main)
        + shape("M-16-25H16V-16L5-13H-5L-16-16Z", INK)
        + stroke("M-11-20H11", p.glow, 4)
        + stroke("M-5-6V0M0-6V0M5-6V0", INK, 2)
        + shape("M-42 18L-38 4L-20 6L14-1L47-7L48 0L22 7L20 14L4 16L3 25H-7L-8 16Z", p.pale)
    )


def _bulwark(p: _Paint) -> str:
    return (
        shape("M-14-26Q-14-46 0-46Q14-46 14-26Z", p.dark)
        + shape("M-37-32H37V22L0 46L-37 22Z", p.pale)
        + shape("M-29-25H29V17L0 36L-29 17Z", p.main)
        + fill("M0-24H28V16L0 35Z", p.dark)
        + shape("M-20-17H20V-7H-20Z", INK)
        + stroke("M-13-12H-6M6-12H13", p.glow, 4)
        + stroke("M-15 4L0 14L15 4", p.pale, 6)
    )


def _stalker(p: _Paint) -> str:
    return (
        mirrored(shape("M14 24Q44 4 44-44Q30-12 8 10Z", p.pale))
        + shape("M0 46L-24 14L-10-4H10L24 14Z", p.dark)
        + shape("M0-46L22-10L0 16L-22-10Z", p.main)
        + shape("M0-26L13-10L0 7L-13-10Z", INK)
        + mirrored(stroke("M3-8L8-12", p.glow, 3.5))
    )


def _warden(p: _Paint) -> str:
    return (
        shape("M-36 42L-30 2H30L36 42Z", p.dark)
        + mirrored(shape("M14-2L42-8L44 10L18 14Z", p.pale))
        + shape("M-18-24H18V0L0 16L-18 0Z", p.main)
        + shape("M-30-38L0-47L30-38L20-22H-20Z", p.pale)
        + stroke("M-21-22H21", INK, 5)
        + disc(9, INK, 0, -8)
        + disc(5.5, p.glow, 0, -8)
        + disc(3.5, p.main, 0, -35, INK)
    )


def _duellist(p: _Paint) -> str:
    return (
        shape("M-2-34Q-26-54-44-24Q-28-32-14-22Z", p.main)
        + shape("M-26 42L-20 6H20L26 42Z", p.dark)
        + shape("M0-38Q18-36 17-14Q14 6 0 14Q-14 6-17-14Q-18-36 0-38Z", p.pale)
        + stroke("M-10-20L0-11L10-20", INK, 7)
        + stroke("M-10-20L0-11L10-20", p.glow, 3)
        + shape("M18 18L38-42L45-48L45-38L26 21Z", p.pale)
        + bar("M11 15L33 24", p.main, 5)
    )


def _walker(p: _Paint) -> str:
    return (
        mirrored(bar("M14 0L34 14L26 40H42", p.dark, 9) + shape("M26-38H46V-8H26Z", p.pale))
        + mirrored(disc(4.5, INK, 36, -30) + disc(4.5, INK, 36, -17))
        + shape("M-18-36H18L27-20L19 10H-19L-27-20Z", p.main)
        + shape("M-15-24H15L10-9H-10Z", INK)
        + stroke("M-8-17H8", p.glow, 5)
        + stroke("M-9-2V5M0-2V5M9-2V5", INK, 2.5)
    )


def _thrall(p: _Paint) -> str:
    return (
        mirrored(bar("M10 16L34 10L38-14", p.dark, 7) + bar("M30-28L38-14L39-32M38-14L47-25", p.pale, 3))
        + shape("M-16 6H16L9 42H-9Z", p.dark)
        + stroke("M-9 20H9M-7 29H7", p.pale, 3)
        + shape("M0-42Q21-42 20-20Q19-8 11-4L9 12H-9L-11-4Q-19-8-20-20Q-21-42 0-42Z", p.main)
        + mirrored(disc(6.5, INK, 9, -21) + disc(3.2, p.glow, 9, -21))
        + fill("M-5-7H5L4 8H-4Z", INK)
    )


def _spitter(p: _Paint) -> str:
    return (
        mirrored(bar("M22 16L42 22L44 40", p.dark, 5))
        + disc(12, p.glow, -23, -28, INK)
        + disc(13, p.glow, 0, -34, INK)
        + disc(10, p.glow, 25, -25, INK)
        + shape("M0-28Q36-28 36 4Q34 32 0 32Q-34 32-36 4Q-36-28 0-28Z", p.main)
        + disc(18, p.dark, 0, 3, INK)
        + disc(12.5, INK, 0, 3)
        + fill("M-8 4Q0-6 8 4Q5 20 4 36Q0 46-4 36Q-5 20-8 4Z", p.glow)
        + mirrored(disc(3, INK, 22, -13))
    )


def _grappler(p: _Paint) -> str:
    return (
        mirrored(
            bar("M8 20Q12 42 28 38", p.dark, 6)
            + bar("M16 12Q40 14 34-10", p.dark, 8)
            + shape("M32-4Q10-18 20-44Q24-28 32-22Q38-30 36-46Q58-22 32-4Z", p.pale)
        )
        + shape("M0-16Q24-16 24 8Q20 30 0 30Q-20 30-24 8Q-24-16 0-16Z", p.main)
        + shape("M-15 5Q0-10 15 5Q0 20-15 5Z", p.glow)
        + stroke("M0-1V11", INK, 4.5)
    )


def _hulk(p: _Paint) -> str:
    return (
        mirrored(shape("M10-30L16-48L24-30L38-42L38-20Z", p.pale))
        + shape("M0-36Q46-38 46-2L22 40H-22L-46-2Q-46-38 0-36Z", p.main)
        + mirrored(shape("M26 0L47-4L48 26L24 28Z", p.dark) + stroke("M33 17V25M40 16V25", INK, 2))
        + shape("M-16-20H16L13 10H-13Z", p.dark)
        + mirrored(stroke("M4-8L10-12", p.glow, 4.5) + shape("M4 10L8-1L12 10Z", p.pale))
    )


def _chorister(p: _Paint) -> str:
    return (
        mirrored(bar("M28-28Q38-12 28 4", p.glow, 3) + bar("M38-36Q53-12 38 12", p.glow, 3))
        + shape("M0-48Q20-34 20-4L30 44L14 36L0 46L-14 36L-30 44L-20-4Q-20-34 0-48Z", p.dark)
        + shape("M-13 4H13L18 30L0 22L-18 30Z", p.main)
        + shape("M0-36L19-24V0L0 12L-19 0V-24Z", p.pale)
        + disc(12, INK, 0, -12)
        + disc(8, "none", 0, -12, p.glow)
        + disc(3.5, p.glow, 0, -12)
    )


_FIGURES: dict[str, Callable[[_Paint], str]] = {
    "trooper": _trooper,
    "bulwark": _bulwark,
    "stalker": _stalker,
    "warden": _warden,
    "duellist": _duellist,
    "walker": _walker,
    "thrall": _thrall,
    "spitter": _spitter,
    "grappler": _grappler,
    "hulk": _hulk,
    "chorister": _chorister,
}
_BY_TAG = {
    False: {"ranged": ("trooper", "spitter"), "pinned": ("bulwark", "grappler"), "rush": ("stalker", "thrall")},
    True: {"ranged": ("warden", "chorister"), "pinned": ("walker", "hulk"), "rush": ("duellist", "hulk")},
}
"""For a pack's minions and elites: the figures that suit each tag, best first."""
_CREST = "M0-27L7-20L19-23L19-11L27-3L20 6L20 19H-20L-20 6L-27-3L-19-11L-19-23L-7-20Z"
"""What an elite stands on."""
TAGS = {
    "ranged": disc(4.5, "none", rim=INK) + stroke("M0-7V7M-7 0H7", INK, 1.5),
    "rush": stroke("M-6-5l5 5l-5 5M1-5l5 5l-5 5", INK, 2.2),
    "react": stroke("M5 3A5.5 5.5 0 1 1 5-3M6-7V-2H1", INK, 1.8),
    "pinned": stroke("M0-6V6M-6 1Q0 11 6 1M-3-3H3", INK, 2),
}


def _figure_of(box: Box, kind: EnemyKind) -> str:
    """A pack's enemy borrows a figure that suits its tags and, while any is left, that its faction does not have."""
    faction_id, key, *_ = kind.id.split(".")
    if key in _FIGURES:
        return key
    faction = box.factions[faction_id]
    kinds = {other.id.split(".")[1]: other for other in [*faction.minions, *faction.elites.values()]}
    figures = {name: name for name in kinds if name in _FIGURES}
    for name, other in kinds.items():
        suited = [figure for tag in other.tags for figure in _BY_TAG[other.elite].get(tag, ())] + list(_FIGURES)
        figures.setdefault(name, next((figure for figure in suited if figure not in figures.values()), suited[0]))
    return figures[key]


def _paint_of(kind: EnemyKind, asleep: bool) -> str:
    return "grey" if asleep else "purple" if kind.id.startswith("reaper.") else "orange"


@cache
def _drawing(figure: str, paint: str) -> str:
    return _FIGURES[figure](_PAINTS[paint])


def drawing(box: Box, kind: EnemyKind, asleep: bool = False) -> str:
    if kind.image:
        paint = _PAINTS[_paint_of(kind, asleep)]
        veil = stroke("M-32-32L32 32M-43-9L9 43M-9-43L43 9", paint.main, 9) * asleep
        return f"{disc(HALF - 1, paint.main, rim=INK)}{round_picture(kind.image, HALF - 6)}{veil}"
    return _drawing(_figure_of(box, kind), _paint_of(kind, asleep))


def symbol_id(box: Box, kind: EnemyKind, asleep: bool = False) -> str:
    return f"me-{kind.image.partition('.')[0] or _figure_of(box, kind)}-{_paint_of(kind, asleep)}"


def symbols(box: Box) -> str:
    drawings = {symbol_id(box, kind, grey): drawing(box, kind, grey) for kind in box.kinds for grey in (False, True)}
    figures = "".join(art.symbol(key, drawn, HALF) for key, drawn in drawings.items())
    return f'{figures}<g id="me-crest">{CREST}</g><g id="me-badges">{BADGES}</g>'


CREST = f'<path d="{_CREST}" fill="#3a1218" stroke="#ffcf4a" stroke-width="1.8" stroke-linejoin="round"/>'
BADGES = disc(7.5, "#b3141f", -12, 16, INK) + (
    f'<path d="M4.5 8.5H19.5V17Q19.5 22 12 25Q4.5 22 4.5 17Z" fill="#0f4aa8" stroke="{INK}" stroke-width="1.6"/>'
)
"""They hold its attack, and the damage that it still needs."""


def token(box: Box, kind: EnemyKind, asleep: bool = False, counted: bool = True) -> str:
    """A whole token, 54 units across, that needs no symbols. Without `counted`, its shield shows no number."""
    drawn = CREST * kind.elite + at(0, -2, drawing(box, kind, asleep), 0.42) + BADGES
    drawn += text(kind.attack, -12, 20.2, 12, "#fff") + text(kind.shields[0], 12, 20.2, 12, "#fff") * counted
    corners = ((-20, -19), (20, -19), (-21, -2), (21, -2))
    tags = zip(corners, kind.tags, strict=False)
    return drawn + "".join(at(x, y, disc(9, "#fff", rim=INK) + TAGS[tag], 0.7) for (x, y), tag in tags)
