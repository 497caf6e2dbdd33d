"""Shows one piece of a draft as the table draws it, and applies the strokes that are painted on it.

Each function takes a game's whole content as plain tables and lists, with any mistakes in it. They run in a worker.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from startable.engine.errors import BadInput, Mistake
from startable.engine.hooks.editing import Painted
from startable.engine.packs.keys import Tree
from startable.engine.registry import find_title
from startable.engine.title import Title
from startable.server.previews import completion, grids, plain
from startable.server.previews.grids import GridView, Stroke

__all__ = ["Painted", "Shown", "Stroke", "paint", "show", "starter"]

_CANNOT_DRAW = "It will be drawn once its mistakes are mended."


class Shown(msgspec.Struct, frozen=True):
    game: str
    markup: str
    grid: GridView | None
    note: str
    """Why something is not drawn, or is drawn without a value."""


def show(game_id: str, tree: Tree, key: str, mistakes: Sequence[Mistake] = ()) -> Shown:
    title = find_title(game_id)
    content = completion.completed(title, tree)
    known = completion.nearest(content, key)
    try:
        grid, note = _hook(title, "grid")(content, known), ""
    except BadInput as refusal:
        grid, note = None, str(refusal)
    markup, remark = _preview(title, content, known)
    if markup is None and grid is None:
        markup = plain.listing(tree, key)
    view = grids.view(grid, key, mistakes) if grid else None
    return Shown(title.id, markup or "", view, note or remark)


def paint(game_id: str, tree: Tree, key: str, stroke: Stroke) -> Painted:
    """Raises BadInput, in words for whoever paints, if the stroke cannot be applied."""
    title = find_title(game_id)
    content = completion.completed(title, tree)
    key = completion.nearest(content, key)
    grid = _hook(title, "grid")(content, key)
    if grid is None:
        raise BadInput("This piece has nothing to paint on.")
    brush, places = grids.resolve(grid, stroke)
    painted: Painted = _hook(title, "paint")(content, key, brush, places)
    return painted


def starter(game_id: str, tree: Tree, table: str) -> Mapping[str, Any] | None:
    """What a new piece of that table begins as, if its game says."""
    title = find_title(game_id)
    piece: Mapping[str, Any] | None = _hook(title, "starter")(completion.completed(title, tree), table)
    return piece


def _hook(title: Title[Any, Any], name: str) -> Callable[..., Any]:
    return getattr(title.part("editing"), name, lambda *_: None)


def _preview(title: Title[Any, Any], content: object, key: str) -> tuple[str | None, str]:
    """The game's markup, and a note. A scene takes content as sound, so it may fail in any way on a mistake."""
    for version in completion.with_fewer_mistakes(title, content, key):
        try:
            markup = _hook(title, "preview")(version, key)
        except Exception:
            logging.getLogger(__name__).debug("The preview of %s failed.", key, exc_info=True)
        else:
            return markup and str(
                markup
            ), "" if version is content else "It is drawn without the values that are wrong."
    return None, _CANNOT_DRAW
