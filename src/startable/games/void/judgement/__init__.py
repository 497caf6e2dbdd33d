"""A sense of good play in The Void, for bots. Costs are in tenths of a point of energy."""
