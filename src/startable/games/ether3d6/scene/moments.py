"""How the stage shows each event. Cards, checks and the end are large; single marks pass quickly."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.moments import Block, Mark, Moment, Tone, Weight
from startable.engine.scene import Words
from startable.games.ether3d6 import events as happened
from startable.games.ether3d6.judgement.odds import check_chance
from startable.games.ether3d6.rules import cards
from startable.games.ether3d6.rules.box import HOUSING_NAMES, HOUSINGS, OUTCOME_3, SYMBOL_NAMES, Box
from startable.games.ether3d6.rules.production import MAJORITY
from startable.games.ether3d6.rules.sheet import row_of
from startable.games.ether3d6.rules.table import AWARD_NAMES
from startable.games.ether3d6.scene import log, words
from startable.games.ether3d6.schema import Content
from startable.kit.drawing import moments as m
from startable.kit.drawing.phrases import counted, percent

_THROWS_SHOWN = 4
"""The most that fit a card: all of them, unless a pack gives more than three rerolls."""


def moment(box: Box, content: Content, events: Sequence[Event], at: int) -> Moment | None:
    match events[at].details:
        case happened.RoundBegan():
            return Moment(weight="quiet", heading="turn")
        case happened.CardRevealed(card=card, transfer_total=total):
            return _card(box, content, cards.NAMES[card], total)
        case happened.GameEnded(outcome=name):
            card_face = _card_face(box, content, name, None)
            return Moment((card_face,), weight="major", sound="hit" if name == OUTCOME_3 else "score")
        case happened.RolledOff() | happened.Replicated() | happened.Awarded():
            return _contest(content, events, at)
        case happened.Stabilised() as row:
            return _stabilised(row)
        case happened.EfficiencyMarked() as mark:
            return _efficiency(mark, _ends_the_round(events, at))
        case happened.Researched() as mark:
            return _research(box, mark, _ends_the_round(events, at))
        case happened.NothingMatched(slots=slots, owners=owners):
            rows = [_row(symbol, log.row(slots, symbol), owners) for symbol in range(len(SYMBOL_NAMES))]
            shown = m.row(m.column(rows), m.result("No housing matches", tone="harm"))
            return Moment((shown,), (m.rise("table", "No match", "harm"),), "normal", "move")
        case happened.StabilityChecked() as check:
            return _check(check)
        case happened.Transferred() as transfer:
            return _transfer(transfer)
    return None


def _die(face: int, classes: str) -> Block:
    return m.face(f"e3-die-{face}", str(face), classes)


def _sign(symbol: int) -> Block:
    return m.icon(f"e3-{SYMBOL_NAMES[symbol]}", SYMBOL_NAMES[symbol])


def _row(symbol: int, dice: Sequence[int], owners: Sequence[int], *after: m.Content, least: int = 0) -> Block:
    """A row of the intention table. Dice under `least` are dimmed."""
    shown = [
        _die(face, f"fixed seat-{seat}" + " low" * (face < least)) for face, seat in zip(dice, owners, strict=True)
    ]
    return m.block("e3-row", _sign(symbol), shown, m.block("e3-says", after) if after else None)


def _card_face(box: Box, content: Content, name: str, total: int | None) -> Block:
    card = words.card_of(content, name)
    text = m.block(
        "", m.title(m.block("e3-kind", words.card_title(name)), card.name), words.card_rule(box, name, total)
    )
    return m.block(f"e3-card of-{name[:-1]} {name}", Block("e3-picture", (), f"e3-{name}"), text)


def _card(box: Box, content: Content, name: str, total: int) -> Moment:
    """On the real clock the card is also dealt as a page, which waits to be read."""
    setback = name.startswith("setback")
    title = words.card_title(name)
    marks = (m.rise("setbacks", title, "harm" if setback else "score"),)
    weight: Weight = "brief" if box.real_clock else "major"
    return Moment(
        (_card_face(box, content, name, total),), marks, weight, "hit" if setback else "card", heading="round"
    )


def _contest(content: Content, events: Sequence[Event], at: int) -> Moment:
    """A round of replication, or an award, with the roll-offs that lead to it."""
    run = [
        events[at].details,
        *m.following(events, at, happened.RolledOff, happened.TieBroken, happened.Replicated, happened.Awarded),
    ]
    rows = [event for event in run if isinstance(event, happened.Replicated)]
    if rows:
        return _replication(rows, run.index(rows[-1]) + 1)
    award = next(event for event in run if isinstance(event, happened.Awarded))
    name = AWARD_NAMES[award.award]
    why = f"The most, with {log.marks_made(award.sixths)}" + ", and the roll-off" * award.tied
    about = m.column(m.title(words.award_of(content, name).name), m.result(award.seat), m.note(why))
    card = m.block("e3-pair", m.figure(f"e3-medal-{name}"), about)
    return Moment((card,), (), "normal", "score", run.index(award) + 1)


def _replication(rows: list[happened.Replicated], gathers: int) -> Moment:
    shown, marks = [], []
    for row in rows:
        markers = [m.block("", seat) for seat in dict.fromkeys(row.seats)]
        shown.append(_row(row.symbol, row.dice, row.owners, markers, least=max(row.dice)))
        marks.append(m.rise(f"replication-{SYMBOL_NAMES[row.symbol]}", f"+{len(row.seats)}", "gain"))
    card = (m.title("Highest dice fill a vial"), m.block("e3-rows", shown))
    return Moment(card, tuple(marks), "normal", "dice", gathers)


def _stabilised(row: happened.Stabilised) -> Moment:
    dice = [m.column(_sign(n), _die(row.face, f"fixed seat-{seats[0]}")) for n, seats in enumerate(row.sharers)]
    odds = m.note(f"They pass {percent(check_chance(row.face, row.rerolls))} of the time")
    result = m.column(m.result(f"Checks need {row.face}+", tone="guard"), odds)
    card = (m.title("The team completes a stability row"), m.row(m.row(dice), result))
    return Moment(card, (m.rise("stability", f"{row.face}+", "guard"),), "normal", "score")


def _ends_the_round(events: Sequence[Event], at: int) -> bool:
    return any(isinstance(event.details, happened.RoundBegan) for event in events[at:])


def _mark(
    seat: int, did: str, symbol: int, face: int, picture: str, said: Block | None, old: bool
) -> tuple[Block, ...]:
    """An `old` die is no longer on the bench, which shows the next round by then."""
    name = "last round's " * old + SYMBOL_NAMES[symbol]
    die = m.column(_die(face, f"fixed seat-{seat}"), m.note(_sign(symbol), f" {name}"))
    return m.title(seat, f" {did}"), m.row(die, "→", m.figure(picture), said)


def _efficiency(mark: happened.EfficiencyMarked, old: bool) -> Moment:
    gain = counted(mark.rerolls, "reroll") if mark.rerolls else ""
    said = m.column(m.result(gain, tone="gain"), m.note("for everyone")) if gain else None
    card = _mark(mark.seat, "marks efficiency", mark.symbol, mark.face, "e3-coil", said, old)
    if gain:
        return Moment(card, (m.rise("efficiency", gain, "gain"),), "normal", "score")
    return Moment(card, (m.ring("efficiency"),), "brief", "move")


def _research(box: Box, mark: happened.Researched, old: bool) -> Moment:
    place, said = f"housing-{HOUSING_NAMES[mark.housing]}", None
    if not mark.boxes_left:
        said = m.result("Researched", tone="gain")
    elif len(mark.values) == box.columns[row_of(mark.housing, mark.symbol)]:
        said = m.note(f"It will need {words.dice_showing(mark.values)}")
    did = f"researches housing\N{NO-BREAK SPACE}{words.LETTERS[mark.housing]}"
    card = _mark(mark.seat, did, mark.symbol, mark.values[-1], f"e3-{place}", said, old)
    if mark.boxes_left:
        return Moment(card, (m.ring(place),), "brief", "move")
    return Moment(card, (m.rise(place, "✓", "gain"),), "normal", "score")


def _check(check: happened.StabilityChecked) -> Moment:
    name, throws = HOUSING_NAMES[check.housing], []
    for number, dice in enumerate(check.throws):
        before = check.throws[number - 1] if number else [0] * len(dice)
        shown = [
            _die(face, ("holds" if face >= check.value else "fails") + " fixed" * (earlier >= check.value))
            for face, earlier in zip(dice, before, strict=True)
        ]
        throws.append(
            m.block(
                "e3-throw",
                m.block("e3-row", shown),
                m.note("reroll" if number else "first roll" * (len(check.throws) > 1)),
            )
        )
    tone: Tone = "gain" if check.passed else "harm"
    verdict: Words = [check.seat, f" ships it: {check.shipped} of {HOUSINGS}"] if check.passed else ["Unstable!"]
    why = m.note("with most dice that fit" if check.passed else "it must be matched again")
    picture = m.icon(f"e3-{'charged' if check.passed else 'housing'}-{name}", classes="e3-large")
    card = (
        m.title(f"Housing {name.upper()} is matched"),
        m.note(f"Its check needs {MAJORITY} dice of {check.value}+"),
        m.row(throws[-_THROWS_SHOWN:]),
        m.row(picture, m.column(m.result(*verdict, tone=tone), why)),
    )
    mark = m.ring(f"housing-{name}", tone=tone) if check.passed else m.rise(f"housing-{name}", "Unstable", tone)
    return Moment(card, (mark,), "major", "dice")


def _transfer(transfer: happened.Transferred) -> Moment:
    rows, marks = [], list[Mark]()
    for symbol in transfer.tried:
        dice, sent = log.row(transfer.slots, symbol), symbol in transfer.symbols
        verdict = m.block(f"e3-verdict {'gain' if sent else 'harm'}", f"= {sum(dice)}, {'sent' if sent else 'too low'}")
        rows.append(_row(symbol, dice, transfer.owners, verdict))
        marks.append(
            m.rise(f"transfer-{SYMBOL_NAMES[symbol]}", "Sent" if sent else "Too low", "gain" if sent else "harm")
        )
    card = (m.title(f"Each row must add up to {transfer.total}"), m.block("e3-rows", rows))
    return Moment(card, tuple(marks), "normal", "score" if transfer.symbols else "dice")
