"""The rules of Mass Effect, by topic."""
