"""What a game may provide beyond its rules: for the search bot, the lab, learning agents and lessons."""
