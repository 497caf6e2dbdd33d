"""How bots choose in Aristeia!, and the advice that the table gives.

`greedy` rates by `appraisal`, `goals`, `ability_value`, `activation_plan`, `roll_choices` and `round_choices`.
`search` tries `activation_lines` in playouts that follow `playout_policy`, and makes `direct_choices` without any.
All of those go by the value: `learned_value` weighs the `terms` that `position_terms` and `character_terms` read,
with `plain_weights` where no trained ones fit, and `prices` gives it to greedy's ratings.
`guides` hands all of that to the engine.
`reflexes` answers for a person by their settings, with greedy's ratings; `relevance` spares them idle cards.
"""
