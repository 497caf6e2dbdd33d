"""The screen's art as it is on white paper."""

from startable.games.masseffect.scene import art
from startable.kit.drawing.paper.shapes import INK, Palette
from startable.kit.drawing.paper.typesetting import Icon

LOW_GROUND = "#e9ebee"
_ON_PAPER = Palette(
    {
        "#06242c": "none",
        "#7187a3": "#ffffff",
        "#8797b1": "#ff4d57",
        "#3a1218": "#fff6d6",
        "#ffffff28": "#1463d6",
        "#d98a7a": "#a8402e",
        "#a8665c": "#a8402e",
        "#6b1f0c": "#ffeadb",
        "#1c5a72": "#e0f5fc",
        "#c8f4ff": "#14789c",
        "#3b3410": "#fffbe3",
        "#ffe25f": "#e6b800",
        "#a672e0": "#efe0ff",
        "#17573a": "#e6f9ee",
        "#6ff0a8": "#17874f",
        "#b8ffd6": "#0f5c35",
        "#57501a": "#fffbe3",
        "#fff2ad": "#6b5300",
        "#432a73": "#f3ebff",
        "#c9a8ff": "#6a3fb5",
        "#f1e6ff": "#4a2790",
        "#123c2b": "#e6f9ee",
        "#7dffb5": "#17874f",
        "#5ff5e0": "#0a7f72",
        "#8a7340": "#f6ecd0",
        "#f0dba0": "#6f5a26",
        "#ff6b6b": "#d6303a",
        "#ffa53d": "#ffd9a8",
        "#c49bff": "#e3d0ff",
        "#9aa3b0": "#e4e6ea",
    }
)
_DICE = Palette({"#f2f5fa": "#ffffff", "#1b5fd0": "#cfe2ff", "#fff": "#0b3f94"})
_EDGE = f'<rect x="-20" y="-20" width="40" height="40" rx="8" fill="none" stroke="{INK}" stroke-width="1"/>'


def for_paper(drawing: str) -> str:
    """A drawing recoloured for paper, with the text styles that the style sheet gives it on screen."""
    return (
        _ON_PAPER(drawing)
        .replace('stroke="#fff"', f'stroke="{INK}"')
        .replace('class="me-text "', 'font-weight="bold" text-anchor="middle"')
    )


def edges_for_paper(drawing: str) -> str:
    """Walls, obstacles and doors, with a lighter outline. In black and white, an obstacle is the hollow one."""
    return for_paper(drawing).replace(f'stroke="{art.INK}"', 'stroke="#6b707a"')


def icon(drawing: str, across: float = 40) -> Icon:
    return Icon(for_paper(drawing), across)


def face(name: str) -> Icon:
    return Icon(_DICE(art.die(name)) + _EDGE, 42)
