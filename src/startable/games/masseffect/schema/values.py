"""The kinds of value that several tables have."""

from typing import Annotated

from msgspec import Meta

from startable.engine.content import Id

MissionId = Annotated[
    str, Meta(pattern=r"\A[a-z0-9][a-z0-9_-]{0,23}\Z", description="an id (up to 24 letters, digits, - or _)")
]

Small = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=30)]
Signed = Annotated[int, Meta(ge=-20, le=20)]
Text = Annotated[str, Meta(max_length=700)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=40)]
