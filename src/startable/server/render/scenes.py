"""Turns a seat's view into the changes to its page's scene. Callers cannot tell which process does that."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from startable.engine import internal
from startable.engine.game import Game
from startable.processes import cores
from startable.server.render.diff import Diff, SceneUpdate
from startable.server.render.offload import RenderProcess, SceneInput
from startable.server.workers.setups import Setup

MAX_LOCAL_PAGES = 100
"""With more open than these, scenes are rendered in a second process, if there is a second core."""

_page_ids = itertools.count()


class SceneStream:
    """One page's scenes."""

    def __init__(self, game: Game, setup: Setup, renderer: "Renderer") -> None:
        self._game = game
        self._setup = setup
        self._renderer = renderer
        self._id = next(_page_ids)
        self._diff = Diff()
        self._last: tuple[SceneInput, SceneUpdate] | None = None

    async def render(self, scene_input: SceneInput) -> SceneUpdate:
        """Raises what the game's artist raises. The next update is then the whole scene."""
        if self._last is not None and self._last[0] == scene_input:  # as after a rival's secret move, or a remark
            return self._last[1]
        self._last = None
        update = await self._render_elsewhere(scene_input) or self._render_here(scene_input)
        self._last = scene_input, replace(update, regions={})
        return update

    def close(self) -> None:
        self._renderer.process.forget(self._id)

    async def _render_elsewhere(self, scene_input: SceneInput) -> SceneUpdate | None:
        """Tries the second process. The side that does not render a scene must forget what the page showed."""
        if not self._renderer.busy:
            return None
        update = await self._renderer.process.render(self._id, self._setup, scene_input)
        if update is None:
            self.close()
            self._id = next(_page_ids)
        else:
            self._diff = Diff()
        return update

    def _render_here(self, scene_input: SceneInput) -> SceneUpdate:
        try:
            return self._diff.update(internal.artist(self._game).scene(*scene_input))
        except Exception:
            self._diff = Diff()
            raise


class Renderer:
    def __init__(self) -> None:
        self.process = RenderProcess()
        self.busy = False
        """From when more than `MAX_LOCAL_PAGES` are open until none is."""
        self._pages = 0

    @contextmanager
    def subscribe(self, game: Game, setup: Setup) -> Iterator[SceneStream]:
        self._pages += 1
        self.busy |= self._pages > MAX_LOCAL_PAGES and cores() > 1
        stream = SceneStream(game, setup, self)
        try:
            yield stream
        finally:
            self._pages -= 1
            stream.close()
            if not self._pages:
                self.busy = False
                self.process.stop()
