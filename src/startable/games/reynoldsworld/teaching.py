"""What a newcomer to Reynoldsworld is told, and when."""

from collections.abc import Iterator, Sequence

from startable.engine.hooks.teaching import FirstGame, Lesson
from startable.games.reynoldsworld.rules.space import DARK, EMPTY, LIGHT, PLANETS
from startable.games.reynoldsworld.scene.context import SceneContext, aboard, columns_hit, working
from startable.games.reynoldsworld.title import ReynoldsworldRules
from startable.games.reynoldsworld.view import SheetView, View
from startable.kit.drawing.phrases import CLICK, CLICK_CAPITAL, capital, counted

FIRST_GAME = FirstGame(players=1, options={"map": "cakewalk"}, minutes=15)
"""The first game is solo, because even the easy bot builds a far better ship than a newcomer can."""


def lessons(rules: ReynoldsworldRules, view: View, legal: Sequence[str]) -> Iterator[Lesson]:
    ctx = SceneContext(rules.box, view, legal, {})
    if view.phase == "over":
        yield _ending(ctx)
        return
    yield _goal(ctx)
    yield from _rivals(ctx, view)
    if view.seat is not None:
        yield from _damage(ctx)
    if ctx.task:
        yield from _PHASES[ctx.task](ctx)


def _goal(ctx: SceneContext) -> Lesson:
    aim = "The most points" if ctx.box.players > 1 else "Your points"
    outcome = "win" if ctx.box.players > 1 else "earn a verdict"
    text = (
        "Draw a ship, fill it with colonists and supplies at R, in the middle of the map, and deliver them to the "
        f"numbered planets. {aim} after {ctx.box.rounds} rounds {outcome}."
    )
    return Lesson("goal", "Evacuate Reynoldsworld", text, look_at=ctx.box.space.names[ctx.box.space.home])


def _ending(ctx: SceneContext) -> Lesson:
    text = "Each planet paid for the cargo landed there, and the earliest colony earned the First Colony bonus."
    return Lesson("end", "How it was scored", f"{text} {_next_time(ctx.sheet)}", look_at="ledger")


def _next_time(sheet: SheetView) -> str:
    holds = [seen.lost for seen in sheet.ship.values() if seen.kind == "hold"]
    if left := sum(aboard(sheet)):
        return f"{capital(counted(left, 'full hold'))} never landed: next time, count the hexes before you set out."
    if 2 * sum(holds) > len(holds):
        return f"Impacts took {sum(holds)} of {counted(len(holds), 'hold')}: try more shields, or less nebula."
    return (
        "For more points, race a small ship to the First Colony, or fill a large one twice with the help of reactors."
    )


def _rivals(ctx: SceneContext, view: View) -> Iterator[Lesson]:
    if view.rival_rolls:
        text = (
            f"As each round ends, a rival rolls a die of {ctx.box.rival_die} sides. On 1 to {PLANETS} it founds "
            "a colony on that planet: colonists then score less there, and the First Colony bonus is gone."
        )
        yield Lesson("solo", "The rival's die", text, look_at="rivals")
    elif len(view.sheets) > 1 and view.round > 1:
        text = (
            f"Everyone plays at once, and sees what the others chose when all are done. {CLICK_CAPITAL} a rival to see "
            "that ship. Ships never block each other: you only race to found colonies."
        )
        yield Lesson("rivals", "The other ships", text, look_at="rivals")


def _damage(ctx: SceneContext) -> Iterator[Lesson]:
    sheet = ctx.sheet
    if hits := columns_hit(sheet, ctx.view):
        text = (
            f"Each round a meteor strikes every launched ship. A die picks the column, this time {hits[0]}, and its "
            f"top system is hit. A shield lasts for {counted(ctx.box.shield_circles, 'hit')}; anything else is lost."
        )
        yield Lesson("impact", "Impacts", text, look_at="sheet")
    lost = [seen for seen in sheet.ship.values() if seen.lost]
    if any(seen.kind == "hold" for seen in lost):
        text = "A crossed-out hold is gone for good, with what it carried. Nothing is ever repaired, even at R."
        yield Lesson("lost-hold", "A hold is lost", text, look_at="sheet")
    if any(seen.circles for seen in working(sheet, "reactor").values()):
        text = (
            "A reactor with filled circles rolls a die after every move, even if you boost no more. It melts down on "
            "a roll no higher than its filled circles. You lose only that reactor."
        )
        yield Lesson("meltdown", "A hot reactor", text, ("fly",), "sheet")
    if any(seen.kind == "reactor" for seen in lost):
        text = "A meltdown or an impact has cost you a reactor. Your speed stays, but with none left you cannot boost."
        yield Lesson("lost-reactor", "A reactor is lost", text, look_at="sheet")


def _building(ctx: SceneContext) -> Iterator[Lesson]:
    box, view = ctx.box, ctx.view
    if ctx.built():
        yield Lesson(
            "systems",
            "Holds, shields and reactors",
            "The buttons by the grid pick what you draw. A hold carries one thing that scores, so draw plenty. "
            "A reactor buys extra speed. A shield protects what is below it, so draw shields last.",
            ("build",),
            "sheet",
        )
    if ctx.built() and (ctx.sheet.placed == box.systems_a_round or view.round > 1):
        yield Lesson(
            "grow",
            "Room to grow",
            f"{CLICK_CAPITAL} Finish building when you are done for this round. Until you launch you can add more "
            "each round, but never move what is drawn.",
        )
    yield Lesson(
        "build",
        "Draw your ship",
        f"{CLICK_CAPITAL} squares to draw up to {box.systems_a_round} systems a round, each touching another. Start in "
        "row c: a column's engine and tank are drawn for you, and count as two.",
        ("build", "finish"),
        "sheet",
    )


def _launching(ctx: SceneContext) -> Iterator[Lesson]:
    box, round = ctx.box, ctx.view.round
    yield Lesson(
        "launch",
        "Launch, or grow?",
        f"Launch now and you fly {counted(box.speeds[round], 'hex')} a round, but never build again. Wait, until round "
        f"{box.last_launch} at most, and the ship grows but is slower. A small ship races for the First Colony "
        "bonus; a large one carries more, and needs reactors.",
        ("launch", "keep"),
    )


def _loading(ctx: SceneContext) -> Iterator[Lesson]:
    yield Lesson(
        "prices",
        "What the planets pay",
        "Each planet's tag on the map shows its points for a supply (the box) and for a colonist (the figure). "
        "It is gold until someone founds a colony there; later ships get half for colonists.",
        look_at="ledger",
    )
    yield Lesson(
        "load",
        "Fill your holds",
        "It takes a colonist and a supply to found a colony, and a supply for each further colonist, so Half each is "
        f"a safe choice. Or pick a cargo and {CLICK} holds. Then {CLICK} Depart.",
        ("load", "fill", "depart"),
        "sheet",
    )


def _flying(ctx: SceneContext) -> Iterator[Lesson]:
    box, view, sheet = ctx.box, ctx.view, ctx.sheet
    if view.boosting_to:
        text = (
            f"{CLICK_CAPITAL} the reactor that pays for this hex. Using one up first keeps the others safe from "
            "meltdowns; spreading the load makes each likelier to last."
        )
        yield Lesson("overload", "Choose a reactor", text, ("overload",), "sheet")
        return
    home = box.space.names[box.space.home]
    if sheet.flown or len(sheet.trail) > 1:
        yield from _under_way(ctx)
    if any(sheet.visits) and not any(aboard(sheet)) and sheet.hex != home and view.round < box.rounds:
        text = (
            f"Your holds are empty. Fly to R and {CLICK} Stop and load, then fly to a planet that you have not "
            "visited. If too few rounds are left for that, just end your move."
        )
        yield Lesson("return", "Go back for more", text, look_at=home)
    if view.round == box.rounds:
        text = "Cargo that is still aboard after this round scores nothing. Boost all you can if it reaches a planet."
        yield Lesson("last", "The last round", text)
    yield Lesson(
        "fly",
        "Fly to a planet",
        f"{CLICK_CAPITAL} a lit hex to fly there, up to {counted(sheet.speed, 'hex')} a round, or a far planet to head "
        "for it. You get just one visit to each planet, so arrive loaded.",
        ("fly", "stop"),
        "sky",
    )


def _under_way(ctx: SceneContext) -> Iterator[Lesson]:
    sheet, terrain = ctx.sheet, ctx.box.space.terrain
    if LIGHT in terrain or DARK in terrain:
        text = (
            "Each dark nebula (a star) that you enter is one more meteor, and so is the first light one (waves) in a "
            "round. A route shows its risk before you fly it."
        )
        yield Lesson("nebula", "Nebulae", text + " Crossed hexes are walls." * (EMPTY in terrain), ("fly",), "legend")
    if sheet.impacts:
        text = (
            "A route stops when an impact hits your ship, so that you can think again. Fly on takes you the rest of "
            "the way. A miss does not stop you."
        )
        yield Lesson("fly-on", "Flying on", text, ("fly",))
    if sheet.max_boost:
        text = (
            f"Hexes with dashed edges are beyond your speed. You can boost up to {sheet.max_boost} more a round, one "
            "for each engine with a tank. Each fills a circle on a reactor, which may then melt down."
        )
        yield Lesson("boost", "Boosting", text, ("fly",))


def _delivering(ctx: SceneContext) -> Iterator[Lesson]:
    planet = ctx.planet_here()
    rates, teaches = ctx.view.planets[planet], ("unload", "finish")
    if (bonus := ctx.bonus_now()) and ctx.can_found(planet):
        text = f"No planet has a colony yet. Deliver a colonist and a supply to earn {counted(bonus, 'point')} more."
        yield Lesson("first-colony", "The First Colony", text, look_at="ledger")
    if ctx.comes_first(planet):
        text = (
            f"With no colony here yet, a supply scores {rates.supply_rate} and a colonist {rates.first_rate}, but "
            "each colonist needs a supply. You cannot come back, so Deliver all is usually best."
        )
        yield Lesson("deliver-first", "Deliver", text, teaches, "sheet")
    else:
        text = (
            f"This planet has a colony, so a colonist scores {rates.later_rate}, but needs no supply. A supply "
            f"scores {rates.supply_rate}. Deliver all, or {CLICK} holds and keep the rest for a planet that pays more."
        )
        yield Lesson("deliver-later", "Deliver to a colony", text, teaches, "sheet")


_PHASES = {"build": _building, "launch": _launching, "load": _loading, "travel": _flying, "deliver": _delivering}
