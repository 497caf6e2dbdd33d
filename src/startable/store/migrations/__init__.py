"""Alembic migrations. Every change to `schema.py` gets one."""
