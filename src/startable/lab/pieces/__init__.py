"""Judges pieces one at a time, each in games of its own in which it is sure to be dealt."""
