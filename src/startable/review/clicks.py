"""A line of actions in the table's own words: click by click, as a hint or else the control itself names it."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from startable.engine import internal
from startable.engine.hooks.advice import Adviser
from startable.engine.scene import Company
from startable.engine.state import State
from startable.kit.drawing.clicks import Click, clicks_of
from startable.kit.drawing.phrases import capital, listed
from startable.review.report import Line

logger = logging.getLogger(__name__)

_MAX_CLICKS = 3
_ASIDE = re.compile(r" \([^)]*\)|, (?:who|which|and it) [^,]*,?")
"""What a hint adds for a learner. Several deeds in a row read better without it."""
_PLACE = re.compile(r"(?:(?<= at )|(?<= into ))\w+$")


def compared(
    known: State, seat: int, played: Sequence[str], better: Sequence[str], names: Sequence[str]
) -> tuple[Line, Line, str]:
    """Both lines, and a hint's reason for the better one. `known` is the state before them, resampled for the seat."""
    worse, best = _clicks(known, seat, played, names), _clicks(known, seat, better, names)
    done, wanted = [_deed(click) for click in worse], [_deed(click) for click in best]
    # A hint may leave out the very thing in which two moves differ, such as which way a card is turned.
    if done[0] == wanted[0]:
        done[0], wanted[0] = worse[0].controls, best[0].controls
    while len(done) > 1 < len(wanted) and done[-1] == wanted[-1]:
        del done[-1], wanted[-1]
    reason = _parts_of(best[0].why)[1]
    return (
        Line(list(played), _sentences(done), list(worse[0].actions)),
        Line(list(better), _sentences(wanted), list(best[0].actions)),
        reason and f"{capital(reason)}.",
    )


def _sentences(deeds: list[str]) -> str:
    """Deeds in a row that differ only in the place that they end on make one sentence."""
    cut_short = len(deeds) > _MAX_CLICKS
    # Picking up an ability says nothing that its use does not.
    deeds = [deed for deed, then in pairwise([*deeds, ""]) if not then.startswith(f"{deed} ")]
    sentences = []
    for start, alike in groupby(deeds[:_MAX_CLICKS], lambda deed: _PLACE.sub("", deed)):
        places = [deed.removeprefix(start) for deed in alike]
        sentences += [start + listed(places)] if all(places) else [start] * len(places)
    return (". ".join(sentences) + ("…" if cut_short else ".")).replace("!.", "!")


def _clicks(known: State, seat: int, actions: Sequence[str], names: Sequence[str]) -> list[Click]:
    """The clicks that send the actions, with what a hint would say of each: up to one too many, and no forced one."""
    state, left = known.copy(), tuple(actions)
    clicks: list[Click] = []
    while left and len(clicks) <= _MAX_CLICKS and left[0] in state.legal(seat):
        click = _click_for(state, seat, left, names)
        if len(state.legal(seat)) > 1:
            clicks.append(replace(click, why=_hint(state, seat, click, names)))
        sent, left = left[: len(click.actions)], left[len(click.actions) :]
        for action in sent:
            if action in state.legal(seat):
                state.apply(seat, action)
    return clicks


def _deed(click: Click) -> str:
    deed, reason = _parts_of(click.why)
    return _ASIDE.sub("", deed) if reason else click.controls


def _parts_of(hint: str) -> tuple[str, str]:
    """What a hint does, and the first sentence of why."""
    deed, _, reason = hint.partition(": " if ": " in hint else ". ")
    return deed, reason.partition(". ")[0].removesuffix(".")


def _hint(state: State, seat: int, click: Click, names: Sequence[str]) -> str:
    """If the game's words fail, the review does without them."""
    artist = internal.artist(state.game)
    if isinstance(artist, Adviser):
        try:
            return artist.hint_reason(internal.view(state, seat), state.legal(seat), click.actions, names)
        except Exception:
            logger.exception("The game gave no words for a move.")
    return ""


def _click_for(state: State, seat: int, actions: tuple[str, ...], names: Sequence[str]) -> Click:
    """The click that sends most of the actions and no others, or else the shortest that begins with all of them."""
    scene = internal.artist(state.game).scene(internal.view(state, seat), state.legal(seat), Company(names))
    clicks = clicks_of(scene)
    if within := [click for click in clicks if click.actions == actions[: len(click.actions)]]:
        return max(within, key=lambda click: len(click.actions))
    beyond = [click for click in clicks if click.actions[: len(actions)] == actions]
    return min(beyond, key=lambda click: len(click.actions), default=Click(actions[:1], "", controls=actions[0]))
