"""An encoder for an observer that describes a view."""

from collections import defaultdict
from typing import Any

from startable.engine.hooks.observation import Layout, Values
from startable.engine.hooks.observation.writer import Encoder, Writer
from startable.engine.rules import Rules


class ViewEncoder(Encoder[Any]):
    def __init__(self, rules: Rules[Any], observer: Any, layout: Layout) -> None:
        super().__init__(layout)
        self.rules, self.observer = rules, observer
        self.places = {key: place for place, key in layout.keys.items()}

    def write(self, world: Any, seat: int | None, out: Writer) -> None:
        labels = self.observer.seats
        who = {other: labels[other - (seat or 0)] for other in range(len(labels))}
        values: Values = defaultdict(float)
        self.observer.describe(self.rules.view(world, seat), who | {None: None}, values)
        for key, value in values.items():
            if None not in key:
                out.put_fraction(self.places[key], value)
