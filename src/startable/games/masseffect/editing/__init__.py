"""Mass Effect in the workshop: each piece as the table draws it, and missions to paint."""

from startable.games.masseffect.editing.mission_grid import grid
from startable.games.masseffect.editing.pieces import preview
from startable.games.masseffect.editing.strokes import paint, starter

__all__ = ["grid", "paint", "preview", "starter"]
