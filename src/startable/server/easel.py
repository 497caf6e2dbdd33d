"""A frame as the page is sent it, and the memory of what that page shows, so that only changes travel."""

from collections.abc import Mapping
from itertools import compress
from operator import ne

from msgspec import Struct

from startable.engine.scene import Parts, Scene


class Patch(Struct, omit_defaults=True, gc=False):
    changed: Parts
    order: list[str] | None = None
    """Every key, if they are not as they were."""


class OpenWindow(Struct, gc=False):
    """A reaction window that closes by itself in `seconds`, unless its seat answers or holds it."""

    seat: int
    seconds: float


class Frame(Struct, gc=False):
    step: int
    seat: int | None
    prompt: str | None
    due: list[int]
    names: list[str]
    bots: list[int]
    people: list[int]
    """The seats that a person holds, even while a bot stands in."""
    over: bool
    headline: str
    """If the server has none of its own, the scene's."""
    deadline: float | None
    time_to_move: float | None
    window: OpenWindow | None
    can_pause: bool
    undo_obstacle: str | None
    regions: dict[str, Patch]
    log: list[str]
    # The rest is the scene's.
    view_box: str = ""
    zoomable: bool = False
    rapid: bool = False
    tool: str | None = None
    secrets: bool = True


class Easel:
    """A new one takes nothing for shown, so its first patches set right whatever the page had."""

    def __init__(self) -> None:
        self._shown: dict[str, tuple[list[str], Parts]] = {}

    def complete(self, frame: Frame, scene: Scene) -> Frame:
        regions = {"board": scene.board, "buttons": scene.buttons, "panels": scene.panels, "menus": scene.menus}
        frame.regions = self.patches(regions) | frame.regions
        frame.headline = frame.headline or scene.headline
        frame.view_box, frame.zoomable, frame.rapid = scene.view_box, scene.zoomable, scene.rapid
        frame.tool, frame.secrets = scene.tool, scene.secrets
        return frame

    def patches(self, regions: Mapping[str, Parts]) -> dict[str, Patch]:
        patches = {}
        for region, parts in regions.items():
            old_order, old = self._shown.get(region, (None, {}))
            if old is parts:
                continue
            order = list(parts)
            self._shown[region] = order, parts
            if order != old_order:
                differs = map(ne, parts.values(), map(old.get, order))
                patches[region] = Patch(dict(compress(parts.items(), differs)), order)
            elif changed := dict(compress(parts.items(), map(ne, parts.values(), old.values()))):
                patches[region] = Patch(changed)
        return patches
