"""Bots for Aristeia! that each change one habit of `search` and borrow the rest. None should beat it.

python benchmarks/yardstick.py aristeia --base same --option scenario=all \\
    --bot benchmarks/aristeia_habits.py:habit=draft

- `draft` takes characters in a fixed order.
- `second` lets the rival act first whenever it has the choice.
- `attack` makes its character's own attack whenever it can.
"""

from habits import HabitBot, preferring

_DRAFT = ["wild-bill", "hexx3r", "maximus", "mushashi", "eight-ball", "lunah", "parvati", "gata"]
_HABITS = {
    "draft": preferring([f"draft {character}" for character in _DRAFT]),
    "second": preferring(["second"]),
    "attack": preferring([f"attack {character}" for character in reversed(_DRAFT)]),
}


class Bot(HabitBot):
    habits = _HABITS
