"""The paper beside the map: the open sheet, its score table, and the rivals' sheets."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from startable.engine.scene import Parts
from startable.games.reynoldsworld.rules.box import FIRST_FLIGHT, Box
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.scene import art, blueprint, words
from startable.games.reynoldsworld.scene.outlook import Outlook, aboard, working
from startable.games.reynoldsworld.schema import PREFERENCES, Content, Verdict
from startable.games.reynoldsworld.view import PlanetView, SheetView, SystemView, View, VisitView
from startable.kit.drawing import controls
from startable.kit.drawing import tags as h
from startable.kit.drawing.controls import explained
from startable.kit.drawing.memo import remembered
from startable.kit.drawing.seats import emblem, name_tag

_PREFERENCE_WORDS = {
    "thrifty": ("Least boost", "A click flies the safest of the routes that boost least."),
    "safest": ("Fewest impacts", "A click flies the safest route, even if it boosts more."),
    "hottest": ("Fill one", "Boosts use up one reactor before they touch the next."),
    "coolest": ("Spread", "Each boost goes on the reactor with the fewest overloads."),
    "ask": ("Ask me", "You click a reactor for each boost."),
}


def own(look: Outlook, name: str) -> Parts:
    return {
        "sheet": _open_sheet(look, name),
        "ledger": _panel("paper ledger", "Planets", [_ledger(look.view, look.sheet)]),
    }


def rivals(box: Box, content: Content, view: View, names: Sequence[str]) -> Parts:
    """A small card for each, and the whole sheet that it opens."""
    if len(view.sheets) == 1:
        return {"rivals": _solo(content.solo.verdicts, box, tuple(view.rival_rolls), view.sheets[0].score)}
    shared = replace(view, seat=None, phase="build", choosing=[], boosting_to=None, sheets=[])
    cards, wholes = [], {}
    for seat, sheet in enumerate(view.sheets):
        if seat != (view.seat or 0):
            idle, choosing, wholes[f"rival-{seat}"] = _rival(box, shared, seat, names[seat], sheet)
            cards.append(choosing if seat in view.choosing else idle)
    return {"rivals": _panel("rivals", "The other ships", cards), **wholes}


def _panel(classes: str, label: str, content: Sequence[Markup]) -> str:
    return f'<section class="{classes}" aria-label="{label}">{"".join(content)}</section>'


def _icon(picture: Markup, box: str = "-14 -14 28 28") -> Markup:
    return h.svg(".icon", viewBox=box, aria_hidden="true")[picture]


def _open_sheet(look: Outlook, name: str) -> str:
    view, sheet = look.view, look.sheet
    in_hand = look.task not in (None, "travel") or view.boosting_to is not None
    bonus_round = view.first_colony_round
    content = (
        _heading(look.seat, name, sheet.score),
        _track(look.box, view.round, sheet.launch_round, bonus_round, sheet.first_colony > 0),
        _tools(look),
        blueprint.workbench(look),
        _stats(look.box, sheet, view.round),
    )
    return _panel("paper pad" + " in-hand" * in_hand, "The open sheet", content)


@remembered
def _heading(seat: int, name: str, score: int) -> Markup:
    points = h.span(".total")[h.b(data_pop=str(score))[str(score)], " point" if score == 1 else " points"]
    return h.h2[name_tag(seat, name), points]


@remembered
def _track(box: Box, now: int, launch: int | None, bonus_round: int | None, earned: bool) -> Markup:
    def column(round: int) -> Markup:
        speed = box.speeds[round] if round <= box.last_launch else None
        bonus = box.first_colony[round] if round >= FIRST_FLIGHT else None
        text = f"Round {round}{', now' * (round == now)}."
        text += f"\nA ship launched in it has speed {speed}." if speed else ""
        text += f"\nIf the first planet of all is reached in it, that is worth {bonus}." if bonus else ""
        gone = round < now and round != bonus_round if bonus_round is None else not (earned and round == bonus_round)
        return h.div(explained(text), class_={"past": round < now, "now": round == now})[
            h.b[str(round)],
            h.span(class_={"ringed": round == launch, "gone": round != launch and round < now})[speed and str(speed)],
            h.span(class_={"ringed": earned and round == bonus_round, "gone": gone})[bonus and str(bonus)],
        ]

    names = h.div(".names", aria_hidden="true")[h.b["Round"], h.span["Speed"], h.span["1st colony"]]
    return h.div(".track")[names, map(column, range(1, box.rounds + 1))]


def _tools(look: Outlook) -> Markup:
    if look.task in ("build", "load"):
        return _palette(look.box, look.task)
    if look.view.seat is not None and look.sheet.launch_round and look.view.phase != "over":
        return _preferences(tuple(look.preferences.items()))
    return _note("Each column is one face of the impact die. An impact hits the top of its column.")


@remembered
def _note(text: str) -> Markup:
    return h.p(".tools.note")[text]


@remembered
def _palette(box: Box, task: str) -> Markup:
    if task == "build":
        kinds = ("hold", "shield", "reactor")
        offers = [(kind, art.system(SystemView(kind), blueprint.circles_of(box, kind))) for kind in kinds]
        tips = [words.purpose(box, kind) for kind in kinds]
    else:
        offers = [
            ("colonists", art.system(SystemView("hold", cargo="colonists"), 0)),
            ("supplies", art.system(SystemView("hold", cargo="supplies"), 0)),
        ]
        tips = ["A first arrival needs a supply for each colonist.", "Supplies can always be delivered."]
    buttons = (
        h.button(controls.tool(name, name[0]), type="button", data_tip=tip)[
            _icon(picture, art.SQUARE_BOX), name.capitalize()
        ]
        for (name, picture), tip in zip(offers, tips, strict=True)
    )
    return h.div(".tools", role="group", aria_label="What to draw")[buttons]


@remembered
def _preferences(chosen: tuple[tuple[str, str], ...]) -> Markup:
    """Each button shows its setting's value, and a click moves on to the next."""

    def button(key: str, value: str) -> Markup:
        values = PREFERENCES[key]
        following = values[(values.index(value) + 1) % len(values)]
        label, text = _PREFERENCE_WORDS[value]
        tip = f"{text}\nClick for: {_PREFERENCE_WORDS[following][0]}."
        return h.button(".preference", controls.setting(key, following), type="button", data_tip=tip)[
            h.small["Routes" if key == "route" else "Reactors"], label
        ]

    return h.div(".tools", role="group", aria_label="How to fly")[(button(*pair) for pair in chosen)]


def _stats(box: Box, sheet: SheetView, round: int) -> Markup:
    speed = sheet.speed or (box.speeds[round] if round <= box.last_launch else 0)
    return _figures(speed, sheet.launch_round is not None, sheet.max_boost, len(working(sheet, "hold")), *aboard(sheet))


@remembered
def _figures(speed: int, launched: bool, boost: int, holds: int, colonists: int, supplies: int) -> Markup:
    figures = {
        "Speed": (speed, "Hexes a round without boosting" + ("." if launched else ", if launched in this round.")),
        "Max boost": (boost, "Extra hexes a round: the lesser of engines and tanks, and 0 without a reactor."),
        "Holds": (holds, "Holds that are not crossed out."),
        "Colonists": (colonists, "Aboard now."),
        "Supplies": (supplies, "Aboard now."),
    }
    return h.div(".figures")[
        (
            h.div(explained(f"{name}: {number}.\n{text}"))[h.b(data_pop=str(number))[str(number)], h.span[name]]
            for name, (number, text) in figures.items()
        )
    ]


def _ledger(view: View, sheet: SheetView) -> Markup:
    bonus = "" if view.first_colony_round is None else str(sheet.first_colony)
    return _score_table(view.planets, sheet.visits, view.round, bonus, sheet.score)


@remembered
def _score_table(
    planets: list[PlanetView], visits: list[VisitView | None], round: int, bonus: str, score: int
) -> Markup:
    rows = "".join(
        _ledger_row(planet, rates, visit, visit.first if visit else rates.reached in (None, round))
        for planet, (rates, visit) in enumerate(zip(planets, visits, strict=True))
    )
    return Markup(
        f"<table>{_LEDGER_HEAD}<tbody>{rows}</tbody><tfoot><tr>"
        f'<th scope="row" colspan="3">First Colony</th><td class="pen">{bonus}</td>'
        f'<th scope="row" colspan="2">Total</th><td class="pen sum">{score}</td></tr></tfoot></table>'
    )


def _head(picture: str | None, text: str, tip: str) -> Markup:
    return h.th(scope="col")[h.span(explained(tip))[picture and _icon(art.cargo(picture)), text]]


_LEDGER_HEAD = h.thead[
    h.tr[
        h.th(scope="col")["Planet"],
        _head("supplies", "$", "Points for each supply."),
        _head("colonists", "1st", "Points for each colonist, if you are among the first to arrive."),
        _head("colonists", ">1", "Points for each colonist, if another ship came in an earlier round."),
        _head("supplies", "", "Supplies delivered."),
        _head("colonists", "", "Colonists delivered."),
        _head(None, "=", "Points from this planet."),
    ]
]


@remembered
def _ledger_row(planet: int, rates: PlanetView, visit: VisitView | None, first: bool) -> Markup:
    def rate(number: int, stands: bool) -> Markup:
        return h.td[str(number) if stands else h.s[str(number), h.span(".unseen")[", crossed out"]]]

    written = (visit.supplies, visit.colonists, visit.points) if visit else ("", "", "")
    return h.tr[
        h.th(scope="row")[_icon(art.planet(planet), "-22 -17 44 34"), h.span(".unseen")[f"Planet {planet + 1}"]],
        rate(rates.supply_rate, True),
        rate(rates.first_rate, first),
        rate(rates.later_rate, not (first and visit)),
        (h.td(".pen")[str(number)] for number in written),
    ]


@remembered
def _rival(box: Box, shared: View, seat: int, name: str, sheet: SheetView) -> tuple[Markup, Markup, str]:
    """The card, the card while its player is choosing, and the whole sheet."""
    whole = (
        f'<div id="sheet-{seat}" class="paper whole" popover="" role="dialog" '
        f'aria-label="The sheet of {h.escaped(name)}">{_heading(seat, name, sheet.score)}'
        f"{blueprint.drawing(box, sheet, shared)}<div>{_stats(box, sheet, shared.round)}{_ledger(shared, sheet)}</div>"
        f'<button type="button" popovertarget="sheet-{seat}" popovertargetaction="hide">Close</button></div>'
    )
    return *_cards(box, seat, name, sheet.score, sheet.ship, bool(sheet.launch_round)), whole


@remembered
def _cards(
    box: Box, seat: int, name: str, score: int, ship: dict[str, SystemView], launched: bool
) -> tuple[Markup, Markup]:
    state = f"{sum([seen.cargo is not None for seen in ship.values()])} aboard" if launched else "not launched"
    kinds = [seen.kind for seen in ship.values() if not seen.lost]
    systems = ", ".join([words.counted(kinds.count(kind), kind) for kind in ("hold", "shield", "reactor")])
    points, picture, facts = words.counted(score, "point"), blueprint.thumbnail(box, ship), _facts(seat, name, score)

    def card(choosing: bool) -> Markup:
        label = h.escaped(f"{name}: {points}{', still choosing' * choosing}.\n{systems}; {state}. Open the sheet.")
        return h.trusted(
            f'<div class="rival seat-{seat}{" choosing" * choosing}">'
            f'<button type="button" popovertarget="sheet-{seat}" aria-label="{label}" data-tip="">{picture}'
            f'<span class="facts">{facts}<small>{"choosing&#8230;" if choosing else state}</small></span>'
            "</button></div>"
        )

    return card(False), card(True)


@remembered
def _facts(seat: int, name: str, score: int) -> Markup:
    return h.fragment[h.span(".who")[name_tag(seat, name)], h.b(data_pop=str(score))[_icon(emblem(seat)), str(score)]]


@remembered
def _solo(verdicts: tuple[Verdict, ...], box: Box, rolls: tuple[int, ...], score: int) -> Markup:
    band = box.band(score)
    ahead = f" Next at {verdicts[band].least}." if band < len(verdicts) else ""
    rule = f"It rolls a D{box.rival_die} as each round ends. On 1 to 6 it reaches that planet."
    dice = (h.b(class_={"idle": roll > PLANETS})[str(roll)] for roll in rolls)
    steps = (h.i(class_={"earned": number < band}) for number in range(len(verdicts)))
    return h.section(".rivals.solo.panel", aria_label="The solo game")[
        h.div(".rolls", explained(f"The rival's rolls: {', '.join(map(str, rolls)) or 'none yet'}.\n{rule}"))[
            h.span["Rival"], dice if rolls else h.small[f"first rolls after round {FIRST_FLIGHT}"]
        ],
        h.div(".ladder")[h.span(aria_hidden="true")[steps], h.small[f"{verdicts[band - 1].title}.{ahead}"]],
    ]
