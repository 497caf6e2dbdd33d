"""The story as slides: a few passages at a time, with their speakers, then any choice that it asks for."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from startable.games.masseffect import schema
from startable.games.masseffect.rules import story
from startable.games.masseffect.rules.box import CHOICES, Box
from startable.games.masseffect.rules.missions import Mission, Paragraph
from startable.games.masseffect.scene import portraits, words
from startable.games.masseffect.scene.pages import backdrop, frame
from startable.games.masseffect.scene.pages.backdrop import Mood
from startable.games.masseffect.view import MissionView, ParagraphView, View
from startable.kit.drawing import placement
from startable.kit.drawing import tags as h
from startable.kit.drawing.memo import memoized
from startable.kit.drawing.phrases import capital

_MOST_LETTERS = 720
"""That a phone's slide holds without scrolling."""
_LETTERS_AROUND = 60
"""What the space around a passage counts for."""
_SO_FAR = "so-far"

_Read = tuple[int, list[int]]
"""A paragraph's number, and the places of the passages that were read."""


class Block(NamedTuple):
    markup: Markup
    letters: int


class Chapter(NamedTuple):
    kicker: str
    title: str
    blocks: list[Block]
    question: Markup | None = None
    """A chapter that asks something is one slide, so that the choice is made with all of it in view."""


class _Asking(NamedTuple):
    """The newest paragraph's choice is still to be made."""

    readiness: int
    by_me: bool
    health: dict[str, int]


def in_mission(box: Box, view: View, page: MissionView, legal: Sequence[str]) -> str:
    """The mission's paragraphs so far. It opens at the newest."""
    asking = None
    if view.phase == "story":
        asking = _Asking(view.war_readiness, bool(legal), {mate.id: mate.health for mate in page.squad})
    return _in_mission(box, page.id, [_read(seen) for seen in page.story], view.facts, asking, view.phase == "deploy")


@memoized
def _in_mission(
    box: Box, mission_id: str, read: list[_Read], facts: list[str], asking: _Asking | None, deploying: bool
) -> str:
    mission = box.mission_named[mission_id]
    chapters = [
        _chapter(box, mission, f"The story · part {n}", each, facts, asking if each is read[-1] else None)
        for n, each in enumerate(read, 1)
    ]
    start = 0 if deploying else sum(len(_grouped(chapter)) for chapter in chapters[:-1])
    leave = frame.to_page("Take your places" if deploying else "See the board", placement.BOARD, not asking)
    extra = bool(facts) and frame.to_slide("Story so far", _SO_FAR)
    so_far = bool(facts) and frame.slide(
        _SO_FAR, "me-story", remembered(box, facts), frame.to_slide("Back", str(start), True), backdrop.banner("night")
    )
    pages = slides(chapters, "night", leave, extra=extra, image=mission.data.image)
    return frame.page(frame.STORY, [pages, so_far], str(start), "always" if deploying or asking else "live")


def closing(box: Box, page: MissionView) -> list[Chapter]:
    """The paragraphs that the mission's end brought."""
    mission = box.mission_named[page.id]
    last = [seen for seen in page.story if _paragraph(mission, seen.number).after]
    return [_chapter(box, mission, "What happened next", _read(seen), [], None) for seen in last]


def epilogue(box: Box, view: View, mood: Mood) -> str:
    kicker = f"The end of the campaign · War Readiness {view.war_readiness}"
    chapters = [
        Chapter(kicker, page.name, [_passage(box, each.speaker, each.text, "") for each in page.passages])
        for page in view.epilogue_pages
    ]
    leave = frame.to_page("The end", placement.RESULT, True)
    return frame.page(frame.EPILOGUE, slides(chapters, mood, leave), "0", "never")


def remembered(box: Box, facts: Sequence[str]) -> Markup:
    items = h.ul(".me-facts")[(h.li[box.content.facts[fact].text] for fact in facts)]
    return h.section[frame.heading("What the campaign remembers", "The story so far"), items]


def choices(box: Box, page: MissionView, readiness: int) -> list[schema.Consequences]:
    """Those of the newest paragraph."""
    mission = box.mission_named[page.id]
    return _choices(box, mission, _paragraph(mission, page.story[-1].number), readiness)


def slides(
    chapters: Sequence[Chapter], mood: Mood, leave: Markup, before: str = "", extra: h.Node = None, image: str = ""
) -> Markup:
    """Their words are 0, 1 and so on. `before` is the slide that the first goes back to, and `leave` ends the last.

    `extra` is a further button where a chapter begins, and `image` a mission's own picture.
    """
    groups = [(chapter, group) for chapter in chapters for group in _grouped(chapter)]
    drawn = []
    for n, (chapter, group) in enumerate(groups):
        back = str(n - 1) if n else before
        alike = [place for place, (other, _) in enumerate(groups) if other.kicker == chapter.kicker]
        foot = (
            chapter.question,
            bool(back) and frame.to_slide("Back", back),
            n == alike[0] and extra,
            frame.note(len(alike) > 1 and f"{alike.index(n) + 1} of {len(alike)}"),
            frame.to_slide("Read on", str(n + 1), True) if n + 1 < len(groups) else leave,
        )
        top = (
            backdrop.pictured(image) if image else backdrop.banner(mood),
            frame.heading(chapter.kicker, chapter.title),
        )
        drawn.append(frame.slide(str(n), "me-story", [block.markup for block in group], foot, top))
    return h.fragment[drawn]


def _grouped(chapter: Chapter) -> list[list[Block]]:
    if chapter.question:
        return [chapter.blocks]
    groups: list[list[Block]] = [[]]
    for block in chapter.blocks:
        if groups[-1] and sum(each.letters for each in [*groups[-1], block]) > _MOST_LETTERS:
            groups.append([])
        groups[-1].append(block)
    return groups


def _read(seen: ParagraphView) -> _Read:
    return seen.number, [passage.place for passage in seen.passages]


def _paragraph(mission: Mission, number: int) -> Paragraph:
    return next(paragraph for paragraph in mission.story if paragraph.number == number)


def _chapter(box: Box, mission: Mission, kicker: str, read: _Read, facts: list[str], asking: _Asking | None) -> Chapter:
    number, places = read
    paragraph = _paragraph(mission, number)
    written, blocks = story.passages_of(box.content, paragraph.data), []
    for place in places:
        passage = written[place]
        effects = paragraph.data if place == len(paragraph.data.introduces) else passage
        blocks.append(_passage(box, passage.speaker, passage.text, words.consequences(box, effects)))
    if asking:
        question = _question(box, _choices(box, mission, paragraph, asking.readiness), asking)
        return Chapter(kicker, mission.name, blocks, question)
    if answer := _answer(paragraph, facts):
        blocks.append(Block(h.p(".me-answer")[h.b["The squad chose: "], answer], len(answer) + _LETTERS_AROUND))
    return Chapter(kicker, mission.name, blocks)


def told(box: Box, speaker: str | None, text: str) -> Markup:
    """A passage that has no consequences."""
    return _passage(box, speaker, text, "").markup


def _passage(box: Box, speaker: str | None, text: str, effects: str) -> Block:
    effect = bool(effects) and h.strong(".me-effect")[capital(effects)]
    letters = len(text) + len(effects) + _LETTERS_AROUND
    if speaker is None:
        return Block(h.p(".me-narration")[text, " ", effect], letters)
    mate = box.sheet_named[speaker]
    speech = h.div(class_=["me-speech", f"me-{mate.core}"])[
        portraits.icon(mate), h.p[h.b[mate.name], f" “{text}” ", effect]
    ]
    return Block(speech, letters + _LETTERS_AROUND)


def _choices(box: Box, mission: Mission, paragraph: Paragraph, readiness: int) -> list[schema.Consequences]:
    """War Readiness never falls below 0, so no choice costs more than the squad has."""
    written = words.choices(box, mission, paragraph.index)
    return [replace(choice, readiness=max(choice.readiness, -readiness)) for choice in written]


def _question(box: Box, offered: list[schema.Consequences], asking: _Asking) -> Markup:
    buttons = [
        h.button(
            {"data-act": action, **placement.opens(placement.BOARD)} if asking.by_me else {"aria-disabled": "true"},
            type="button",
            class_="me-option",
        )[h.b[choice.text], h.small[capital(words.consequences(box, choice)) or "Nothing changes now"]]
        for action, choice in zip(CHOICES, offered, strict=False)
    ]
    squad = [(box.sheet_named[key], health) for key, health in asking.health.items()]
    health = (
        any(choice.heal or choice.wound for choice in offered)
        and h.p(".me-small")[
            "Health: ", ", ".join(f"{mate.name}\N{NO-BREAK SPACE}{left}/{mate.health}" for mate, left in squad)
        ]
    )
    return h.div(".me-question")[h.h3["What does the squad do?"], buttons, health]


def _answer(paragraph: Paragraph, facts: list[str]) -> str:
    """The choice that was made, if the campaign's facts tell."""
    made = [each for each in paragraph.data.choices if each.remember and all(fact in facts for fact in each.remember)]
    return made[0].text if len(made) == 1 else ""
