"""Bots for Aristeia! that each change one habit of `search` and borrow the rest. None should beat it.

python benchmarks/yardstick.py aristeia --base same --option scenario=all \\
    --bot benchmarks/aristeia_habits.py:habit=draft

- `draft` takes characters in a fixed order: that of their learned worth, over all scenarios.
- `first` goes first whenever it has the choice.
- `attack` makes its character's own attack whenever it can, on the frailest enemy in range.
"""

from habits import HabitBot, preferring

_DRAFT = ["wild-bill", "hexx3r", "mushashi", "maximus", "lunah", "eight-ball", "parvati", "gata"]
_FRAILEST_FIRST = ["gata", "hexx3r", "lunah", "parvati", "wild-bill", "mushashi", "eight-ball", "maximus"]
_HABITS = {
    "draft": preferring([f"draft {character}" for character in _DRAFT]),
    "first": preferring(["first"]),
    "attack": preferring([f"attack {character}" for character in _FRAILEST_FIRST]),
}


class Bot(HabitBot):
    habits = _HABITS
