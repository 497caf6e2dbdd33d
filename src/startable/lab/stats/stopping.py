"""When a run may stop early, and what that costs in risk.

A run that may stop looks at its figures a few times, at numbers of deals that are fixed beforehand. The risk of a false
finding is spent over those looks by Kim and DeMets's power function, and each look tests at the part that it adds. The
parts sum to the whole, so the risk holds whichever look ends the run, and for whatever reason.
"""

from collections.abc import Sequence
from typing import Final

from startable.lab.stats.estimates import Estimate

MIN_DEALS_TO_STOP = 25
MAX_LOOKS = 8
NEGLIGIBLE = 0.05
"""A difference too small to matter: 5 points of a share, or 5% of an amount."""
MIN_DEALS_TO_DISMISS = 100
"""Fewer deals may show no spread at all, only because what makes the difference is rare."""
_POWER: Final = 2


def looks(deals: int, stops_early: bool = True) -> list[int]:
    """The numbers of deals at which a run looks at its figures. Each is twice the one before, up to all of them."""
    halved = [deals >> times for times in range(MAX_LOOKS - 1, 0, -1)] if stops_early else []
    return [*(look for look in halved if look >= MIN_DEALS_TO_STOP), deals]


def share_of_risk(planned: Sequence[int], played: int) -> float:
    """The part of the risk that belongs to the first of the `planned` looks that is not before `played` deals."""
    now = min((look for look in planned if look >= played), default=planned[-1])
    before = max((look for look in planned if look < now), default=0)
    return (now**_POWER - before**_POWER) / planned[-1] ** _POWER


def is_negligible(difference: Estimate, level: float, is_share: bool) -> bool:
    """Whether all of a difference's interval is too near 0 to matter. `level` is what it is a difference from."""
    margin = _margin(level, is_share)
    return difference.n >= MIN_DEALS_TO_DISMISS and -margin <= difference.low and difference.high <= margin


def is_settled(difference: Estimate | None, level: float, is_share: bool) -> bool:
    """Whether it is known if a difference matters: all of its interval is that far from 0, or none of it is."""
    if difference is None:
        return False
    margin = _margin(level, is_share)
    return difference.low > margin or difference.high < -margin or is_negligible(difference, level, is_share)


def _margin(level: float, is_share: bool) -> float:
    return NEGLIGIBLE * (1 if is_share else abs(level))
