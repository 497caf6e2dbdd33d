"""How Aristeia! looks and reads."""
