"""How the bots play. `greedy` and `search` are the entry points.

Greedy alone uses `plan`. Search alone uses `dice_value`, `mark_search`, `sheet_value` and `match_odds`, and where
weights fit, `learned_value` and `pace`.
Both use `holding`, `placing` and `mark_value`, and share `aims`, `flags`, `odds` and `reach` with the scene.
"""
