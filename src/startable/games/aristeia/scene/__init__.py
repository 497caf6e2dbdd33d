"""Aristeia!'s scene, log and printed set."""
