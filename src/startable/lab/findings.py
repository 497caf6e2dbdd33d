"""A finding in plain words, and those that any run can have."""

from dataclasses import dataclass
from typing import Literal

from startable.kit.drawing.phrases import counted, listed
from startable.lab.estimates import FEWEST_DEALS
from startable.lab.run import Run
from startable.lab.totals import Totals

Tone = Literal["warning", "established", "not established", "observed"]


@dataclass(frozen=True)
class Finding:
    tone: Tone
    headline: str
    detail: str
    about: str = ""
    """The measure, if it is about one."""


def players_of(run: Run) -> str:
    names = list(dict.fromkeys(run.bots))
    return f"the {listed(names)} bot{'s' * (len(names) > 1)}"


def crash_warning(totals: Totals, where: str = "") -> Finding:
    headline = f"{counted(totals.crashed, 'game')} of {totals.games + totals.crashed:,} crashed{where}."
    detail = f"They are left out of every figure, which may skew it. The first: {totals.crashes[0].error}"
    return Finding("warning", headline, detail)


def too_few(deals: int) -> Finding:
    detail = f"Play at least {FEWEST_DEALS}, and hundreds to see any but the grossest difference."
    return Finding("warning", f"With {counted(deals, 'deal')} nothing can be established.", detail)
