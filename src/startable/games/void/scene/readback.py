"""The Void's pieces in plain lines, for `pack check`."""

from collections.abc import Iterator
from itertools import product

from startable.games.void.rules import grid
from startable.games.void.rules.box import DIE_SIDES, Artifact, Kind
from startable.games.void.scene import words
from startable.games.void.schema import Content
from startable.kit.drawing.phrases import counted


def lines(content: Content, key: str) -> Iterator[str]:
    match key.split("."):
        case ["cards", word]:
            kind = Kind(1 + list(content.cards).index(word), word, content.cards[word])
            yield f"{counted(kind.count, 'card')} in the deck, {words.open_to(grid.EXIT_NAMES[kind.exits])}."
            yield words.effect(kind) or "It has no effect."
        case ["artifacts", word]:
            written = content.artifacts[word]
            artifact, rolls = Artifact(word, written), list(product(range(1, DIE_SIDES + 1), repeat=2))
            odds = f"{sum(artifact.wakes_on(*roll) for roll in rolls)} in {len(rolls)} rolls"
            yield f"On {words.trigger(written)}, which is {odds}: {words.power(artifact)}."
