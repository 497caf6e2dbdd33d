"""The rules of The Void. Start with `turn`."""
