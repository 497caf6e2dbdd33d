"""The balance lab: bots play many games, and statistics turn the results into findings and reports."""
