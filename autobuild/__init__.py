"""Compiles a checkout into its own .venv, for `run.py`. docs/compiling.md describes it."""
