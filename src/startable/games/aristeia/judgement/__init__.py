"""How bots choose in Aristeia!, and the advice that the table gives.

`greedy` rates by `appraisal`, `goals`, `ability_value`, `activation_plan`, `roll_choices` and `round_choices`.
`search` adds playouts. Their plain value is `position_value`, from `objective_value` and `threats`.
Where weights fit, `learned_search` values them by the `terms` that `position_terms` and `character_terms` read.
`guides` hands all of that to the engine.
`reflexes` answers for a person by their settings, with greedy's ratings; `relevance` spares them idle cards.
"""
