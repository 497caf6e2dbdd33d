"""The game sheet, area by area."""
