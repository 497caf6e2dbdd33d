"""Games between bots with a blunder planted in each, and how often a review marks it."""
