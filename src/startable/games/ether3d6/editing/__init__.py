"""ETHER3D6 Takedown in the workshop: each piece as the table or the paper sheet draws it, and shapes to paint."""

from startable.games.ether3d6.editing.pieces import preview
from startable.games.ether3d6.editing.power_sources import grid, paint, starter

__all__ = ["grid", "paint", "preview", "starter"]
