"""Reviews a finished game: how the chances went, which choices cost most, and what was luck."""
