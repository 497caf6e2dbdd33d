"""How bots rate actions. They know the vocabulary of missions, and no mission by name."""
