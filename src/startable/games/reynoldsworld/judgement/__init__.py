"""What a good captain would do, for bots."""
