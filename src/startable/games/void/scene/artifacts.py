"""The artifacts as cards. Each power has a picture, for an artifact that has none of its own."""

from markupsafe import Markup

from startable.games.void.rules import moves
from startable.games.void.rules.box import Artifact
from startable.games.void.scene import words
from startable.games.void.schema import Content
from startable.kit.drawing import pictures
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import explained
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import capital, shortened

_BRASS, _COPPER, _STEEL, _IRON, _GLOW = "#e0ac52", "#b5653a", "#cdd6de", "#66727f", "#6ff0e0"
_CARD_LETTERS = 45
_PICTURES = {
    moves.BORE: (
        "drill",
        f'<g transform="rotate(35)"><path d="M-17 2h34L0 46z" fill="{_STEEL}"/><path d="M-14 10l29-3M-10 21l21-5'
        f'M-6 31l13-5" fill="none"/><rect x="-30" y="-34" width="60" height="9" rx="4" fill="{_IRON}"/>'
        f'<rect x="-16" y="-38" width="32" height="34" rx="7" fill="{_BRASS}"/>'
        f'<rect x="-21" y="-6" width="42" height="9" rx="3" fill="{_COPPER}"/>'
        f'<circle cy="-21" r="7" fill="{_GLOW}"/></g>',
    ),
    moves.SURVEY: (
        "scope",
        f'<path d="M-3 6l-19 36h7L0 16l15 26h7L3 6z" fill="{_IRON}"/><g transform="rotate(-18)">'
        f'<path d="M-42-16h18v12h-18z" fill="{_IRON}"/><path d="M-26-21H4V1h-30z" fill="{_COPPER}"/>'
        f'<path d="M2-25l28-3V8L2 5z" fill="{_BRASS}"/><ellipse cx="31" cy="-10" rx="9" ry="19" fill="{_GLOW}"/></g>'
        f'<circle cy="7" r="6" fill="{_STEEL}"/>',
    ),
    moves.RECHARGE: (
        "cell",
        f'<path d="M-9-43H9v9H-9z" fill="{_STEEL}"/><rect x="-21" y="-28" width="42" height="60" fill="{_GLOW}"/>'
        f'<rect x="-26" y="-36" width="52" height="13" rx="4" fill="{_BRASS}"/>'
        f'<rect x="-26" y="28" width="52" height="13" rx="4" fill="{_COPPER}"/>'
        '<path d="M6-18L-12 6h10l-4 17L12-2H2z" fill="#fffbe8"/>',
    ),
    moves.DISCOVER: (
        "charge",
        f'<path d="M-3-32h6v30h-6z" fill="{_STEEL}"/><rect x="-24" y="-41" width="48" height="10" rx="5" '
        f'fill="{_COPPER}"/><path d="M-14-10h28v8h-28z" fill="{_IRON}"/>'
        f'<rect x="-30" y="-3" width="60" height="43" rx="5" fill="{_BRASS}"/>'
        f'<path d="M0 3l4 9 11-5-5 10 10 5-11 2 2 11-11-7-10 7 1-11-11-2 10-5-5-10 11 5z" fill="{_GLOW}"/>',
    ),
    moves.LAY: (
        "press",
        f'<path d="M-38 28L0 14l38 14L0 43z" fill="{_COPPER}"/><path d="M-38 17L0 3l38 14L0 32z" fill="{_GLOW}"/>'
        f'<path d="M-5-44H5v18H-5z" fill="{_IRON}"/><path d="M-12-24L-31-10l7 20 6-2-3-14 14-9zM12-24l19 14-7 20-6-2 '
        f'3-14-14-9z" fill="{_STEEL}"/><circle cy="-22" r="13" fill="{_BRASS}"/>'
        f'<circle cy="-22" r="4" fill="{_IRON}"/>',
    ),
    moves.JUMP: (
        "gate",
        f'<path d="M-22 26h44l9 15h-62z" fill="{_IRON}"/><circle cy="-5" r="35" fill="{_BRASS}"/>'
        f'<circle cy="-5" r="25" fill="{_GLOW}"/><path d="M0-5a4 4 0 0 1 7 4a9 9 0 0 1-15 3a14 14 0 0 1 6-21a18 18 0 0 '
        f'1 19 8" fill="none"/>'
        f'<path d="M-7-43H7L4-29h-8zM-38 4l13-2 3 9-11 7zM38 4L25 2l-3 9 11 7z" fill="{_COPPER}"/>',
    ),
    moves.FILTER: (
        "mask",
        f'<path d="M-29-12q0-29 29-29t29 29q0 24-17 38h-24q-17-14-17-38z" fill="{_IRON}"/>'
        f'<g fill="{_GLOW}"><circle cx="-13" cy="-12" r="10"/><circle cx="13" cy="-12" r="10"/></g>'
        f'<g fill="{_COPPER}"><circle cx="-27" cy="22" r="12"/><circle cx="27" cy="22" r="12"/></g>'
        f'<circle cy="24" r="16" fill="{_BRASS}"/><path d="M-8 18H8M-10 24h20M-8 30H8" fill="none"/>',
    ),
    moves.ADVANCE: (
        "boot",
        f'<path d="M-22 26l5 19 6-11 5 11 5-19zM10 26l5 17 5-9 5 9 5-17z" fill="{_GLOW}"/>'
        f'<path d="M-22-34H6l2 30q28 4 29 23h-61z" fill="{_COPPER}"/><path d="M20-1q16 6 17 20H17z" fill="{_STEEL}"/>'
        f'<path d="M-27 18h66v9h-66z" fill="{_IRON}"/><path d="M-26-41H10v11h-36z" fill="{_BRASS}"/>'
        f'<path d="M-14-6l-30-18 6 14-5 2 10 7-3 4 20 4z" fill="{_STEEL}"/><path d="M-3-21h9M-2-12h9" fill="none"/>',
    ),
}
"""By power: a name for its symbol, and a drawing in `art.CARD_BOX`."""


def picture(artifact: Artifact) -> Markup:
    if artifact.image:
        return pictures.picture(artifact.image, -50, -50, 100, 100, 8)
    return Markup(f'<g stroke="#14171f" stroke-width="2.4" stroke-linejoin="round">{_PICTURES[artifact.power][1]}</g>')


def symbol_id(artifact: Artifact) -> str:
    return f"void-picture-{artifact.id}" if artifact.image else f"void-artifact-{_PICTURES[artifact.power][0]}"


@memoized
def card(content: Content, key: str, awake: bool) -> Markup:
    piece = content.artifacts[key]
    artifact = Artifact(key, piece)
    trigger = f"Wakes on {words.trigger(piece)}"
    when = "It is awake until this turn ends." if awake else "Only its owner's energy roll counts."
    tip = f"Artifact: {artifact.name}.\n{trigger}. {capital(words.card_text(artifact))}. {when}"
    return h.div(explained(tip), class_=["artifact", {"awake": awake}])[
        h.b[h.span["Artifact "], artifact.name],
        h.svg[Markup(f'<use href="#{symbol_id(artifact)}"/>')],
        h.p[h.small["Awake now" if awake else trigger], capital(shortened(words.card_text(artifact), _CARD_LETTERS))],
    ]
