"""How a finished game is presented: what its artist says, with a default for each thing that it leaves out."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from startable.engine import internal
from startable.engine.hindsight import hindsight_of
from startable.engine.hooks.ending import Ending, EndingArtist
from startable.engine.result import RESIGNED, Result
from startable.engine.state import State
from startable.kit.drawing.phrases import listed

logger = logging.getLogger(__name__)


def outcome(result: Result, names: Sequence[str], cooperative: bool) -> str:
    """A team wins or loses as one, whichever of its seats the rules rank first."""
    if cooperative:
        won, lost = ("Victory!", "Defeat.") if len(names) == 1 else ("The team wins!", "The team has lost.")
        return won if result.winners else lost
    if len(names) == 1:
        return "The game is over." if result.ending == RESIGNED else f"{names[0]} scores {result.scores[0]}."
    if not result.winners:
        return "Nobody wins."
    winners = listed(names[seat] for seat in result.winners)
    return f"{winners} wins." if len(result.winners) == 1 else f"{winners} share the win."


def ending_of(state: State, names: Sequence[str]) -> Ending:
    """The artist's ending of a finished game, with its heading and `won` filled in."""
    result = state.result
    assert result is not None
    artist, ending = internal.artist(state.game), Ending()
    if result.ending != RESIGNED and isinstance(artist, EndingArtist):
        try:
            ending = replace(artist.ending(unveiled(state), names))  # which refuses what is no Ending
        except Exception:
            logger.exception("The game's ending could not be drawn, so the plain one is shown.")
    return replace(
        ending,
        heading=ending.heading or outcome(result, names, internal.title(state.game).cooperative),
        won=bool(result.winners) if ending.won is None else ending.won,
    )


def unveiled(state: State) -> object:
    """A finished game's view with the secrets turned over."""
    return hindsight_of(state.game).unveiled(internal.world(state)) or internal.view(state, None)
