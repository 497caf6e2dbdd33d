"""All that a game in another package may import. docs/add-a-game.md says which members of each class are public."""

from markupsafe import Markup

from startable.engine.chance import DEAL, Chance, dice_of
from startable.engine.content import Section
from startable.engine.hooks.editing import Brush, Cell, Grid, Growth, Painted
from startable.engine.hooks.ending import Ending, Honour, ScoreLine, Suggestion
from startable.engine.hooks.teaching import FirstGame, Lesson
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.options import asked_first, described
from startable.engine.result import Tally
from startable.engine.rules import Rules
from startable.engine.scene import Artist, Company, Scene, StageArtist, Words
from startable.engine.steps import NOBODY, Decision, Step
from startable.engine.title import Judgement, Title
from startable.engine.world import World
from startable.kit.drawing import controls as _controls
from startable.kit.drawing import moments
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL
from startable.kit.drawing.placement import page, pinned, tab
from startable.kit.drawing.seats import emblem, name_tag

__all__ = [
    "CLICK",
    "CLICK_CAPITAL",
    "DEAL",
    "NOBODY",
    "Artist",
    "Brush",
    "Cell",
    "Chance",
    "Company",
    "Decision",
    "Ending",
    "Event",
    "FirstGame",
    "Grid",
    "Growth",
    "Honour",
    "Judgement",
    "Lesson",
    "Moment",
    "Painted",
    "Rules",
    "Scene",
    "ScoreLine",
    "Section",
    "StageArtist",
    "Step",
    "Suggestion",
    "Tally",
    "Title",
    "Words",
    "World",
    "asked_first",
    "button",
    "described",
    "dice_of",
    "emblem",
    "moments",
    "name_tag",
    "page",
    "pinned",
    "spot",
    "tab",
]


def spot(label: str, *actions: str) -> dict[str, str | bool | None]:
    """The attributes of a place on the board. It shows and speaks its label, and a click sends the actions in turn."""
    return _controls.spot(label, actions=actions)


def button(label: str, *actions: str) -> Markup:
    """A part for `Scene.buttons`. With no actions it is shown as unavailable."""
    return _controls.button(_controls.Choice(label, actions))
