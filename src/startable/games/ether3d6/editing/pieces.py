"""The areas of the sheet, the clock, the story cards and the awards."""

from markupsafe import Markup
from msgspec.structs import asdict

from startable.games.ether3d6.rules.box import HOUSING_NAMES, SYMBOLS, TECHNICIANS, Box
from startable.games.ether3d6.scene import notes, words
from startable.games.ether3d6.scene.art import apparatus, sprite
from startable.games.ether3d6.scene.art.power_sources import power_source
from startable.games.ether3d6.scene.sheet import efficiency, replication, research, stability
from startable.games.ether3d6.scene.sheet.frame import Drawing
from startable.games.ether3d6.schema import Content, Options
from startable.kit.drawing import previews
from startable.kit.drawing import tags as h
from startable.kit.drawing.phrases import counted

_ZOOM = 1.5
_UNMARKED: list[list[int]] = [[]] * SYMBOLS


def preview(content: Content, key: str) -> str | None:
    box = Box(TECHNICIANS, Options(), content)
    match key.split("."):
        case ["clock", *_]:
            return _clock(box)
        case ["replication", *_]:
            return _sheet("Replication", replication.rows(box, _UNMARKED))
        case ["efficiency", *_]:
            return _sheet("Efficiency", efficiency.blank_tracks(box))
        case ["stability", *_]:
            return _sheet("Stability", stability.blank_rows(box))
        case ["housings", *_]:
            return _sheet("Housing research", *(research.rows(box, n, _UNMARKED) for n in range(len(HOUSING_NAMES))))
        case ["shapes", word, *_]:
            shape = content.shapes[word]
            return previews.entry(previews.centred(power_source(shape), 36), shape.name, "A power source, on paper.")
        case ["cards", *named]:
            names = named[:1] or list(asdict(content.cards))
            drawn = [notes.card(content, name, words.card_rule(box, name, None)) for name in names]
            laid = h.div(".dealt.of-1" if named else ".preview-column")[drawn]
            return previews.with_symbols(sprite.symbols(content.cards, content.awards), laid)
        case ["awards", *named]:
            return h.fragment[(_award(content, name) for name in named[:1] or asdict(content.awards))]
    return None


def _sheet(heading: str, *drawings: Drawing) -> Markup:
    boxes = (
        h.svg(".drawing", viewBox=f"0 0 {width:g} {height:g}", width=round(width * _ZOOM), aria_hidden="true")[parts]
        for width, height, parts in drawings
    )
    area = h.section(".area.blank", data_region="sheet")[h.h2[heading], previews.row(boxes)]
    return previews.with_symbols(sprite.shared(), area)


def _clock(box: Box) -> Markup:
    *waits, transfer = map(words.minutes, box.timers)
    timers: dict[str, object] = {f"To setback {number}": wait for number, wait in enumerate(waits, 2)}
    rounds = counted(words.paced_rounds(box, len(waits) + 1), "round")
    paced = f"On the paced clock, at {box.round_seconds} seconds each, that is {rounds} until the last setback."
    heading = previews.card(previews.centred(apparatus.MISSILE, 35), "The clock", paced)
    return h.fragment[heading, previews.figures(timers | {"To transfer": transfer})]


def _award(content: Content, name: str) -> Markup:
    award = words.award_of(content, name)
    return previews.card(previews.centred(sprite.medal(name, award.image), 18), award.name, award.story)
