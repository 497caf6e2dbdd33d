"""One piece of a game's content, painted as the workshop paints it."""

from copy import deepcopy

from startable.engine.errors import BadPack
from startable.engine.packs.layers import built_in_tree, content_from
from startable.engine.registry import find_title
from startable.server import previews


class Canvas:
    def __init__(self, game, key, **values):
        """A key that the built-in content lacks starts as its game's new piece."""
        self.game, self.key, self.title = game, key, find_title(game)
        self.tree = deepcopy(built_in_tree(self.title))
        table, word = key.split(".")
        if word not in self.tree[table]:
            self.tree[table][word] = dict(previews.starter(game, self.tree, table) or {})
        self.piece = self.tree[table][word]
        self.piece.update(values)

    def content(self):
        return content_from(self.title, self.tree)

    def mistakes(self):
        try:
            self.content()
        except BadPack as refusal:
            return refusal.mistakes
        return ()

    def shown(self):
        return previews.show(self.game, self.tree, self.key, self.mistakes())

    def cells(self):
        grid = previews.show(self.game, self.tree, self.key).grid
        return {cell.name: cell for cell in grid.cells if cell.name}

    def marked(self):
        return sorted(cell.name for cell in self.shown().grid.cells if cell.mistakes)

    def paint(self, brush, *where):
        """`where` are cells' names or places."""
        cells = self.cells()
        places = tuple(cells[each].place if isinstance(each, str) else each for each in where)
        return self.apply(previews.Stroke(brush, places))

    def resize(self, **side):
        return self.apply(previews.Stroke(**side))

    def apply(self, stroke):
        painted = previews.paint(self.game, self.tree, self.key, stroke)
        for key, value in painted.changes.items():
            holder, (*path, last) = self.tree, key.split(".")
            for word in path:
                holder = holder[int(word) if isinstance(holder, list) else word]
            if value is None:
                del holder[last]
            else:
                holder[last] = value
        return painted
