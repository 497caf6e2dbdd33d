"""How the bots play. `greedy` and `search` are the entry points.

Greedy alone uses `plan`. Search alone uses `dice_value`, `mark_search`, `sheet_value`, `production_odds`,
`match_odds` and `pace`, and where weights fit, `learned_value`.
Both use `holding`, `placing` and `mark_value`, and share `aims`, `flags`, `odds` and `reach` with the scene.
"""
