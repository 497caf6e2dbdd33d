"""Says where a piece of content comes from."""

import htpy as h

from startable.engine.content import Source

_WORDS: dict[Source, str] = {
    "book": "from the rulebook",
    "reported": "as reported",
    "stand-in": "our stand-in",
}


def source_badge(source: Source, what: str = "") -> h.Element:
    return h.span(class_=["badge", source])[f"{what} {_WORDS[source]}".strip()]
