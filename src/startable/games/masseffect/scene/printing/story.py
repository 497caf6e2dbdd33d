"""The story on paper: its numbered paragraphs, the epilogue, and a sheet for the facts."""

from dataclasses import replace

from startable.games.masseffect import schema
from startable.games.masseffect.rules import story
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.rules.missions import Mission
from startable.games.masseffect.scene import words
from startable.games.masseffect.scene.printing import missions
from startable.kit.drawing.paper import forms
from startable.kit.drawing.paper.parts import WIDTH, Sheets, Strip
from startable.kit.drawing.paper.shapes import QUIET, beside, stack
from startable.kit.drawing.paper.typesetting import Bold, Para, Typesetter
from startable.kit.drawing.phrases import listed

_GAP = Strip("", 3)
_SMALL_GAP = Strip("", 1)
_FACTS_A_ROW = 4
_HOW_TO_READ = (
    "Read a passage only if its condition holds. A word in capitals is a fact: it holds once it is marked on the Facts "
    "sheet. Mark new facts after you have read the whole paragraph. WON or LOST holds once the campaign's last mission "
    "has ended. Skip a passage that begins “Or else” if you have read one of the run above it."
)


def facts_sheet(setter: Typesetter, box: Box) -> list[Sheets]:
    """Only their ids, which give little away. There is no sheet for content without facts."""
    facts, width = sorted(box.content.facts), WIDTH / _FACTS_A_ROW
    cells = [setter.flow([Para(*forms.circles(1), f" {fact.upper()}")], width, 3.3) for fact in facts]
    rows = [
        stack([beside(*((n * width, cell) for n, cell in enumerate(cells[at : at + _FACTS_A_ROW]))), _GAP])
        for at in range(0, len(cells), _FACTS_A_ROW)
    ]
    sources = {fact.source for fact in box.content.facts.values()}
    return [Sheets(name="Facts", note="One copy for each campaign.", sources=sources, strips=rows)] if rows else []


def paragraphs(setter: Typesetter, box: Box) -> list[Strip]:
    """The paragraphs by number. The missions' names are left out, so that a glance gives little away."""
    strips = [setter.flow([Para(_HOW_TO_READ, colour=QUIET)], WIDTH), _GAP]
    for mission in box.missions:
        for paragraph in mission.story:
            told = paragraph.data
            passages = story.passages_of(box.content, told)
            paras = [
                Para(told.text, Bold(_consequences(box, mission, told)))
                if place == len(told.introduces)
                else _passage(box, mission, passage)
                for place, passage in enumerate(passages)
                if _can_speak(box, passage)
            ]
            paras += [Para("Choose one:", colour=QUIET)] * bool(told.choices)
            paras += [Para(f"• {choice.text}", Bold(_consequences(box, mission, choice))) for choice in told.choices]
            strips += _entry(setter, f"§{paragraph.number}", paras)
    return strips + _epilogue(setter, box)


def _epilogue(setter: Typesetter, box: Box) -> list[Strip]:
    strips = []
    if box.content.epilogues:
        how = "Of those that fit how the campaign ended, read the one with the highest War Readiness that you reached."
        how += " Then go through each heading below." * bool(box.content.afterwords)
        strips += [_opening(stack([forms.heading(setter, "Epilogues"), setter.flow([how], WIDTH)])), _GAP]
    for epilogue in sorted(box.content.epilogues.values(), key=lambda each: (each.won, each.readiness)):
        strips += _entry(setter, f"{'Won' if epilogue.won else 'Lost'}, {epilogue.readiness}+", [Para(epilogue.text)])
    for afterword in box.content.afterwords.values():
        paras = [_passage(box, None, passage) for passage in afterword.passages if _can_speak(box, passage)]
        entry = _entry(setter, "", paras)
        strips += [_opening(stack([forms.heading(setter, afterword.name), entry[0]])), *entry[1:]]
    return strips


def _entry(setter: Typesetter, name: str, paras: list[Para]) -> list[Strip]:
    """A strip for each passage, so that a long entry can run over the page."""
    strips = []
    for place, para in enumerate(paras):
        label = setter.flow([Para(Bold(name * (place == 0)))], 18)
        strips += [beside((0, label), (19, setter.flow([para], WIDTH - 19))), _SMALL_GAP]
    return [*map(_opening, strips[:1]), *strips[1:], _GAP]


def _opening(strip: Strip) -> Strip:
    return replace(strip, opens_entry=True)


def _can_speak(box: Box, passage: schema.Passage) -> bool:
    return passage.speaker is None or passage.speaker in box.sheet_named


def _passage(box: Box, mission: Mission | None, passage: schema.Passage) -> Para:
    """`mission` is None in the epilogue."""
    conditions = [*map(str.upper, passage.needs), *(f"not {fact.upper()}" for fact in passage.unless)]
    if mission and passage.done:
        conditions.append(f"you have done “{missions.task_in_words(mission, passage.done)}”")
    if passage.speaker:
        conditions.append(f"{box.sheet_named[passage.speaker].name} is here to say")
    opening = ("Or else, if " if passage.otherwise else "If ") if conditions else "Or else" * passage.otherwise
    return Para(
        Bold(opening and f"{opening}{listed(conditions)}: "),
        f"“{passage.text}”" if passage.speaker else passage.text,
        Bold(_consequences(box, mission, passage) if mission else ""),
    )


def _consequences(box: Box, mission: Mission, told: schema.Consequences) -> str:
    text = words.consequences(box, told)
    text = text.replace("doors unlock", f"the doors of {missions.area_names(mission, told.unlock)} unlock")
    text = ", ".join(filter(None, [text, *(f"mark {fact.upper()}" for fact in told.remember)]))
    return f" ({text})" if text else ""
