"""The rules of Aristeia!, by topic."""
