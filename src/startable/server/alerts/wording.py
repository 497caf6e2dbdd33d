"""The words of the alerts for a start, a turn, a timer and an end."""

from collections.abc import Set

from startable.engine import internal
from startable.kit.drawing.phrases import counted, listed
from startable.server.alerts.messages import DAY, HOUR, LIFETIME, MINUTE, Message
from startable.server.tables.endings import outcome
from startable.server.tables.position import Position


class Wording:
    """For the player of these seats. Each alert names them, since several players may share a channel."""

    def __init__(self, table_id: str, position: Position, seats: Set[int]) -> None:
        self._table_id = table_id
        self._position = position
        self._title = internal.title(position.state.game)
        names = list(enumerate(position.meta.labels))
        self._player = listed(position.meta.seats[seat].name for seat in sorted(seats))
        self._game = f"your game with {listed(name for seat, name in names if seat not in seats)}"

    def start(self, my_turn: bool, seconds_left: float | None) -> Message:
        turn = f" It is your turn.{_time_left(seconds_left)}" if my_turn else ""
        return self._message(f"{self._title.name} has started", f"{self._game} has started.{turn}", seconds_left)

    def turn(self, seconds_left: float | None) -> Message:
        body = f"it is your turn in {self._game}.{_time_left(seconds_left)}"
        return self._message(f"Your turn in {self._title.name}", body, seconds_left)

    def reminder(self, seconds_left: float) -> Message:
        then = "you lose, as it is rated" if self._position.meta.rated else "a bot stands in"
        body = f"you have {_roughly(seconds_left)} left to move in {self._game}. Then {then}."
        return self._message(f"Time is running out in {self._title.name}", body, seconds_left)

    def missed_turn(self, for_one_turn: bool) -> Message:
        if for_one_turn:
            body = f"your time ran out in {self._game}, so a bot plays this turn. The next one is yours again."
            return self._message(f"You missed a turn in {self._title.name}", body)
        body = f"a bot now plays for you in {self._game}. Open the table to take your seat back."
        return self._message(f"A bot has your seat in {self._title.name}", body)

    def end(self) -> Message:
        result = self._position.result
        assert result is not None
        told = outcome(result, self._position.meta.labels, self._title.cooperative)
        return self._message(f"{self._title.name} is over", f"{self._game} is over. {told}")

    def _message(self, title: str, body: str, lifetime: float | None = None) -> Message:
        return Message(title, f"{self._player}, {body}", self._table_id, lifetime or LIFETIME, of_play=True)


def _time_left(seconds: float | None) -> str:
    return "" if seconds is None else f" You have {_roughly(seconds)}."


def _roughly(seconds: float) -> str:
    """In the largest unit of which there are two. It never adds more than a fiftieth, or a second."""
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if (count := int(seconds * 1.02 // unit)) >= 2:
            return f"about {count} {name}s"
    return f"about {counted(max(1, round(seconds)), 'second')}"
