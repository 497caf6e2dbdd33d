"""How The Void looks and reads."""
