"""The power sources, whose squares light up as housings ship."""

from collections.abc import Collection

from markupsafe import Markup

from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules.box import DEVELOPMENT, HOUSING_NAMES, HOUSINGS, PRODUCTION
from startable.games.ether3d6.scene import art, words
from startable.games.ether3d6.scene.sheet.frame import Heading, flag_button
from startable.games.ether3d6.schema import Shape
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import listed


def shape(piece: Shape, unproduced: Collection[int] = ()) -> Markup:
    """Draws a power source, centred on the origin and up to 66 units across."""
    squares = []
    for y, line in enumerate(piece.squares):
        for x, name in enumerate(line.lower()):
            if name in HOUSING_NAMES:
                housing = HOUSING_NAMES.index(name)
                made = housing not in unproduced
                colour = art.HOUSING_COLOURS[housing]
                square = Markup(
                    f'<rect x="-10" y="-10" width="20" height="20" rx="3" stroke="{colour}" '
                    f'fill="{colour if made else "none"}" stroke-opacity="0.7"/>'
                    f'<text y="4.5" text-anchor="middle" font-size="13" font-weight="700" '
                    f'fill="{"#10131a" if made else colour}">{name.upper()}</text>'
                )
                across, down = x - (max(map(len, piece.squares)) - 1) / 2, y - (len(piece.squares) - 1) / 2
                squares.append(art.at(22 * across, 22 * down, art.group({"data-pop": str(made)}, square)))
    return Markup("").join(squares)


@memoized
def draw(shapes: list[Shape], head: Heading, unproduced: list[int], ready: bool) -> str:
    parts, complete = [], 0
    for piece in shapes:
        lacking = [words.LETTERS[n] for n in unproduced if words.LETTERS[n] in "".join(piece.squares).upper()]
        complete += not lacking
        label = f"{piece.name}: " + (f"needs housing {listed(lacking)}." if lacking else "complete.")
        name = art.text(0, 47, "✓ " * (not lacking) + piece.name[:10], "small mid " + ("quiet" if lacking else "lit"))
        spot = art.group(controls.spot(label), art.at(0, 8, art.plate(74, 86, "halo")), shape(piece, unproduced), name)
        parts.append(h.svg(".drawing", viewBox="-38 -36 76 88", role="group")[spot])
    note = f"{HOUSINGS - len(unproduced)} of {HOUSINGS} housings shipped, {complete} of {len(shapes)} power sources"
    flag = None
    if head.stage == DEVELOPMENT:
        note = "Ready when everyone agrees" if ready else "Needs all research and a stability row"
        flag = flag_button(head, flags.PRODUCTION, "start production as soon as possible")
    return h.section(class_=["panel area production", {"now": head.stage == PRODUCTION}], aria_label="Production")[
        h.header[h.h2["Production"], h.small[note], flag], h.div(".shapes")[parts]
    ]
