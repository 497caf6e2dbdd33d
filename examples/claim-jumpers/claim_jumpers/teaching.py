"""What the page tells a newcomer."""

from collections.abc import Iterator, Sequence

from claim_jumpers.rules import JumperRules
from claim_jumpers.table import View
from startable.authoring import FirstGame, Lesson

FIRST_GAME = FirstGame(players=2, minutes=2)


def lessons(rules: JumperRules, view: View, legal: Sequence[str]) -> Iterator[Lesson]:
    goal = f"Take turns to fly one ship round the ring and mine a rock. After {view.turns} rocks, the most ore wins."
    yield Lesson("goal", "Collect the most ore", goal, look_at="holds")
    if legal and view.staking is not None:
        text = "Click a rock to claim it in secret. If a rival mines it, the ore is yours. Try a rich one just ahead."
        yield Lesson("stake", "Stake a claim", text, teaches=("stake",), look_at="ship")
    elif legal:
        text = "The die says how far the ship can reach. Click a lit rock to mine it. The richest may be a trap."
        yield Lesson("mine", "Mine a rock", text, teaches=("mine",), look_at="centre")
