"""The team's flag: a shared setting by which a person says what everyone should aim for."""

from typing import Final

from startable.games.ether3d6.rules import box
from startable.games.ether3d6.rules.box import HOUSING_NAMES, HOUSINGS, SYMBOL_NAMES
from startable.games.ether3d6.rules.sheet import Sheet

SETTING: Final = "aim"

EFFICIENCY: Final = "efficiency"
STABILITY: Final = "stability"
RESEARCH: Final = "research"
PRODUCTION: Final = "production"
HOUSING: Final[list[str]] = [f"housing {name}" for name in HOUSING_NAMES]
"""In stage 2, research this one first. In stage 3, produce it first."""
TRANSFER: Final[list[str]] = [f"transfer {name}" for name in SYMBOL_NAMES]

VALUES: Final[list[str]] = [EFFICIENCY, STABILITY, RESEARCH, PRODUCTION, *HOUSING, *TRANSFER]


def asks_for_marks(flag: str, sheet: Sheet) -> bool:
    """Whether the flag is on efficiency or research that is still unfinished."""
    if flag == EFFICIENCY:
        return sheet.efficiency_rows() < len(sheet.box.efficiency)
    return any(flag in (RESEARCH, HOUSING[housing]) and sheet.research_left(housing) > 0 for housing in range(HOUSINGS))


def stands(flag: str, stage: int, sheet: Sheet) -> bool:
    """Whether the flag asks for something that the team can still do in this stage."""
    if stage == box.DEVELOPMENT:
        return flag == PRODUCTION or (flag == STABILITY and sheet.next_stability() > 0) or asks_for_marks(flag, sheet)
    if stage == box.PRODUCTION:
        return any(flag == HOUSING[housing] for housing in sheet.unproduced())
    return any(flag == TRANSFER[symbol] for symbol in sheet.untransferred())
