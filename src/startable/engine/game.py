"""`Game`: a title with its player count, options and content chosen. It creates and loads states."""

import secrets
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec

from startable.engine import packs, serialization
from startable.engine.chance import seeded
from startable.engine.content_versions import content_digest, layout_digest, version_files
from startable.engine.errors import BadInput, BadPack
from startable.engine.journal import Journal
from startable.engine.scene import Artist
from startable.engine.state import State, whole_number
from startable.engine.title import Judgement, Setting, Title

SEED_BITS = 128


class Game:
    """Made by `startable.load`."""

    def __init__(
        self,
        title: Title[Any, Any],
        players: int,
        options: object,
        content: object,
        applied: Sequence[packs.Pack] | None = None,
    ) -> None:
        """`applied` are the packs that made `content`, or None if it was given whole, as by a stored table."""
        self._title = title
        self._options = options
        self._content = content
        self._applied = applied
        self._other_versions: dict[str, Game] = {}
        self._rules = title.rules(players, options, content)

    @property
    def id(self) -> str:
        return self._title.id

    @property
    def players(self) -> int:
        return self._rules.players

    @property
    def options(self) -> dict[str, Any]:
        """The value of every option, defaults included."""
        options: dict[str, Any] = msgspec.to_builtins(self._options)
        return options

    @property
    def actions(self) -> tuple[str, ...]:
        """Every action that the game can offer, in an order fixed for these options, pack and version."""
        return self._actions

    @property
    def max_actions(self) -> int:
        """With default options, no game is longer."""
        return self._rules.max_actions()

    def new(self, seed: int | None = None) -> State:
        """Deals a game. The same seed gives the same deal and dice; without one they are unpredictable."""
        return self._deal(secrets.randbits(SEED_BITS) if seed is None else whole_number("seed", seed))

    def from_json(self, text: str | bytes, *, other_numbers: bool = False) -> State:
        """Reads what `State.to_json` wrote for a game with these players, options and pack.

        A state from before the built-in content changed goes on with the content that it had. With `other_numbers`,
        this game's content applies instead, if it has the same pieces in the same order.
        """
        if not isinstance(text, str | bytes):
            raise BadInput(f"A saved state is the text that to_json() gave, not a {type(text).__name__}.")
        try:
            stored = serialization.read(text, self._title, self.players, self.options)
            if other_numbers and stored.layout not in ("", self._layout_digest):
                raise BadInput("This state was played with other pieces, or with the same ones in another order.")
            game = self if other_numbers else self._with_content(stored.content)
            if game is None:
                raise BadInput(self._explain_other_content(stored))
            world = serialization.restore(stored, game._title, game._rules)
            if game._rules.census(world) != game._census:
                raise ValueError("its components are not this game's; was it played with another pack?")
            return State(game, world)
        except BadInput:
            raise
        except (ValueError, LookupError, RuntimeError) as error:
            raise BadInput(f"This is not a sound saved state of {self._title.name}: {error}") from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._title, self.players, self._options, self._content, self._applied)

    def __repr__(self) -> str:
        return f"<Game {self.id!r} for {self.players}>"

    def _with_content(self, digest: str) -> "Game | None":
        """The game whose content has this digest: this one, or its packs on an earlier built-in content. Else None.

        What the first release stored has an empty digest, and was played with the first version.
        """
        if digest == self._content_digest:
            return self
        if self._applied is None or not version_files(self._title):
            return None if digest else self
        if digest not in self._other_versions:
            found = (content for content in self._versions if content is not None and content_digest(content) == digest)
            content = next(found, None) if digest else self._versions[0]
            if content is None:
                return None
            same = content_digest(content) == self._content_digest
            game = self if same else Game(self._title, self.players, self._options, content, self._applied)
            self._other_versions[digest] = game
        return self._other_versions[digest]

    def _explain_other_content(self, stored: serialization.SavedState) -> str:
        if self._applied is None:
            return "This state was played with other content than it comes with. Was that content edited?"
        advice = "Load the pack that it was played with, as it was then" + ", or none if it had none" * bool(
            self._applied
        )
        if stored.layout == self._layout_digest:
            advice += ". To read it with this game's numbers, pass other_numbers=True"
        return f"This state was played with other content than this game has. {advice}."

    @cached_property
    def _versions(self) -> list[object | None]:
        """Each version of the built-in content with the packs applied, oldest first. None where they do not fit."""
        contents: list[object | None] = []
        for file in version_files(self._title):
            try:
                contents.append(
                    packs.content_of(self._title, self._applied or (), msgspec.json.decode(file.read_bytes()))
                )
            except BadPack:
                contents.append(None)
        return contents

    @cached_property
    def _content_digest(self) -> str:
        return content_digest(self._content)

    @cached_property
    def _layout_digest(self) -> str:
        return layout_digest(self._content)

    def _deal(self, seed: int, journal: Journal | None = None, script: list[int] | None = None) -> State:
        chance = seeded(seed, "game")
        chance.script = script
        chance.trace = None if journal is None else journal.chance
        world = self._rules.empty_world(chance)
        world.journal = journal
        self._rules.set_up(world)
        state = State(self, world)
        world.journal = chance.trace = None
        return state

    @cached_property
    def _actions(self) -> tuple[str, ...]:
        return tuple(self._rules.actions())

    @cached_property
    def _census(self) -> dict[str, int]:
        return self._rules.census(self.new(seed=0)._world)

    @cached_property
    def _judgement(self) -> Judgement:
        return self._title.judgement(self._rules)

    @cached_property
    def _settings(self) -> Mapping[str, Setting]:
        return self._title.settings(self._rules)

    @cached_property
    def _artist(self) -> Artist:
        return self._title.artist(self._rules)
