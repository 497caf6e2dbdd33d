"""Mistakes in the content of ETHER3D6 Takedown that its types cannot catch."""

from collections.abc import Iterator

from startable.engine.errors import Mistake
from startable.games.ether3d6.rules.box import HOUSING_NAMES
from startable.games.ether3d6.schema import Content


def mistakes(content: Content) -> Iterator[Mistake]:
    first: dict[int, str] = {}
    for key, section in content.efficiency.items():
        other = first.setdefault(section.rerolls, key)
        if other != key:
            problem = f"efficiency.{other} gives the same number of rerolls, so neither is above the other."
            yield Mistake(f"efficiency.{key}.rerolls", problem)
    for key, shape in content.shapes.items():
        if not "".join(shape.squares).strip("."):
            yield Mistake(f"shapes.{key}.squares", "it has no letter in it. Give it a square of A, B, C or D.")
    letters = "".join("".join(shape.squares) for shape in content.shapes.values()).lower()
    for name in HOUSING_NAMES:
        if name not in letters:
            yield Mistake("shapes", f"no shape has a square of housing {name.upper()}, so it could not be produced.")
