"""Tables and their steps in SQL."""
