"""Draws the installed app's icons from `icon.svg`. Run it after changing that: python docs/images/icons.py"""

import re
from pathlib import Path

import vl_convert

SHARED = Path(__file__).parents[2] / "src/startable/server/static/shared"


def draw(name: str, shapes: str, pixels: int, reach: int) -> None:
    box = f'viewBox="{-reach} {-reach} {2 * reach} {2 * reach}" width="{pixels}" height="{pixels}"'
    (SHARED / name).write_bytes(vl_convert.svg_to_png(f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{shapes}</svg>'))


if __name__ == "__main__":
    emblem = "".join(re.findall(r"<path[^>]*>", (SHARED / "icon.svg").read_text()))
    for size in (192, 512):  # a phone may cut an icon down to a circle of 80% of its width
        draw(f"icon-{size}.png", f'<circle r="40" fill="#0d1017"/>{emblem}', size, 22)
    draw("badge.png", emblem.replace("#10232b", "none"), 96, 17)  # Android shows only its outline
