"""Symbols, dice and pools of dice.

A set of symbols is one integer with a bit field for each kind, so two sets add up with `+`. A thrown
die is one integer too: its kind times SIDES, plus the face that came up.
"""

import re
from typing import Final

from startable.engine.errors import unknown

SIDES: Final = 6
SUCCESS: Final = 1
BLOCK: Final = 1 << 10
SPECIAL: Final = 1 << 20
CRITICAL_SUCCESS: Final = 1 << 30
CRITICAL_BLOCK: Final = 1 << 40
_FIELD_BITS: Final = 10
_FIELD: Final = 1023

SYMBOLS: Final[dict[str, int]] = {
    "CS": CRITICAL_SUCCESS,
    "CB": CRITICAL_BLOCK,
    "S": SUCCESS,
    "B": BLOCK,
    "!": SPECIAL,
}
KINDS: Final[list[int]] = list(SYMBOLS.values())


def count(symbols: int, kind: int) -> int:
    return symbols // kind & _FIELD


def covers(symbols: int, cost: int) -> bool:
    while cost:
        if symbols & _FIELD < cost & _FIELD:
            return False
        symbols >>= _FIELD_BITS
        cost >>= _FIELD_BITS
    return True


def without(symbols: int, taken: int) -> int:
    """`symbols` minus `taken`, with no kind going below zero."""
    kind = SUCCESS
    while kind <= taken:
        symbols -= min(symbols & kind * _FIELD, taken & kind * _FIELD)
        kind <<= _FIELD_BITS
    return symbols


def successes_left(symbols: int, opposing: int) -> int:
    """The successes that the opposing blocks leave. A critical success is never blocked."""
    return (symbols // CRITICAL_SUCCESS & _FIELD) + max(0, (symbols & _FIELD) - (opposing // BLOCK & _FIELD))


def strength(face: int) -> int:
    """A sort key for the face that is best to cancel: most successes and blocks, then criticals, then successes."""
    critical, plain = count(face, CRITICAL_SUCCESS), count(face, SUCCESS)
    return ((critical + plain + count(face, BLOCK)) * 8 + critical) * 8 + plain


def read_symbols(text: str) -> int:
    return sum(SYMBOLS[name] for name in re.findall("CS|CB|S|B|!", text))


def symbol_names(symbols: int) -> list[str]:
    return [name for name, kind in SYMBOLS.items() for _ in range(count(symbols, kind))]


def write_symbols(symbols: int) -> str:
    return "".join(symbol_names(symbols))


class Pool:
    """Dice to throw, by kind, and symbols that need no throw. It never changes."""

    def __init__(self, dice: list[int], fixed: int) -> None:
        self.dice = dice
        self.fixed = fixed
        counts = 0
        for kind in dice:
            counts += 1 << _FIELD_BITS * kind
        self.counts = counts
        """How many dice of each kind, with a bit field for each. It tells pools apart, whatever their order."""

    def plus(self, other: "Pool") -> "Pool":
        return Pool(self.dice + other.dice, self.fixed + other.fixed) if other.dice or other.fixed else self

    def minus(self, other: "Pool") -> "Pool":
        """Without the other's dice, as far as it has them."""
        left = self.dice.copy()
        for die in other.dice:
            if die in left:
                left.remove(die)
        return Pool(left, self.fixed)

    def is_empty(self) -> bool:
        return not self.dice and not self.fixed


NO_DICE: Final[Pool] = Pool([], 0)


def read_pool(text: str, die_ids: list[str], what: str) -> Pool:
    """Reads "red orange S". `what` names the pool in errors."""
    dice: list[int] = []
    fixed = 0
    for word in text.split():
        if word.lower() in die_ids:
            dice.append(die_ids.index(word.lower()))
        elif re.fullmatch("(CS|CB|S|B|!)+", word.upper()):
            fixed += read_symbols(word.upper())
        else:
            raise unknown(f"die or symbol in {what}:", word, [*die_ids, *SYMBOLS])
    return Pool(dice, fixed)


def write_pool(pool: Pool, die_ids: list[str]) -> str:
    return " ".join([die_ids[die] for die in pool.dice] + symbol_names(pool.fixed))
