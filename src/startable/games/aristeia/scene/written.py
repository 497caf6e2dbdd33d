"""What a pack wrote about an ability that the rules have no use for: its own words, and a Tactic's picture."""

from typing import Any

from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.rules.pieces import Ability
from startable.kit.drawing.phrases import clause


def wording(box: Box, ability: Ability) -> str:
    """Empty if the pack gave none."""
    found: Any = box.content
    for word in ability.path.split("."):
        found = found.get(word) if isinstance(found, dict) else getattr(found, word, None)
    return clause(getattr(found, "text", ""))


def image(box: Box, tactic: Ability) -> str:
    return box.content.tactics[tactic.id].image
