"""Observations as NumPy arrays, and their named parts."""

from dataclasses import dataclass, field
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from startable.engine.hooks.observation import Layout

Vector = NDArray[np.float32]
Mask = NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Segment:
    """A named part of an observation."""

    start: int
    shape: tuple[int, ...]
    labels: tuple[tuple[Any, ...], ...] = field(repr=False)
    """For each axis, what each place along it stands for."""
    scale: Vector = field(repr=False)
    """What each number was divided by."""

    def of(self, observation: ArrayLike) -> NDArray[Any]:
        """This part of an observation, or of a batch of them, in its own shape."""
        array = np.asarray(observation)
        return array[..., self.start : self.start + self.scale.size].reshape(*array.shape[:-1], *self.shape)


def segments_of(layout: Layout) -> dict[str, Segment]:
    segments = {}
    for name, span in layout.spans.items():
        shape = tuple(map(len, span.labels))
        scale = np.array(layout.scale[span.start : span.start + prod(shape)], np.float32).reshape(shape)
        segments[name] = Segment(span.start, shape, span.labels, scale)
    return segments
