"""The kinds of value that characters and scenarios both have."""

from typing import Annotated

from msgspec import Meta

Small = Annotated[int, Meta(ge=0, le=20)]
Positive = Annotated[int, Meta(ge=1, le=20)]
