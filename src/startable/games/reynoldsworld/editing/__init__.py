"""Reynoldsworld in the workshop: each piece as the table draws it, and maps to paint."""

from startable.games.reynoldsworld.editing.maps import grid, paint, starter
from startable.games.reynoldsworld.editing.pieces import preview

__all__ = ["grid", "paint", "preview", "starter"]
