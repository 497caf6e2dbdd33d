"""The other players' sheets, or the solo game's rival."""

from collections.abc import Sequence

from markupsafe import Markup

from startable.engine.scene import Parts
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.scene import art, score_table, ship_grid
from startable.games.reynoldsworld.scene.context import SceneContext
from startable.games.reynoldsworld.scene.sheet import heading, stats
from startable.games.reynoldsworld.schema import Content, Verdict
from startable.games.reynoldsworld.view import SheetView, SystemView, View
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import explained
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import counted
from startable.kit.drawing.seats import emblem, name_tag


def draw(ctx: SceneContext, content: Content, names: Sequence[str]) -> Parts:
    """A small card for each, and the whole sheet that it opens."""
    box, view = ctx.box, ctx.view
    if len(view.sheets) == 1:
        return {"rivals": _solo(content.solo.verdicts, box, tuple(view.rival_rolls), view.sheets[0].score)}
    cards = []
    wholes: Parts = {}
    for seat, sheet in enumerate(view.sheets):
        if seat != ctx.seat:
            launched, choosing = bool(sheet.launch_round), seat in view.choosing
            cards.append(_card(box, seat, names[seat], sheet.score, sheet.ship, launched, choosing))
            wholes[f"rival-{seat}"] = _whole_sheet(box, ctx.shared, seat, names[seat], sheet)
    return {"rivals": h.section(".rivals", aria_label="The other ships")[cards], **wholes}


@memoized
def _whole_sheet(box: Box, shared: View, seat: int, name: str, sheet: SheetView) -> Markup:
    return h.div(f"#sheet-{seat}", ".paper.whole", popover=True, role="dialog", aria_label=f"The sheet of {name}")[
        heading(seat, name, sheet.score),
        ship_grid.drawing(box, sheet, shared),
        h.div[stats(box, sheet, shared.round), score_table.table(shared, sheet)],
        h.button(type="button", popovertarget=f"sheet-{seat}", popovertargetaction="hide")["Close"],
    ]


@memoized
def _card(
    box: Box, seat: int, name: str, score: int, ship: dict[str, SystemView], launched: bool, choosing: bool
) -> Markup:
    state = f"{sum([seen.cargo is not None for seen in ship.values()])} aboard" if launched else "not launched"
    kinds = [seen.kind for seen in ship.values() if not seen.lost]
    systems = ", ".join([counted(kinds.count(kind), kind) for kind in ("hold", "shield", "reactor")])
    tip = f"{name}: {counted(score, 'point')}{', still choosing' * choosing}.\n{systems}; {state}. Open the sheet."
    return h.div(class_=["rival", f"seat-{seat}", {"choosing": choosing}])[
        h.button(type="button", popovertarget=f"sheet-{seat}", data_tip=tip)[
            ship_grid.thumbnail(box, ship),
            h.span(".rival-facts")[_facts(seat, name, score), h.small["choosing…" if choosing else state]],
            h.span(".unseen")[f"{systems}. Open the sheet."],
        ]
    ]


@memoized
def _facts(seat: int, name: str, score: int) -> Markup:
    points = h.b(data_pop=str(score))[art.icon(emblem(seat)), str(score), h.small[" point", "s" * (score != 1)]]
    return h.fragment[h.span(".who")[name_tag(seat, name)], points]


@memoized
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
