"""The other players' sheets, or the solo game's rival."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.scene import art, blueprint, ledger
from startable.games.reynoldsworld.scene.outlook import Outlook
from startable.games.reynoldsworld.scene.sheet import heading, stats
from startable.games.reynoldsworld.schema import Content, Verdict
from startable.games.reynoldsworld.view import SheetView, SystemView, View
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import explained
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.phrases import counted
from startable.kit.drawing.seats import emblem, name_tag

_Card = tuple[str, str, str]
"""Its markup in pieces. The picture is the middle one."""


def draw(look: Outlook, content: Content, names: Sequence[str]) -> Parts:
    """A small card for each, and the whole sheet that it opens."""
    box, view = look.box, look.view
    if len(view.sheets) == 1:
        return {"rivals": _solo(content.solo.verdicts, box, tuple(view.rival_rolls), view.sheets[0].score)}
    cards: list[str] = []
    wholes: Parts = {}
    for seat, sheet in enumerate(view.sheets):
        if seat != look.seat:
            idle, choosing, wholes[f"rival-{seat}"] = _rival(box, look.shared, seat, names[seat], sheet)
            cards += choosing if seat in view.choosing else idle
    return {
        "rivals": h.spliced('<section class="rivals" aria-label="The other ships">', *cards, "</section>"),
        **wholes,
    }


@remembered
def _rival(box: Box, shared: View, seat: int, name: str, sheet: SheetView) -> tuple[_Card, _Card, str]:
    """The card, the card while its player is choosing, and the whole sheet."""
    whole = h.spliced(
        f'<div id="sheet-{seat}" class="paper whole" popover="" role="dialog" '
        f'aria-label="The sheet of {h.escaped(name)}">',
        heading(seat, name, sheet.score),
        *blueprint.drawing(box, sheet, shared),
        "<div>",
        stats(box, sheet, shared.round),
        ledger.table(shared, sheet),
        f'</div><button type="button" popovertarget="sheet-{seat}" popovertargetaction="hide">Close</button></div>',
    )
    return *_cards(box, seat, name, sheet.score, sheet.ship, bool(sheet.launch_round)), whole


@remembered
def _cards(
    box: Box, seat: int, name: str, score: int, ship: dict[str, SystemView], launched: bool
) -> tuple[_Card, _Card]:
    state = f"{sum([seen.cargo is not None for seen in ship.values()])} aboard" if launched else "not launched"
    kinds = [seen.kind for seen in ship.values() if not seen.lost]
    systems = ", ".join([counted(kinds.count(kind), kind) for kind in ("hold", "shield", "reactor")])
    points, picture, facts = counted(score, "point"), blueprint.thumbnail(box, ship), _facts(seat, name, score)

    def card(choosing: bool) -> _Card:
        label = h.escaped(f"{name}: {points}{', still choosing' * choosing}.\n{systems}; {state}. Open the sheet.")
        return (
            f'<div class="rival seat-{seat}{" choosing" * choosing}">'
            f'<button type="button" popovertarget="sheet-{seat}" data-tip="{label}">',
            picture,
            f'<span class="rival-facts">{facts}<small>{"choosing&#8230;" if choosing else state}</small></span>'
            f'<span class="unseen">{systems}. Open the sheet.</span></button></div>',
        )

    return card(False), card(True)


@remembered
def _facts(seat: int, name: str, score: int) -> Markup:
    points = h.b(data_pop=str(score))[art.icon(emblem(seat)), str(score), h.small[" point", "s" * (score != 1)]]
    return h.fragment[h.span(".who")[name_tag(seat, name)], points]


@remembered
def _solo(verdicts: tuple[Verdict, ...], box: Box, rolls: tuple[int, ...], score: int) -> Markup:
    band = box.band(score)
    standing = f"{verdicts[band - 1].title}." + (f" Next at {verdicts[band].least}." if band < len(verdicts) else "")
    rule = f"It rolls a D{box.rival_die} as each round ends. On 1 to 6 it reaches that planet."
    dice = (h.b(class_={"idle": roll > PLANETS})[str(roll)] for roll in rolls)
    steps = (h.i(class_={"earned": number < band}) for number in range(len(verdicts)))
    return h.section(".rivals.solo.panel", aria_label="The solo game")[
        h.div(".rolls", explained(f"The rival's rolls: {', '.join(map(str, rolls)) or 'none yet'}.\n{rule}"))[
            h.span["Rival"], dice if rolls else h.small[f"first rolls after round {FIRST_FLIGHT}"]
        ],
        h.div(".ladder", explained(f"Your score so far earns verdict {band} of {len(verdicts)}.\n{standing}"))[
            h.b["Verdict"], h.span[steps], h.small[standing]
        ],
    ]
