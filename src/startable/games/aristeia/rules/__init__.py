"""The rules of Aristeia!, by topic.

`actions`, `effects`, `harm`, `human_target`, `movement`, `reactions` and `rolls` form an import cycle, as the rules do:
an action makes a roll, its result has effects and deals damage, and those trigger skills and further actions.
"""
