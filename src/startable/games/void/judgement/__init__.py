"""How the bots play The Void. Costs are in tenths of a point of energy.

`greedy` rates actions, and asks `spending` what to do with energy. `search` adds the moves worth a playout, and
asks `win_chance` what a position is worth. Both build on `costs` (of crossing each card), `route` (a pawn's
cheapest path, found by `paths`) and `race` (the lead over rivals).
"""
