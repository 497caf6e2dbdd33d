"""How the bots play The Void. Costs are in tenths of a point of energy.

`greedy` rates actions in a `style`, and asks `spending` what to do with energy. It builds on `costs` (of crossing each
card), `route` (a pawn's cheapest way, found by `paths`) and `race` (the lead over rivals).

`search` plays out its `candidates` by a `policy`, with a guess at the `rivals_cards`. The policy is greedy in the tuned
style, with a `formula` for `laying` and one for `waiting`. A learned value then reads the position's `description`,
which is mostly two players' `standing`. Where no weights fit, `win_chance` stands in.
"""
