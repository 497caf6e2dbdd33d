"""Aristeia! in the workshop: each piece as the table draws it, and boards and scenarios to paint."""

from startable.games.aristeia.editing.arenas import grid, paint, starter
from startable.games.aristeia.editing.pieces import preview

__all__ = ["grid", "paint", "preview", "starter"]
