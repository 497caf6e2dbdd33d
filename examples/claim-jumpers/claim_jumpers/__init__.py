"""Claim Jumpers: mine a ring of asteroids, and guess which ones your rivals have secretly claimed."""
