"""Exodus from Reynoldsworld: build an ark, then ferry colonists and supplies for ten rounds."""
