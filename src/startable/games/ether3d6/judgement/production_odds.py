"""The chance of shipping some housings in the rounds available."""

from functools import lru_cache
from typing import Final

from startable.games.ether3d6.judgement.match_odds import match_chance
from startable.games.ether3d6.judgement.odds import DISCOUNT, check_chance
from startable.games.ether3d6.rules.box import HOUSINGS, Box
from startable.games.ether3d6.rules.sheet import Sheet
from startable.kit.bits import has

ALL_HOUSINGS: Final = (1 << HOUSINGS) - 1
"""A set of housings is a bit mask."""
SIZES: Final[list[int]] = [housings.bit_count() for housings in range(ALL_HOUSINGS + 1)]


class ProductionModel:
    """A model of production, for a team that takes the hardest housing that it can match."""

    def __init__(self, track: list[int], rerolls: int, housings: int, chances: list[float]) -> None:
        """`track` has the stability rows' values, and `chances` each housing's chance of being matched."""
        self._track = track
        self._rerolls = rerolls
        self._count = SIZES[housings]
        self._by_rows: dict[int, list[float]] = {}
        self.after_stage_2: dict[tuple[int, ...], float] = {}
        """The chances that are known of reaching this production and finishing it, by the work that comes first."""
        self._matches = [1.0] * (HOUSINGS + 1)
        """By how many housings are left, the chance that a round matches one of them."""
        order = hardest_first(chances)
        likelihood = [0.0] * housings + [1.0]
        """For each set of housings, the chance that at some time exactly those are left."""
        for left in range(housings, 0, -1):
            unmatched = 1.0
            for housing in order:
                if has(left, housing):
                    unmatched *= 1.0 - chances[housing]
            self._matches[SIZES[left]] -= likelihood[left] * unmatched
            share = likelihood[left] / (1.0 - unmatched)
            for housing in order:
                if has(left, housing):
                    likelihood[left ^ 1 << housing] += share * chances[housing]
                    share *= 1.0 - chances[housing]

    def chances(self, stability_rows: int, rounds: int) -> list[float]:
        """The chance of shipping every housing, by the number of rounds available, up to at least `rounds`."""
        known = self._by_rows.get(stability_rows)
        if known is not None and rounds < len(known):
            return known
        check = check_chance(self._track[stability_rows - 1], self._rerolls)
        by_left = [1.0] + [0.0] * self._count
        chances = [by_left[-1]]
        for _ in range(rounds if known is None else 2 * rounds):  # on the real clock, longer ones will be asked for
            for left in range(self._count, 0, -1):
                gain = check * self._matches[left] * (by_left[left - 1] - by_left[left])
                by_left[left] = (by_left[left] + gain) * DISCOUNT
            chances.append(by_left[-1])
        self._by_rows[stability_rows] = chances
        return chances


def production_model(sheet: Sheet, rerolls: int, housings: int) -> ProductionModel:
    chances = [match_chance(sheet, housing, rerolls) for housing in range(HOUSINGS)]
    return _shared_model(sheet.box, rerolls, housings, tuple(chances))


@lru_cache(maxsize=512)  # five in six of the sheets that a search tries have the chances of one that it tried before
def _shared_model(box: Box, rerolls: int, housings: int, chances: tuple[float, ...]) -> ProductionModel:
    return ProductionModel(box.stability, rerolls, housings, list(chances))


def hardest_first(chances: list[float]) -> list[int]:
    """Sorts the housings by their chance of being matched, lowest first."""
    order: list[int] = []
    for housing in range(HOUSINGS):
        place = 0
        while place < housing and chances[order[place]] <= chances[housing]:
            place += 1
        order.insert(place, housing)
    return order
