"""The cards: the latest one beside the sheet, those being read, and the awards."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.rules import awards, moves
from startable.games.ether3d6.rules.box import PRODUCTION, Box
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.scene import art, words
from startable.games.ether3d6.scene.context import SceneContext
from startable.games.ether3d6.schema import Awards, Card, Content
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import emblem, name_tag

_SHORT_NAMES = ("Repl.", "Effic.", "Stab.", "Res.")


def draw(ctx: SceneContext, content: Content, panels: Parts) -> None:
    view = ctx.view
    latest = view.ending if view.ending and hasattr(content.cards, view.ending) else view.cards[-1]
    panels["story"] = _latest(ctx.box, latest, words.card_of(content, latest), view.transfer_total)
    if ctx.box.players > 1:
        panels["awards"] = _awards(content, ctx.progress.credit, view.awards, ctx.names)
    if view.phase == "read":
        panels[f"reading-{view.cards[-1]}"] = _reading(ctx, content)


@memoized
def _latest(box: Box, name: str, piece: Card, total: int | None) -> Markup:
    return h.section(".story", data_flip=name)[_card(box, name, piece, total)]


@memoized
def _card(box: Box, name: str, piece: Card, total: int | None) -> Markup:
    return h.article(class_=["tale", f"of-{name[:-1]}", name])[
        art.icon(art.card_emblem(name), 56),
        h.div[
            h.h2[h.small[words.card_title(name)], " ", piece.name],
            h.p[piece.story],
            h.p(".rule")[words.card_rule(box, name, total)],
        ],
    ]


def _reading(ctx: SceneContext, content: Content) -> Markup:
    view = ctx.view
    award_lines = [
        h.li[art.icon(art.MEDAL), f" {_award(content.awards, name).name}: ", name_tag(seat, ctx.names[seat])]
        for name, seat in view.awards.items()
        if view.cards[-1] == ("stage2" if name == AWARD_NAMES[awards.FOR_REPLICATION] else f"stage{PRODUCTION}")
    ]
    readers = listed(ctx.names[seat] for seat in view.waiting)
    return h.section(".reading", aria_label="New cards")[
        h.div(class_=["dealt", {"few": len(view.cards) <= 2}])[
            (_card(ctx.box, name, words.card_of(content, name), view.transfer_total) for name in view.cards)
        ],
        h.ul[award_lines] if award_lines else None,
        controls.button(controls.Choice("Continue", (moves.CONTINUE,), hotkey="c"), True)
        if ctx.legal
        else h.p[f"Waiting for {readers} to finish reading."],
    ]


def _award(pieces: Awards, name: str) -> Card:
    piece: Card = getattr(pieces, name)
    return piece


@memoized
def _awards(content: Content, credit: list[list[int]], holders: dict[str, int], names: Sequence[str]) -> str:
    medals = [_medal(content, award, credit[award], holders.get(name), names) for award, name in enumerate(AWARD_NAMES)]
    return h.section(".panel.area.awards", aria_label="Awards")[medals]


@memoized
def _medal(content: Content, award: int, shares: list[int], holder: int | None, names: Sequence[str]) -> Markup:
    piece = _award(content.awards, AWARD_NAMES[award])
    standing = ", ".join(f"{who} {share / awards.WHOLE_BOX:.3g}" for who, share in zip(names, shares, strict=True))
    state = "Not given yet." if holder is None else f"Won by {names[holder]}."
    picture = art.MEDAL if holder is None else art.MEDAL + art.at(0, -3, emblem(holder), 0.62)
    return h.div(
        controls.explained(f"{piece.name}. {state}\n{piece.story}\nBoxes: {standing}."),
        class_={"won": holder is not None},
        data_pop=str(holder),
    )[art.icon(picture), h.small[_SHORT_NAMES[award]]]
