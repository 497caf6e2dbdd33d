"""How a good teammate plays: what the dice could complete, and what there is time for."""
