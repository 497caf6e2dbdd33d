"""Playing many games: in batches, on workers, with checkpoints."""
