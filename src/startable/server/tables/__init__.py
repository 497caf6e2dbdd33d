"""Live tables: their seats and moves, and the bots, clocks and timers that run at them."""
