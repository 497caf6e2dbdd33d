"""How the stage shows each event."""

from collections.abc import Sequence

from startable.engine.journal import Event
from startable.engine.moments import Moment
from startable.games.masseffect.rules.box import Box
from startable.games.masseffect.scene.moments import cargo, enemy_turn, mission, squad_turn


def moment(box: Box, step: Sequence[Event], at: int) -> Moment | None:
    of_the_squad = squad_turn.moment(box, step, at) or cargo.moment(box, step, at)
    return of_the_squad or enemy_turn.moment(box, step, at) or mission.moment(box, step, at)
