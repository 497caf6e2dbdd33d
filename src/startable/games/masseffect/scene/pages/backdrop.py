"""The wreck on the ice moon: the picture above the story, and at the end of a game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from startable.games.masseffect.rules.pieces import Sheet
from startable.games.masseffect.scene import art, portraits
from startable.games.masseffect.scene.art import disc, fill, stroke
from startable.kit.drawing.pictures import picture

Mood = Literal["night", "dawn", "fire"]


class _Light(NamedTuple):
    sky: str
    horizon: str
    planet: str
    ice: str


_LIGHTS: dict[Mood, _Light] = {
    "night": _Light("#070d20", "#27568c", "#8fb4e6", "#7fa6cc"),
    "dawn": _Light("#16204a", "#f0a868", "#ffe9c2", "#d9c3c0"),
    "fire": _Light("#12070d", "#8f2a24", "#d98873", "#8a6a78"),
}
_STARS = "".join(f"M{n * 197 % 1000} {n * n * 53 % 130}h0" for n in range(70))
_RIDGE = "M0 170L60 140L95 156L170 118L230 158L300 146L380 172L700 170L770 136L820 156L890 122L950 152L1000 140V260H0Z"
_FACETS = "M170 118L186 160L230 158ZM60 140L66 168L95 156ZM890 122L902 165L950 152ZM770 136L780 168L820 156Z"
_HULL = (
    fill("M-250 30L-190-8L-40-26L-22-6L-36 8L-18 20L-30 44H-250Z", "#1a2333")
    + fill("M-4-28L60-34L78-66H128L140-40L226-44L246-30V26L226 44H4L14 22L-6 6L10-8Z", "#1a2333")
    + fill("M150-40L196-92H212L204-42ZM246-24H266V-6H246ZM246 2H266V20H246Z", "#121927")
    + fill("M-250 30L-190-8L-40-26L-33-18L-186 0ZM-4-28L60-34L78-66H128L131-59H83L66-27L1-21Z", "#5b6f8f")
    + fill("M140-40L226-44L235-37L143-33Z", "#5b6f8f")
    + fill("M-40-26L-22-6L-36 8L-18 20L-30 44H4L14 22L-6 6L10-8L-4-28Z", "#ff8a2b")
    + fill("M-20-8L-24 8L-8 20L-14 44H-4L4 22L-14 6L-4-10Z", "#ffe28a")
    + stroke("M-200 22L-48 16M30 14L236 8", "#c96a24", 3)
    + stroke("M-150-2V40M-96-10V40M70-22V40M150-28V40M204-30V40", "#0b111c", 1.5)
    + f'<g stroke-dasharray="5 9">{stroke("M-140 4L-56-4M36-10L130-14M90-52H124", "#ffe9b0", 2.5)}</g>'
)
_SMOKE = ((510, 132, 13), (518, 108, 19), (536, 82, 26), (566, 56, 33), (610, 32, 40), (668, 14, 46))


def _drawing(mood: Mood) -> str:
    """The sky is bands of colour, since a gradient that one hidden slide defines would be lost to all."""
    light = _LIGHTS[mood]
    glow = "".join(f'<ellipse cx="500" cy="200" rx="{1150 - 45 * n}" ry="{210 - 13 * n}"/>' for n in range(13))
    planet = (
        disc(58, f"{light.planet}b0")
        + fill("M23-53A58 58 0 0 1-36 45A72 72 0 0 0 23-53Z", f"{light.sky}70")
        + stroke("M-56 10C-138 40-78 44 12 18S128-30 55-19", f"{light.planet}90", 3)
    )
    return (
        fill("M0 0H1000V260H0Z", light.sky)
        + stroke(_STARS, "#ffffffa0", 1.6)
        + f'<g fill="{light.horizon}" fill-opacity=".13">{glow}</g>'
        + art.at(275, 112, planet, 0.8)
        + fill(_RIDGE, "#1b2c47")
        + fill(_FACETS, f"{light.ice}40")
        + fill("M0 186Q500 164 1000 184V260H0Z", light.ice)
        + fill("M610 188L1000 196V222L600 204Z", "#1b2c4770")
        + "".join(disc(radius, "#0b111c4d", x, y) for x, y, radius in _SMOKE)
        + f'<g transform="translate(526 162) rotate(-9) scale(.82)">{_HULL}</g>'
        + fill("M300 226L336 200L372 210L420 196L500 200L560 188L640 190L720 176L790 186L700 230Z", light.ice)
        + fill("M336 200L350 222L372 210ZM420 196L440 216L500 200ZM720 176L728 196L790 186Z", "#ffffff45")
        + fill("M0 214L90 204L210 226L380 232L640 228L830 234L1000 212V260H0Z", "#0e1829")
    )


def _svg(view_box: str, drawing: str) -> Markup:
    frame = f'class="me-backdrop" viewBox="{view_box}" preserveAspectRatio="xMidYMid slice" aria-hidden="true"'
    return Markup(f"<svg {frame}>{drawing}</svg>")


def symbols() -> str:
    return "".join(f'<g id="me-wreck-{mood}">{_drawing(mood)}</g>' for mood in _LIGHTS)


def banner(mood: Mood) -> Markup:
    return _svg("0 0 1000 260", f'<use href="#me-wreck-{mood}"/>')


def pictured(image: str) -> Markup:
    """It is dimmed, since a white heading lies over it."""
    return _svg("0 0 300 200", f'<g opacity=".55">{picture(image, 0, 0, 300, 200)}</g>')


def with_squad(mood: Mood, squad: Sequence[Sheet]) -> Markup:
    """Two of the squad stand at each side of the wreck."""
    places = zip((185, 70, 815, 930), squad, strict=False)
    faces = "".join(art.use(portraits.symbol_id(mate), 52, x, 172) for x, mate in places)
    return _svg("0 70 1000 170", f'<use href="#me-wreck-{mood}"/>{faces}')
