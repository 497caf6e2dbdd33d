"""Plays many games with bots and says what came of them."""
