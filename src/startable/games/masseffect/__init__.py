"""Mass Effect: The Board Game, a co-operative campaign on hex maps."""
