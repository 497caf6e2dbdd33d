"""The terms of the learned value, and the features that each one feeds.

A term's amount is seat 0's less seat 1's. Its weight is the sum of its features' weights: one that all positions
share, and corrections for the scenario and for the subject, which is a character, a Tactic or a State.
"""

from typing import Final

from startable.games.aristeia.rules import states
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.scenario import Scenario

_SHARED: Final = 1
_SCENARIO: Final = 2
_SUBJECT: Final = 4
_SUBJECT_IN_SCENARIO: Final = 8
_SUBJECT_IN_STYLE: Final = 16
_BY_SCENARIO: Final = _SHARED | _SCENARIO
_BY_SUBJECT: Final = _SHARED | _SUBJECT
_BY_BOTH: Final = _SHARED | _SCENARIO | _SUBJECT


class Term:
    def __init__(self, index: int, name: str, crosses: int, about: str) -> None:
        self.index = index
        self._name = name
        self._crosses = crosses
        self._about = about

    def features(self, box: Box) -> list[list[str]]:
        """Their names, for each subject. A term that is about no one has only subject 0."""
        subjects = {"characters": box.character_ids, "tactics": list(box.tactic_named), "states": states.NAMES}
        return [self._features(box.scenario, subject) for subject in subjects.get(self._about, [""])]

    def _features(self, scenario: Scenario, subject: str) -> list[str]:
        names = {
            _SHARED: self._name,
            _SCENARIO: f"{self._name} in {scenario.id}",
            _SUBJECT: f"{self._name} of {subject}",
            _SUBJECT_IN_SCENARIO: f"{self._name} of {subject} in {scenario.id}",
            _SUBJECT_IN_STYLE: f"{self._name} of {subject} with {_style(scenario)}",
        }
        return [name for cross, name in names.items() if self._crosses & cross]


def _style(scenario: Scenario) -> str:
    """Scenarios that play alike share the weights that one alone has too few games for."""
    if scenario.contest in ("flags", "human-target"):
        return "carriers"
    if scenario.contest in ("zones", "ziggurats"):
        return "many sites"
    return "runners" if scenario.by_turn else "a fixed site" if scenario.site_moves == "never" else "a moving site"


class Sink:
    """Takes the terms of one position."""

    def add(self, term: Term, subject: int, amount: float) -> None:
        raise NotImplementedError


TERMS: Final[list[Term]] = []


def _term(name: str, crosses: int = _SHARED, about: str = "characters") -> Term:
    TERMS.append(Term(len(TERMS), name, crosses, about))
    return TERMS[-1]


# The score and the objectives.
LEAD: Final = _term("lead", _BY_SCENARIO, "")
LAST_LEAD: Final = _term("lead near the end", _SHARED, "")
OPEN_LEAD: Final = _term("lead early in a round", _SHARED, "")
NEAR_GOAL: Final = _term("near the goal", _BY_SCENARIO, "")
PROSPECT: Final = _term("prospect", _BY_SCENARIO, "")
OPEN_PROSPECT: Final = _term("prospect early in a round", _BY_SCENARIO, "")
OUTLOOK: Final = _term("outlook", _BY_SCENARIO, "")
TIE_BREAK: Final = _term("tie-break", _SHARED, "")
NEARNESS: Final = _term("nearness", _BY_SCENARIO, "")
NEXT_SITE: Final = _term("next site", _BY_SCENARIO, "")
UNDERDOG: Final = _term("underdog", _BY_SCENARIO, "")
OWNED: Final = _term("sites owned", _BY_SCENARIO, "")
TAKEN: Final = _term("sites taken", _BY_SCENARIO, "")
OPEN_TAKEN: Final = _term("sites taken early in a round", _BY_SCENARIO, "")
CENTRE_TAKEN: Final = _term("centre taken", _SHARED, "")
TOKENS: Final = _term("tokens", _BY_SCENARIO, "")
MARKERS: Final = _term("markers", _SHARED, "")
CHOOSES_ORDER: Final = _term("chooses the order", _SHARED, "")

# Teams and cards.
TEAM: Final = _term("team", _SUBJECT | _SUBJECT_IN_SCENARIO)
SET_UP: Final = _term("set-up", _SUBJECT | _SUBJECT_IN_STYLE)
CARD: Final = _term("card", _BY_SUBJECT | _SUBJECT_IN_STYLE, "tactics")
BOON: Final = _term("boon", _BY_SUBJECT, "tactics")

# A character's condition.
INFIRMARY: Final = _term("infirmary", _BY_BOTH)
BENCH: Final = _term("bench", _BY_BOTH)
WOUND: Final = _term("wound", _BY_BOTH)
PAID_WOUND: Final = _term("wound for points")
LAST_HEALTH: Final = _term("last health")
STATE: Final = _term("state", _SUBJECT, "states")

# The order of activation.
DUE: Final = _term("due", _BY_BOTH)
NEXT: Final = _term("acts next", _BY_BOTH)
NEXT_LATE: Final = _term("acts next late in a round", _BY_SCENARIO)
NEXT_STAKE: Final = _term("stake that acts next", _BY_SCENARIO)
LATE: Final = _term("late", _SUBJECT | _SUBJECT_IN_STYLE)
LATE_STAKE: Final = _term("late stake", _BY_SCENARIO)
LATE_STEPS: Final = _term("late and far", _BY_SCENARIO)
LATE_WOUND: Final = _term("late and wounded")
LATE_BENCH: Final = _term("late and benched")
LATE_ENGAGED: Final = _term("late and engaged")

# A character's way to its objective.
SETTLED: Final = _term("settled stake", _BY_SCENARIO)
POSTED: Final = _term("posted on a site", _BY_BOTH)
THERE: Final = _term("due and there", _BY_BOTH)
ONE_MOVE: Final = _term("one move away", _BY_SCENARIO)
TWO_MOVES: Final = _term("more moves away", _BY_SCENARIO)
TIGHT: Final = _term("tight walk")
BLOCKED: Final = _term("blocked walk", _BY_SCENARIO)
HELD: Final = _term("held", _BY_SUBJECT)
STEPS: Final = _term("steps left", _BY_SCENARIO)
TO_WIN: Final = _term("steps to a site to win", _BY_SCENARIO)
TO_CHOOSE: Final = _term("sites in reach", _BY_SCENARIO)
OFF_CENTRE: Final = _term("off centre", _BY_SCENARIO)
CARRIES: Final = _term("carries", _BY_BOTH)
CARRY_STEPS: Final = _term("steps to carry", _BY_SCENARIO)
LATE_CARRIER: Final = _term("late carrier", _BY_SCENARIO)
ESCORT_NEAR: Final = _term("escort in reach", _BY_SCENARIO)
ESCORT_STEPS: Final = _term("escort's steps home", _BY_SCENARIO)
CHASER_NEAR: Final = _term("chaser in reach", _BY_SCENARIO)
CHASER_STEPS: Final = _term("chaser's steps to the goal", _BY_SCENARIO)
ENGAGED: Final = _term("engaged", _SUBJECT)
ENGAGED_CARRIER: Final = _term("engaged carrier", _BY_SCENARIO)
EVICTS: Final = _term("could evict", _BY_SUBJECT)

# The best attack that a character threatens.
STRIKE: Final = _term("strike", _BY_BOTH)
TARGETED: Final = _term("targeted", _SUBJECT)
STRIKE_BUSY: Final = _term("strike or walk on")
STRIKE_WALK: Final = _term("strike after a walk")
STRIKE_UNSEEN: Final = _term("strike without sight")
STRIKE_COVERED: Final = _term("strike at cover")
STRIKE_HELD: Final = _term("strike while held")
STRIKE_DUE: Final = _term("strike at one due")
STRIKE_FIRST: Final = _term("strike first")
STRIKE_NEXT: Final = _term("strike next")
STRIKE_LATER: Final = _term("strike next round", _BY_BOTH)
