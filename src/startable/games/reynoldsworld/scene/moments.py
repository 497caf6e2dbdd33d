"""What the stage shows for each event: its card, and its marks on the map."""

from collections.abc import Sequence
from itertools import takewhile

from startable.engine.journal import Event
from startable.engine.moments import Block, Mark, Moment, Tone
from startable.games.reynoldsworld import events
from startable.games.reynoldsworld.rules import hull, travel
from startable.games.reynoldsworld.rules.box import Box
from startable.games.reynoldsworld.rules.ship import KINDS, SHIELD
from startable.games.reynoldsworld.rules.space import PLANETS
from startable.games.reynoldsworld.scene import log, markers, standings, words
from startable.games.reynoldsworld.scene.chart import Chart
from startable.games.reynoldsworld.scene.ship_pictures import column_place
from startable.games.reynoldsworld.scene.symbols import symbol
from startable.kit.drawing import moments as m
from startable.kit.drawing.phrases import capital, counted

_OUTCOMES: dict[int, tuple[str, str, Tone]] = {
    **{kind: (f"{name}-lost", f"{name} lost", "harm") for kind, name in enumerate(KINDS)},
    travel.MISSED: ("meteor", "miss", "gain"),
    travel.ABSORBED: ("shield-1", "shield cracks", "guard"),
    SHIELD: ("shield-lost", "shield lost", "harm"),
    travel.COLONISTS_LOST: ("hold-lost", "colonist lost", "harm"),
    travel.SUPPLIES_LOST: ("hold-lost", "supply lost", "harm"),
}
"""For what an impact did: a drawing, a few words and their tone."""
_MAX_DICE = 6
"""The most that one card shows. The log has them all."""


class Moments:
    def __init__(self, box: Box, chart: Chart) -> None:
        self._box = box
        self._centres = chart.centres

    def moment(self, step: Sequence[Event], at: int) -> Moment | None:
        match step[at].details:
            case events.RoundBegan():
                return Moment(weight="quiet", heading="round")
            case events.Built() as built:
                return _building([built, *m.following(step, at, events.Built)])
            case events.Launched() as launch:
                return self._launches([launch, *m.following(step, at, events.Launched)])
            case events.Loaded() as loaded:
                return self._loading([loaded, *m.following(step, at, events.Loaded)])
            case events.SharedImpact(die=die):
                return self._shared_impact(die, m.following(step, at, events.Struck))
            case events.NebulaImpact() as impact:
                return self._nebula_impact(impact)
            case events.Flew() as flew:
                return self._flight(flew)
            case events.ReactorChecked(seat=seat) as check:
                more = takewhile(lambda other: other.seat == seat, m.following(step, at, events.ReactorChecked))
                return self._reactor_checks([check, *more][:_MAX_DICE])
            case events.Delivered() as delivered:
                return self._delivery(delivered, m.following(step, at, events.FirstColonyFounded))
            case events.RivalRolled() as roll:
                return self._rival(roll)
        return None

    def _launches(self, launches: list[events.Launched]) -> Moment:
        card = _by_ship([(one.seat, f"speed {one.speed}, boost {one.max_boost}") for one in launches])
        home = m.ring(self._centres[self._box.space.home])
        return Moment((m.result("Lift-off!", tone="gain"), card), (home,), "normal", "move", len(launches))

    def _loading(self, loads: list[events.Loaded]) -> Moment:
        card = _by_ship([(one.seat, words.cargo(one.colonists, one.supplies)) for one in loads])
        home = m.ring(self._centres[self._box.space.home])
        return Moment((m.title("Loaded at Reynoldsworld"), card), (home,), "brief", "card", len(loads))

    def _shared_impact(self, die: int, ships: list[events.Struck]) -> Moment:
        cause = m.column(m.title(f"Round's meteor: column {die}"), m.note("it strikes every launched ship"))
        fates = [m.block("rw-fate", _outcome_icon(one), m.block("", one.seat, ": ", _outcome(one))) for one in ships]
        hits = [one for one in ships if one.outcome != travel.MISSED]
        marks = (m.ring(column_place(die), tone="harm"), *(mark for one in hits for mark in self._damage(one)))
        card = (m.block("rw-scene", m.die(die), cause), m.block(f"rw-fates of-{len(ships)}", fates))
        return Moment(card, marks, "normal", "hit" if hits else "dice", 1 + len(ships))

    def _nebula_impact(self, impact: events.NebulaImpact) -> Moment:
        picture, outcome, tone = _OUTCOMES[impact.outcome]
        missed = impact.outcome == travel.MISSED
        struck = "that column is bare" if missed else f"hits its top, {hull.NAMES[impact.square]}"
        card = (
            m.title(
                impact.seat, f" enters {log.nebula(self._box, impact.cell)} at {self._box.space.names[impact.cell]}"
            ),
            m.row(m.column(m.die(impact.die), m.note(f"ship's column {impact.die}")), "→", _pictured(picture, struck)),
            m.result("The meteor misses" if missed else capital(outcome), tone=tone),
        )
        marks = (m.ring(column_place(impact.die), tone=tone), *(() if missed else self._damage(impact)))
        return Moment(card, marks, "normal", "dice" if missed else "hit")

    def _damage(self, impact: events.Impact) -> tuple[Mark, ...]:
        """Only a loss is put in words, because they lie over hexes that the player may want next."""
        (_, outcome, tone), where = _OUTCOMES[impact.outcome], self._centres[impact.cell]
        ring = m.ring(where, tone=tone)
        return (ring, m.rise(where, outcome, tone)) if tone == "harm" else (ring,)

    def _flight(self, flew: events.Flew) -> Moment:
        seat, path = flew.seat, [self._centres[cell] for cell in flew.path]
        if len(path) == 1:
            return Moment(marks=(m.ring(path[0]),), weight="quiet")
        marks = (
            m.move(markers.rival_place(seat), *path),
            m.reveal(f"ship-{seat}", f"trail-{seat}"),
            *(m.ring(self._centres[one.cell], tone=_OUTCOMES[one.outcome][2]) for one in flew.impacts),
        )
        route = f" flies {counted(len(path) - 1, 'hex')} to {words.place(self._box, flew.path[-1])}"
        notes = [
            counted(count, noun)
            for count, noun in ((flew.boosts, "boost"), (len(flew.impacts), "nebula impact"))
            if count
        ]
        dice = [m.column(m.die(one.die), _outcome(one)) for one in flew.impacts[:_MAX_DICE]]
        card = (
            m.block("rw-scene", _picture(f"ship-{seat}"), m.column(m.title(seat, route), m.note(", ".join(notes)))),
            m.block("m-row rw-dice", dice),
        )
        harmed = any(_OUTCOMES[one.outcome][2] == "harm" for one in flew.impacts)
        return Moment(card, marks, "normal" if harmed else "brief", "move")

    def _reactor_checks(self, checks: list[events.ReactorChecked]) -> Moment:
        seat, where = checks[0].seat, self._centres[checks[0].cell]
        melted = sum(check.melted for check in checks)
        verdict = "Meltdown!" if melted == 1 else f"{melted} meltdowns!" if melted else "No meltdown"
        card = (
            m.title(seat, f" checks {counted(len(checks), 'overloaded reactor')}"),
            m.block(f"m-row rw-checks of-{len(checks)}", map(_reactor_check, checks)),
            m.result(verdict, tone="harm" if melted else "gain"),
        )
        marks = (m.ring(where, tone="harm"), m.rise(where, "meltdown", "harm")) if melted else (m.ring(where),)
        return Moment(card, marks, "normal", "hit" if melted else "dice", len(checks))

    def _delivery(self, landed: events.Delivered, bonuses: list[events.FirstColonyFounded]) -> Moment:
        seat, number, where = landed.seat, landed.planet + 1, self._centres[self._box.space.planets[landed.planet]]
        gain = landed.points + sum(one.bonus for one in bonuses)
        score = bonuses[0].score if bonuses else landed.score
        deed = (
            "founds the First Colony on" if bonuses else "founds a colony on" if landed.founds_colony else "delivers to"
        )
        picture = _picture(f"{'colony' if landed.founds_colony else 'planet'}-{number}", "large")
        if not gain:
            title = m.title(seat, f" arrives at planet {number}, and delivers nothing")
            return Moment((m.block("rw-scene", picture, title),), (m.ring(where),), "normal", gathers=1 + len(bonuses))
        lots = ((landed.colonists, "colonist", landed.colonist_rate), (landed.supplies, "supply", landed.supply_rate))
        terms = [m.term(f"{count}×{rate}", counted(count, noun)) for count, noun, rate in lots if count]
        terms += [m.term(one.bonus, "bonus") for one in bonuses]
        added: list[Block | str] = [part for term in terms for part in ("+", term)]
        card = (
            m.block("rw-scene", picture, m.title(seat, f" {deed} planet {number}")),
            m.equation(*added[1:], "=", m.term(f"+{gain}", f"now {score}", "score")),
        )
        marks = (
            m.ring(where, tone="score"),
            m.rise(where, f"+{gain}", "score"),
            *(m.retext(place, str(score)) for place in standings.score_places(seat)),
        )
        return Moment(card, marks, "major", "score", 1 + len(bonuses))

    def _rival(self, roll: events.RivalRolled) -> Moment:
        die = Block("m-die rw-rival-die", (m.block("", str(roll.die)),), symbol("rival-die"))
        title = m.title(f"The rival rolls {roll.die}")
        if roll.die > PLANETS:
            return Moment((title, die, m.note("It lands nowhere.")), (), "brief", "dice")
        where = self._centres[self._box.space.planets[roll.die - 1]]
        landing = m.row(die, "→", _picture(f"colony-{roll.die}", "large"))
        if not roll.first:
            return Moment(
                (title, landing, m.note(f"Planet {roll.die} already has a colony.")), (m.ring(where),), "brief", "dice"
            )
        cost = "Colonists now score half there" + ", and the First Colony bonus is gone" * roll.founds_first_colony
        card = (m.title(f"The rival rolls {roll.die} and settles planet {roll.die}"), landing, m.note(f"{cost}."))
        return Moment(card, (m.ring(where, tone="harm"), m.reveal(f"prices-{roll.die - 1}")), "normal", "dice")


def _building(ships: list[events.Built]) -> Moment:
    card = _by_ship([(one.seat, log.systems_built(one)) for one in ships])
    return Moment(
        (m.title("Built in this round"), card), (), "brief" if len(ships) == 1 else "normal", "card", len(ships)
    )


def _by_ship(facts: list[tuple[int, str]]) -> Block:
    lines = [m.block("rw-fate", m.icon(symbol(f"ship-{seat}")), m.block("", seat, f": {fact}")) for seat, fact in facts]
    return m.block(f"rw-list of-{len(facts)}", lines)


def _picture(name: str, classes: str = "") -> Block:
    return Block(f"rw-picture {classes}".rstrip(), (), symbol(name))


def _pictured(name: str, caption: str) -> Block:
    return m.column(_picture(name), m.note(caption))


def _outcome_icon(impact: events.Impact) -> Block:
    return m.icon(symbol(_OUTCOMES[impact.outcome][0]))


def _outcome(impact: events.Impact) -> Block:
    _, outcome, tone = _OUTCOMES[impact.outcome]
    return m.block(f"rw-outcome {tone}", outcome)


def _reactor_check(check: events.ReactorChecked) -> Block:
    sign, tone = ("≤", "harm") if check.melted else (">", "gain")
    return m.column(
        m.row(m.die(check.die), _picture(f"reactor-{check.circles}")),
        m.block(f"rw-outcome {tone}", f"{check.die} {sign} {counted(check.circles, 'overload')}"),
    )
