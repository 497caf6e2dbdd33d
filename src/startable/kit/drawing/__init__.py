"""Drawing parts for scenes. All text passes through htpy, which escapes it."""
