"""Measurements of real `startable serve` processes on 127.0.0.1: `load`, `crashes` and `depth`."""
