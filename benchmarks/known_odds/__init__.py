"""A toy game whose odds are known exactly, and trials of the lab's statistics on it."""
