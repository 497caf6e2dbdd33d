"""The Void in the workshop: each piece as the table draws it."""

from itertools import product

from markupsafe import Markup
from msgspec.structs import asdict

from startable.games.void.rules.box import DIE_SIDES, TECHNOLOGY, Artifact, Kind
from startable.games.void.rules.grid import EXIT_NAMES
from startable.games.void.scene import art, artifacts, words
from startable.games.void.schema import CardKind, Content
from startable.kit.drawing import previews
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted, listed


def preview(content: Content, key: str) -> str | None:
    match key.split("."):
        case ["cards", word, *_]:
            return _path_card(content, word)
        case ["technology", *_]:
            kind = Kind(TECHNOLOGY, "technology", CardKind(count=1, **asdict(content.technology)))
            return previews.card(_face(kind, kind.exits), kind.name, words.effect(kind))
        case ["artifacts", word, *_]:
            return _artifact(content, word)
        case ["costs", *_]:
            costs = {
                verb.capitalize(): getattr(content.costs, verb) for verb in ("advance", "survey", "bore", "discover")
            }
            return previews.card(
                previews.figures(costs), "Costs", f"In energy. A roll gives {DIE_SIDES + 1} on average."
            )
        case ["energy", *_]:
            return _energy(content)
        case ["hand", *_]:
            kinds = [_kind(content, word) for word, card in content.cards.items() if card.count]
            held = [_face(kind, kind.exits) for kind in (kinds * content.hand.size)[: content.hand.size]]
            return previews.card(held, "A hand", f"Each player holds {counted(content.hand.size, 'card')} to lay.")
    return None


def _kind(content: Content, word: str) -> Kind:
    return Kind(1 + list(content.cards).index(word), word, content.cards[word])


def _face(kind: Kind, exits: int) -> Markup:
    return previews.picture(art.face(kind, EXIT_NAMES[exits]), art.CARD_BOX)


def _path_card(content: Content, word: str) -> Markup:
    kind, deck = _kind(content, word), sum(card.count for card in content.cards.values())
    return previews.card(_face(kind, kind.exits), kind.name, words.effect(kind), f"{kind.count} of the {deck} cards.")


def _artifact(content: Content, word: str) -> Markup:
    artifact, rolls = Artifact(word, content.artifacts[word]), list(product(range(1, DIE_SIDES + 1), repeat=2))
    symbol = f'<symbol id="{artifacts.symbol_id(artifact)}" viewBox="{art.CARD_BOX}">'
    odds = h.p[f"It wakes on {sum(artifact.wakes_on(*roll) for roll in rolls)} in {len(rolls)} rolls."]
    drawn = h.div(".preview-large")[artifacts.card(content, word, False)]
    return previews.with_symbols(f"{symbol}{artifacts.picture(artifact)}</symbol>", drawn, odds)


def _energy(content: Content) -> Markup:
    energy = content.energy
    extra = any(energy.head_start) and f"In the order of play, a head start of {listed(energy.head_start)}."
    return previews.card(previews.figures({"At the start": energy.start, "At most": energy.cap}), "Energy", extra)
