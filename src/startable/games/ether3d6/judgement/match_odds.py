"""Estimates how often a round of production will match a housing, even one that is only partly researched."""

from typing import Final

from startable.games.ether3d6.judgement.odds import at_least, with_rerolls
from startable.games.ether3d6.rules.box import DICE_EACH, SIDES, SYMBOLS, TECHNICIANS, faces_between, faces_in
from startable.games.ether3d6.rules.sheet import Sheet, row_of
from startable.kit.bits import has

_BEST_DIE_CHANCE: Final[list[float]] = [0.65, 0.8]
"""About how often a row is closed with the best die for it, without rerolls and with them."""
_MAX_CACHED: Final = 50_000
# Dicts with integer keys, which compile to direct lookups in the search's inner loop. `lru_cache` would need a hashable
# copy of the research for each call, and cachetools runs interpreted code on each hit.
_BY_RESEARCH: Final[dict[int, float]] = {}
_BY_DEMAND: Final[dict[int, float]] = {}


class _Range:
    """The faces that a row may end up taking."""

    def __init__(self, faces: int, chance: float) -> None:
        self.faces = faces
        self.chance = chance


def _research_key(sheet: Sheet, housing: int) -> int:
    """Packs a housing's research into a cache key: a closed row's range, an open one's start and ban."""
    key = 0
    for row in range(row_of(housing, 0), row_of(housing, SYMBOLS)):
        written, columns = sheet.research[row], sheet.box.columns[row]
        key = (key * 4 + columns) * 256
        if len(written) == columns:
            key += 128 + faces_between(written[0], written[-1])
        elif written:
            key += written[0] * 4 + int(1 in written) * 2 + int(SIDES in written)
    return key


def match_chance(sheet: Sheet, housing: int, rerolls: int) -> float:
    """The chance that a round aimed at this housing matches it. Unfinished rows count with each range they may get."""
    players = sheet.box.players
    key = (_research_key(sheet, housing) * 8 + rerolls) * 4 + players
    chance = _BY_RESEARCH.get(key, -1.0)
    if chance >= 0.0:
        return chance
    counts = sheet.box.columns[row_of(housing, 0) : row_of(housing, SYMBOLS)]
    sparks, waves, cores = _ranges(sheet, housing, _BEST_DIE_CHANCE[min(rerolls, 1)])
    chance = 0.0
    for spark in sparks:
        for wave in waves:
            for core in cores:
                likelihood = spark.chance * wave.chance * core.chance
                chance += likelihood * _meets(counts, [spark.faces, wave.faces, core.faces], rerolls, players)
    if len(_BY_RESEARCH) >= _MAX_CACHED:
        _BY_RESEARCH.clear()
    _BY_RESEARCH[key] = chance
    return chance


def _ranges(sheet: Sheet, housing: int, luck: float) -> list[list[_Range]]:
    rows = range(row_of(housing, 0), row_of(housing, SYMBOLS))
    taken = [face for row in rows if sheet.box.columns[row] == 1 for face in sheet.research[row]]
    ranges: list[list[_Range]] = []
    for row in rows:
        written, columns = sheet.research[row], sheet.box.columns[row]
        if len(written) == columns:
            ranges.append([_Range(faces_between(written[0], written[-1]), 1.0)])
        elif written:
            ranges.append(_closings(written, luck))
        elif columns == 1:
            taken.append(min([face for face in range(1, SIDES + 1) if face not in taken]))
            ranges.append([_Range(1 << taken[-1], 1.0)])
        else:
            low, high = faces_between(1, SIDES - 1), faces_between(2, SIDES)
            ranges.append([_Range(low, luck / 2), _Range(high, luck / 2), _Range(low & high, 1.0 - luck)])
    return ranges


def _closings(written: list[int], luck: float) -> list[_Range]:
    """The three widest ranges that the ban on a 1 with a 6 leaves to a row that has been opened."""
    first = written[0]
    lasts = range(2 if SIDES in written else 1, SIDES if 1 in written else SIDES + 1)
    widest = sorted([(-abs(last - first), last) for last in lasts])
    chances = [luck, (1.0 - luck) * luck, (1.0 - luck) * (1.0 - luck)]
    return [_Range(faces_between(first, widest[place][1]), chance) for place, chance in enumerate(chances)]


def _meets(counts: list[int], faces: list[int], rerolls: int, players: int) -> float:
    """The chance of meeting a need. Symbols compete for dice, so the grouping of them with the worst odds decides."""
    enough = [1.0]
    for group in range(1, 1 << SYMBOLS):
        symbols = dice = fitting = 0
        for symbol in range(SYMBOLS):
            if has(group, symbol):
                symbols += 1
                dice += counts[symbol]
                fitting |= faces[symbol]
        enough.append(supply_chance(symbols, dice, fitting, rerolls, players))
    chance = min(enough[-1], enough[1] * enough[2] * enough[4])
    for symbol in range(SYMBOLS):
        chance = min(chance, enough[1 << symbol] * enough[-1 - (1 << symbol)])
    return chance


def supply_chance(symbols: int, dice: int, faces: int, rerolls: int, players: int) -> float:
    """The chance of putting `dice` dice with one of `faces` on that many symbols, rerolling all the others."""
    key = (((faces * 4 + symbols) * 16 + dice) * 8 + rerolls) * 4 + players
    chance = _BY_DEMAND.get(key, -1.0)
    if chance < 0.0:
        fits = with_rerolls(len(faces_in(faces)) / SIDES, rerolls)
        chance = _BY_DEMAND[key] = _supplied(symbols, dice, fits, [TECHNICIANS - players + 1] + [1] * (players - 1))
    return chance


def _supplied(symbols: int, dice: int, fits: float, hands: list[int]) -> float:
    """`supply_chance`, player by player. `fits` is one die's chance, and `hands` each player's technicians."""
    room, rolled = hands[0] * symbols, hands[0] * DICE_EACH
    if dice <= 0 or len(hands) == 1:
        return at_least(dice, rolled, fits) if dice <= room else 0.0
    chance = more = 0.0
    for mine in range(room, -1, -1):
        so_many = at_least(mine, rolled, fits)
        chance += (so_many - more) * _supplied(symbols, dice - mine, fits, hands[1:])
        more = so_many
    return chance
