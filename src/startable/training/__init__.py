"""Learns a value for any game by self-play."""
