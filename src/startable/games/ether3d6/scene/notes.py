"""What lies beside the sheet: the latest card, the last round, the team's flag, the awards, and cards to be read."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.ether3d6.judgement import flags
from startable.games.ether3d6.rules import awards, moves
from startable.games.ether3d6.rules.box import DEVELOPMENT, PRODUCTION, REPLICATION, SYMBOL_NAMES, TRANSFER, Box
from startable.games.ether3d6.rules.production import is_stable
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.scene import words
from startable.games.ether3d6.scene.art import shapes
from startable.games.ether3d6.scene.context import SceneContext
from startable.games.ether3d6.scene.progress import progress_of
from startable.games.ether3d6.schema import Content
from startable.games.ether3d6.view import RecapView
from startable.kit.drawing import controls, placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import listed
from startable.kit.drawing.seats import name_tag

_GOAL = "Goal: ship 4 housings before setback 5."
_FLAGS = {
    flags.EFFICIENCY: ("Efficiency", "u", "work on efficiency"),
    flags.STABILITY: ("Stability", "i", "go for stability rows"),
    flags.RESEARCH: ("Research", "o", "work on research"),
    **{
        flag: (letter, key, f"housing {letter} first")
        for flag, letter, key in zip(flags.HOUSING, words.LETTERS, "7890", strict=True)
    },
    flags.PRODUCTION: ("Produce", "p", "produce as soon as possible"),
    **{
        flag: (name.capitalize(), key, f"transfer {name}")
        for flag, name, key in zip(flags.TRANSFER, SYMBOL_NAMES, "789", strict=True)
    },
}
"""Each flag's name, key and purpose."""


def latest_card(ctx: SceneContext, content: Content) -> Markup:
    """The card turned over last."""
    view = ctx.view
    name = view.ending if view.ending in words.OUTCOMES else view.cards[-1]
    return _pinned_card(ctx.box, content, name, view.transfer_total)


def draw(ctx: SceneContext, content: Content, panels: Parts) -> None:
    view, players = ctx.view, ctx.box.players
    if view.last_round and view.last_round.stage == view.stage != DEVELOPMENT:
        panels["recap"] = _recap(view.last_round, view.stability or 0)
    steers = view.stage >= PRODUCTION or (view.stage == DEVELOPMENT and players > 1)
    if steers and view.seat is not None and view.phase != "over":
        panels["flags"] = _flags(ctx.box, ctx.packed_sheet, view.stage, ctx.flag)
    if players > 1 and view.stage <= DEVELOPMENT:
        panels.update(_awards(content, ctx.progress.credit, view.awards, ctx.names))
    if view.phase == "read":
        panels[f"reading-{view.cards[-1]}"] = _reading(ctx, content)


@memoized
def _pinned_card(box: Box, content: Content, name: str, total: int | None) -> Markup:
    """A setback's wait soon grows stale, and the bench already gives stage 1's rule, so those cards give the goal."""
    rule = _GOAL if name.startswith("setback") or name == "stage1" else words.card_rule(box, name, total)
    return h.section(".story", placement.tab("Notes"), data_flip=name)[card(content, name, rule)]


def card(content: Content, name: str, rule: str) -> Markup:
    piece = words.card_of(content, name)
    return h.article(class_=["tale", f"of-{name[:-1]}", name])[
        h.svg(aria_hidden="true")[Markup(f'<use href="#e3-{name}"/>')],
        h.div[
            h.h2[h.small[words.card_title(name)], " ", piece.name],
            h.p[piece.story],
            h.p(".rule")[rule],
        ],
    ]


def _medal(award: str) -> Markup:
    return shapes.icon(shapes.use(f"medal-{award}", 0, 0, 26))


def _reading(ctx: SceneContext, content: Content) -> Markup:
    view = ctx.view
    honours = [
        h.li[_medal(name), f" {words.award_of(content, name).name}: ", name_tag(seat, ctx.names[seat])]
        for name, seat in view.awards.items()
        if view.cards[-1] == ("stage2" if name == AWARD_NAMES[awards.FOR_REPLICATION] else "stage3")
    ]
    readers = listed(ctx.names[seat] for seat in view.waiting)
    return h.section(".reading", placement.page("Cards"), aria_label="New cards")[
        h.div(f".dealt.of-{len(view.cards)}")[
            (card(content, name, words.card_rule(ctx.box, name, view.transfer_total)) for name in view.cards)
        ],
        h.ul[honours] if honours else None,
        controls.button(controls.Choice("Continue", (moves.CONTINUE,), hotkey="c"), True)
        if ctx.legal
        else h.p[f"Waiting for {readers} to finish reading."],
    ]


@memoized
def _recap(recap: RecapView, stability: int) -> Markup:
    rows, dice = [recap.intention[name] for name in SYMBOL_NAMES], []
    for symbol, row in enumerate(rows):
        y, best = 12 + 24 * symbol, max(row) * (recap.stage == REPLICATION)
        dice.append(shapes.at(10, y, shapes.symbol(symbol), 0.7))
        for place, face in enumerate(row):
            die = shapes.seat_die(face, recap.owners[place], 35 + 24 * place, y, 22)
            dice.append(shapes.group({}, die, kind="placed") if face < best else die)
    table = "; ".join([f"{name} {listed(row)}" for name, row in zip(SYMBOL_NAMES, rows, strict=True)])
    return h.section(".area.recap", placement.tab("Notes"), aria_label="Last round")[
        h.svg(viewBox="0 0 96 72", role="img", aria_label=table)[dice],
        h.div[h.h2["Last round"], h.p[_recap_in_words(recap, rows, stability)]],
    ]


def _recap_in_words(recap: RecapView, rows: list[list[int]], stability: int) -> str:
    if recap.stage == REPLICATION:
        return f"The highest dice were {listed(map(max, rows))}."
    if recap.stage == TRANSFER:
        return f"The rows added up to {listed(map(sum, rows))}."
    if recap.housing is None:
        return "The dice matched no housing."
    verdict = "it shipped" if is_stable(recap.check, stability) else "it was unstable"
    return f"Housing {recap.housing.upper()} matched. Its check ended on {listed(recap.check)}, so {verdict}."


@memoized
def _flags(box: Box, packed_sheet: bytes, stage: int, raised: str) -> Markup:
    """A button for each plan that is still open."""
    sheet = progress_of(box, packed_sheet).sheet
    return _flag_buttons(tuple([flag for flag in _FLAGS if flags.stands(flag, stage, sheet)]), raised)


@lru_cache(maxsize=512)
def _flag_buttons(offered: tuple[str, ...], raised: str) -> Markup:
    buttons = []
    for value in offered:
        name, key, purpose = _FLAGS[value]
        setting = controls.setting(flags.SETTING, None if value == raised else value, key)
        about = {"aria-label": f"Flag: {purpose}", "data-tip": f"Flag: {purpose} ({key.upper()})."}
        buttons.append(h.button(setting, about, type="button", aria_pressed=str(value == raised).lower())[name])
    return h.section(".area.flags", placement.tab("Plan", news=raised), aria_label="The team's plan")[
        h.h2[shapes.icon(shapes.FLAG, 20), "Flag a plan ", h.small["to tell the team and its bots what to work on"]],
        h.div[buttons],
    ]


@memoized
def _awards(content: Content, credit: list[list[int]], holders: dict[str, int], names: Sequence[str]) -> Parts:
    return {
        f"award-{name}": _award(content, name, credit[award], holders.get(name), names)
        for award, name in enumerate(AWARD_NAMES)
    }


@memoized
def _award(content: Content, name: str, shares: list[int], holder: int | None, names: Sequence[str]) -> Markup:
    standing = ", ".join(f"{who} {share / awards.WHOLE_BOX:.3g}" for who, share in zip(names, shares, strict=True))
    state = "Not given yet." if holder is None else f"Won by {names[holder]}."
    label = f"{words.award_of(content, name).name}. {state}\nMarks: {standing}."
    winner = None if holder is None else shapes.icon(shapes.signatures((holder,), 0, 0, 20))
    return h.div(placement.tab("Notes", news=state), class_=["area award", {"won": holder is not None}])[
        h.div(controls.explained(label))[_medal(name), h.small[name], winner]
    ]
