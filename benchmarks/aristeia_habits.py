"""Bots for Aristeia! that each change one habit of `search` and borrow the rest. None should beat it.

python benchmarks/yardstick.py aristeia --base same --option scenario=all \\
    --bot benchmarks/aristeia_habits.py:habit=draft

- `draft` takes characters in a fixed order.
- `second` lets the rival act first whenever it has the choice.
- `attack` makes its character's own attack whenever it can.
"""

import startable

_DRAFT = ["wild-bill", "hexx3r", "maximus", "mushashi", "eight-ball", "lunah", "parvati", "gata"]
_HABITS = {
    "draft": [f"draft {character}" for character in _DRAFT],
    "second": ["second"],
    "attack": [f"attack {character}" for character in reversed(_DRAFT)],
}


class Bot:
    def __init__(self, seed: int, habit: str, iterations: int | None = None) -> None:
        self._search = startable.bot(f"search:iterations={iterations}" if iterations else "search", seed)
        self._liked = _HABITS[habit]

    def choose(self, state: startable.State, seat: int) -> str:
        legal = state.legal(seat)
        return next((action for action in self._liked if action in legal), None) or self._search.choose(state, seat)
