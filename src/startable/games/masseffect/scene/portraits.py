"""The squadmates' portraits, our own designs. Without a picture, a sheet's core ability decides which it has."""

from functools import cache

from markupsafe import Markup

from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.pieces import Sheet
from startable.games.masseffect.scene import art
from startable.games.masseffect.scene.art import INK, disc, fill, mirrored, shape, stroke
from startable.kit.drawing.pictures import round_picture

RADIUS = 50
COLOURS = {"command": "#f4f4f0", "aim": "#6cc4ff", "analysis": "#7ff0e0", "drone": "#f7a8e0", "rage": "#b6e36b"}
_BACKDROPS = {"command": "#5d7fb0", "aim": "#2c6ea6", "analysis": "#14666b", "drone": "#8c3f7f", "rage": "#587a28"}
_OTHER_BACKDROPS = ("#b3541e", "#c9a227", "#a3243b", "#6a4fc0", "#23272f")
"""For a pack's squadmates, whose core ability someone else has too."""
_SHOULDERS = "M-39 30Q-32 19-13 17H13Q32 19 39 30A49 49 0 0 1-39 30Z"
_HEAD = "M-20-12Q-20-35 0-35Q20-35 20-12Q20 5 11 14Q0 23-11 14Q-20 5-20-12Z"
_HEAD_SHADE = "M7-33Q19-30 19-12Q19 5 10 13.5Q5 17.5 0 17.5Q14 6 13-10Q13-24 7-33Z"


def _commander(look: str) -> str:
    """An officer with a headset and a gold chevron."""
    behind, hair = {
        "female": (
            shape("M-9-36A10 9 0 1 1 9-36Z", "#23192b") + shape("M-23-14Q-27 8-19 15H19Q27 8 23-14Z", "#23192b"),
            shape("M-22-6Q-27-39 0-39Q27-39 22-6Q19-20 9-26Q-4-16-18-17Z", "#23192b")
            + stroke("M7-33Q-4-24-17-22", "#e9e6f2", 3)
            + fill("M-6 8Q0 5.5 6 8Q0 13.5-6 8Z", "#8f2f36"),
        ),
        "male": (
            "",
            shape("M-21-12L-22-31Q0-45 22-31L21-12L16-24Q0-29-16-24Z", "#23192b")
            + fill("M-20-6Q-15 5-8 3.5Q0 1 8 3.5Q15 5 20-6Q21 20 0 22Q-21 20-20-6Z", "#23192b")
            + stroke("M-5 9H5", "#d9a07c", 2.4)
            + stroke("M-13-32L-5-34", "#e9e6f2", 2.5),
        ),
    }[look]
    eye = fill("M4-9Q9-14 14-9Q9-5.5 4-9Z", "#fdfdfd") + disc(2.5, INK, 8.6, -9.4) + stroke("M4-15L15-17", INK, 2.4)
    return (
        behind
        + shape(_SHOULDERS, "#1c2b47")
        + mirrored(shape("M22 19Q34 21 39 30L31 38L20 31Z", "#e8ecf3"))
        + shape("M-13 10H13L16 24L0 31L-16 24Z", "#2f4770")
        + stroke("M-10 35L0 41L10 35", "#ffcf4a", 4)
        + shape(_HEAD, "#c58a5e")
        + fill(_HEAD_SHADE, "#a66c45")
        + mirrored(eye)
        + stroke("M1-7L3 0H-1", "#7d4a2c", 1.6)
        + hair
        + stroke("M-22-3Q-21 9-12 10", "#e8ecf3", 2.2)
        + shape("M-26-13H-19V0H-26Z", "#e8ecf3")
        + disc(2.4, "#5fe0f5", -11, 10)
    )


_MARKSMAN = (
    stroke("M24 24L36-29", INK, 8)
    + stroke("M24 24L36-29", "#aeb9c9", 4)
    + shape("M25-6L31-5L34-19L28-20Z", "#39465c")
    + shape(_SHOULDERS, "#27384f")
    + shape("M0-45Q25-36 29-6Q30 14 18 23H-18Q-30 14-29-6Q-25-36 0-45Z", "#33496b")
    + fill("M0-36Q21-28 23-5Q22 14 0 21Q-22 14-23-5Q-21-28 0-36Z", "#111a2b")
    + mirrored(
        fill("M0-17Q8-30 18-22Q24-8 17 5Q10 16 0 19Z", "#e6ddc8")
        + disc(7.2, INK, 10, -8)
        + disc(5.4, "#ffb02e", 10, -8)
        + disc(2.7, INK, 9.6, -8)
        + fill("M0-9L22-21L19-25L0-18Z", "#7d6b55")
        + stroke("M9 5L13 3M7 10L11 8", "#a8987d", 1.6)
    )
    + shape("M0-10L5.5 0L0 14L-5.5 0Z", "#4a5568")
    + shape("M-23 17Q0 30 23 17L26 26Q0 42-26 26Z", "#6cc4ff")
    + shape("M-17 31L-7 34L-11 47L-21 44Z", "#4a9fdc")
)
"""A hooded, owl-eyed marksman with a rifle on his back."""

_SEER = (
    disc(39, "none", 0, -5, "#7ff0e0")
    + shape("M0-39Q27-39 27-8Q27 10 34 22Q20 28 12 18H-12Q-20 28-34 22Q-27 10-27-8Q-27-39 0-39Z", "#f1f6fb")
    + shape(_SHOULDERS, "#3b2f73")
    + shape("M-8 10H8L10 21L0 36L-10 21Z", "#62bfa6")
    + mirrored(shape("M10 17L20 19L6 44L0 36Z", "#ffcf4a") + shape("M18-12L34-22Q31-3 18 2Z", "#62bfa6"))
    + shape("M-19-12Q-19-34 0-34Q19-34 19-12Q18 6 0 20Q-18 6-19-12Z", "#8fe3c8")
    + fill("M8-32Q18-28 18-12Q17 5 1 18Q13 2 13-11Q13-24 8-32Z", "#62bfa6")
    + mirrored(
        fill("M0-37Q21-37 21-11Q14-27 0-30Z", "#f1f6fb")
        + fill("M3-6Q7-15 17-12Q13-3 3-6Z", INK)
        + fill("M6-7.5Q9-12 14-11Q11-6 6-7.5Z", "#fdfdfd")
        + disc(1.1, "#1f7a70", 11, 0)
        + disc(1.1, "#1f7a70", 9, 3.5)
    )
    + shape("M0-27L4-20L0-13L-4-20Z", "#ffcf4a")
    + fill("M-4.5 8Q0 6 4.5 8Q0 12.5-4.5 8Z", "#1f5f66")
    + mirrored(disc(4, "#d8fffa", 38, 3) + disc(2.6, "#d8fffa", 27, -33))
)
"""A white-haired scholar in a ring of floating lights."""

_ENGINEER = (
    shape(_SHOULDERS, "#d9772b")
    + mirrored(stroke("M17 24L15 45", "#4a2a1a", 5))
    + shape("M-8 33H8V44H-8Z", "#2b3342")
    + disc(2, "#7dffb5", -3, 38.5)
    + disc(2, "#f7a8e0", 3, 38.5)
    + stroke("M-22-26L-29-35", "#e8ecf3", 2.5)
    + disc(3.5, "#f7a8e0", -29, -35, INK)
    + mirrored(shape("M28-15H35V3H28Z", "#8a94a6"))
    + shape("M-21 16H21L23 27Q0 33-23 27Z", "#8a94a6")
    + shape("M-31-7A31 31 0 1 1 31-7A31 31 0 1 1-31-7Z", "#e8ecf3")
    + shape("M-25-6A25 24 0 1 1 25-6A25 24 0 1 1-25-6Z", "#33204a")
    + fill("M-18-6Q-18-23 0-23Q18-23 18-6Q17 15 0 16Q-17 15-18-6Z", "#f3c6b4")
    + fill("M-20-8Q-21-28 0-28Q21-28 20-8L13-17L9-13L3-20L-4-14L-9-19Z", "#ff6fb8")
    + stroke("M-18-6H18", "#4a2a1a", 4)
    + mirrored(disc(8, "#ffcf4a", 9, -5, INK) + disc(5.2, "#1c5f7a", 9, -5) + disc(1.7, "#fdfdfd", 7.5, -6.5))
    + fill("M-6 7H7Q1 15-6 7Z", "#8f2f36")
    + stroke("M-22-13Q-19-23-10-26", "#fdfdfd", 2)
)
"""A grinning engineer in goggles and a round helmet."""

_BRUTE = (
    shape(_SHOULDERS, "#3d3f47")
    + mirrored(
        shape("M20 8Q40 2 47 14Q45 25 36 33L22 28Z", "#9a5a2c")
        + disc(2, "#f0dba0", 37, 16)
        + shape("M19-27L35-32Q35-18 24-14Z", "#7e8a80")
    )
    + shape("M0-35Q22-35 26-14Q34 4 28 18Q18 34 0 34Q-18 34-28 18Q-34 4-26-14Q-22-35 0-35Z", "#a3ad9f")
    + fill("M12-32Q23-28 25-14Q33 4 27 17Q20 29 8 32Q24 16 20-6Q19-22 12-32Z", "#7e8a80")
    + mirrored(
        fill("M8-12L21-17L19-8L10-7Z", INK) + disc(2.3, "#ffb02e", 15, -11) + stroke("M6-15L22-22", "#4e584f", 4)
    )
    + stroke("M-19-2L-24 5M-14 0L-18 6", "#b6e36b", 2.6)
    + shape("M-21 13Q0 7 21 13Q18 28 0 29Q-18 28-21 13Z", "#7e8a80")
    + stroke("M-19 17Q0 12 19 17", INK, 2.4)
    + mirrored(shape("M12 19Q13 9 22 0Q24 13 19 21Z", "#fff6df") + disc(1.8, INK, 6, 6))
    + shape("M-8 0Q-6-24 1-44Q5-22 8 0Q0 5-8 0Z", "#fff6df")
    + fill("M2-36Q4-20 7-0.5L2 1.5Z", "#d9c9a3")
)
"""A horned and tusked veteran."""

_BUSTS = {"aim": _MARKSMAN, "analysis": _SEER, "drone": _ENGINEER, "rage": _BRUTE}


@cache
def _drawing(core: str, look: str, namesakes: int) -> str:
    backdrop = _OTHER_BACKDROPS[(namesakes - 1) % len(_OTHER_BACKDROPS)] if namesakes else _BACKDROPS[core]
    bust = _BUSTS.get(core) or _commander(look)
    if namesakes:
        bust = f'<g transform="scale(-1 1)">{bust}</g>'
    return disc(RADIUS - 1, backdrop) + bust + _rim(core)


def _rim(core: str) -> str:
    return f'<circle r="{RADIUS - 2}" fill="none" stroke="{COLOURS[core]}" stroke-width="4"/>'


def drawing(box: Box, sheet: Sheet, look: str = "") -> str:
    """A round portrait, centred on the origin. `look` is Shepard's, if not the one in the options."""
    if sheet.image:
        return f"{disc(RADIUS - 1, _BACKDROPS[sheet.core])}{round_picture(sheet.image, RADIUS - 2)}{_rim(sheet.core)}"
    namesakes = sum(other.core == sheet.core for other in box.sheets[: sheet.index])
    return _drawing(sheet.core, look or box.options.shepard, namesakes)


def symbol_id(sheet: Sheet) -> str:
    return f"me-face-{sheet.id}"


def symbols(box: Box) -> str:
    return "".join(art.symbol(symbol_id(sheet), drawing(box, sheet), RADIUS) for sheet in box.sheets)


def icon(sheet: Sheet) -> Markup:
    """For the HTML of a table's page, which holds the symbols."""
    return art.symbol_icon(symbol_id(sheet))
