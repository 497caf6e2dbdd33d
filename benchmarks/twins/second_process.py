"""A busy server renders its scenes in a second process, which remembers other things than the server does."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from startable.server.render import scenes
from startable.server.render.diff import Diff


@contextmanager
def drawing_in_it() -> Iterator[None]:
    """Fails if the server renders any scene itself after all."""
    with (
        patch.multiple(scenes, MAX_LOCAL_PAGES=0, cores=lambda: 2),
        patch.object(Diff, "update", autospec=True, side_effect=Diff.update) as drawn_here,
    ):
        yield
        assert not drawn_here.called, "The server rendered a scene itself."
