"""How the bots judge Reynoldsworld.

`greedy` and the `greedy_` modules rate single actions. `search` and the `search_` modules propose whole ships, cargoes
and moves, and guide their playouts. Both use `damage` and `distances`. The `learned_` modules describe positions for
the learned values, which the review uses. `click_routes` serves the scene alone.

A *port* is a planet or Reynoldsworld, a *leg* is a flight to a port, and *worth* is expected points.
"""
