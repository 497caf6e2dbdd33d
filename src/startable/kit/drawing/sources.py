"""Says where a piece of content comes from."""

import htpy as h

from startable.engine.content import Source

SOURCE_WORDS: dict[str, str] = {
    "book": "from the rulebook",
    "reported": "as reported",
    "stand-in": "our stand-in",
    "pack": "from the pack",
}


def source_badge(source: Source, what: str = "") -> h.Element:
    return h.span(class_=["badge", source])[f"{what} {SOURCE_WORDS[source]}".strip()]
