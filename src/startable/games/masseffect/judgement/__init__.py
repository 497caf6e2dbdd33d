"""How bots rate actions, from a mission's objectives alone: no mission is known by name.

`greedy` rates actions with `action_values`, which asks `destination` where to head. `search` tries the `candidates`,
plays each out as `greedy` would, and scores the result with `win_chance`, which reads the `workload` that is left.
Where weights fit, `learned_search` scores it by its `prospects`, which rest on the features of `learned_value`.
Bots call all this through `guides`.
"""
