"""Reads a scene's controls back, to say in words what to click. `controls.py` writes the attributes read here."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from startable.engine.scene import Scene
from startable.kit.drawing.controls import THEN

VOID_ELEMENTS = {"br", "hr", "img", "input", "wbr"}  # HTML gives these no end tag
_CONTROL_ATTRIBUTES = {"data-act", "data-uses", "data-tool", "data-menu"}
_MAX_NAME_LENGTH = 110


@dataclass(frozen=True)
class Click:
    actions: tuple[str, ...]
    words: str
    """What to click."""
    why: str = ""
    """In a hint, a sentence that says what it does and why."""
    controls: str = ""
    """Only the names of what to click."""


@dataclass
class _Control:
    attributes: dict[str, str]
    menu: str | None
    """The key of the menu that it is a choice of."""
    texts: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """The control's words. A menu's choice includes its cost or card, since two may differ only in that."""
        return self.attributes.get("aria-label") or ": ".join(self.texts[: 2 if self.menu else 1])

    @property
    def name(self) -> str:
        return _short(re.split(r"[:.]\s|\n", self.label)[0])


def clicks_of(scene: Scene) -> list[Click]:
    """Each way of sending actions, the more direct ones first."""
    reader = _Reader()
    for parts in (scene.buttons, scene.board, scene.panels):
        reader.feed("".join(parts.values()))
    for reader.menu, markup in scene.menus.items():
        reader.feed(markup)
    return list(_clicks(reader.controls))


def _clicks(controls: list[_Control]) -> Iterator[Click]:
    offers = [control for control in controls if "data-tool" in control.attributes]
    tools = {tool: offer.name for offer in offers for tool in offer.attributes["data-tool"].split(THEN)}
    # Clicks on several far spots may send the same first steps. The nearest one says best what those do.
    for control in sorted(controls, key=lambda control: control.attributes.get("data-path", "").count(" ")):
        if control.menu is None and (actions := control.attributes.get("data-act")):
            yield _click(actions, _short(control.label))
    for opener in controls:
        if menu := opener.attributes.get("data-menu"):
            first = opener.attributes.get("data-first")
            for choice in controls:
                if choice.menu == menu and (actions := choice.attributes.get("data-act")):
                    yield _click(first + THEN + actions if first else actions, opener.name, _short(choice.label))
    for control in controls:
        for tool, actions in json.loads(control.attributes.get("data-uses", "{}")).items():
            yield _click(actions, tools.get(tool, tool), control.name)


def _click(actions: str, *names: str) -> Click:
    words = "Choose " + ", then ".join(f"“{name}”" for name in names) + "."
    return Click(tuple(actions.split(THEN)), words, controls=": ".join(names))


def _short(text: str) -> str:
    line = re.sub(r"(?<![.:])\n", ": ", text.strip()).replace("\n", " ")
    if len(line) > _MAX_NAME_LENGTH:
        line = line[:_MAX_NAME_LENGTH].rpartition(". ")[0] or line[:_MAX_NAME_LENGTH].rpartition(" ")[0] + "…"
    return line.rstrip(".")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.controls: list[_Control] = []
        self.menu: str | None = None
        self._open: list[_Control | None] = []
        """For each open element, the control whose words its text is."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        owner = self._open[-1] if self._open and "aria-hidden" not in attributes else None
        if _CONTROL_ATTRIBUTES & attributes.keys():
            self.controls.append(owner := _Control(attributes, self.menu))
        if tag not in VOID_ELEMENTS:
            self._open.append(owner)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID_ELEMENTS and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if data.strip() and self._open and (owner := self._open[-1]):
            owner.texts.append(data.strip())
