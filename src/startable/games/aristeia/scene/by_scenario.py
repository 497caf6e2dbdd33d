"""The artist of games whose scenario is drawn by lot. It hands each view to the artist of its scenario."""

from collections.abc import Mapping, Sequence

from startable.engine.hooks.ending import Ending
from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.engine.scene import Company, Scene, StageArtist, Words
from startable.games.aristeia import events as reported
from startable.games.aristeia.judgement.greedy import GreedyJudgement
from startable.games.aristeia.rules.box import Box
from startable.games.aristeia.scene.artist import AristeiaArtist
from startable.games.aristeia.view import View


class ArtistByScenario(StageArtist):
    def __init__(self, boxes: Mapping[str, Box], judgements: Mapping[str, GreedyJudgement]) -> None:
        self._artists = {key: AristeiaArtist(box.content, box, judgements[key]) for key, box in boxes.items()}
        self._any = next(iter(self._artists.values()))

    def _of(self, event: Event) -> AristeiaArtist:
        """Only the words for points depend on the scenario."""
        return self._artists[event.details.scenario] if isinstance(event.details, reported.Scored) else self._any

    def scene(self, view: View, legal: Sequence[str], company: Company) -> Scene:
        return self._artists[view.scenario].scene(view, legal, company)

    def narrate(self, event: Event) -> Words:
        return self._of(event).narrate(event)

    def moment(self, events: Sequence[Event], at: int) -> Moment | None:
        return self._of(events[at]).moment(events, at)

    def symbols(self) -> str:
        return self._any.symbols()

    def hint_reason(self, view: View, legal: Sequence[str], actions: Sequence[str], names: Sequence[str]) -> str:
        return self._artists[view.scenario].hint_reason(view, legal, actions, names)

    def verdict(self, view: View, names: Sequence[str]) -> str:
        return self._artists[view.scenario].verdict(view, names)

    def ending(self, view: View, names: Sequence[str]) -> Ending:
        return self._artists[view.scenario].ending(view, names)

    def cover(self) -> str:
        return self._any.cover()

    def components(self) -> str:
        return self._any.components()
