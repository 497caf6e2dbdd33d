"""Cycles are freed soon if they die young. Old ones wait until they weigh something, or for half an hour."""

import gc
import sys
import time
import weakref

import pytest

from startable.server.collection import Collector


class Ring:
    def __init__(self):
        self.itself = self


@pytest.fixture
def tend_at():
    thresholds, collector, began = gc.get_threshold(), Collector(), time.monotonic()
    yield lambda seconds: collector.tend(began + seconds)
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def dead_in_old_age(tend_at):
    ring = Ring()
    tend_at(1)
    return weakref.ref(ring)


def test_a_young_cycle_is_freed_within_a_second(tend_at):
    ring = weakref.ref(Ring())
    assert ring()
    tend_at(1)
    assert not ring()


def test_an_old_cycle_waits_for_half_an_hour(tend_at):
    ring = dead_in_old_age(tend_at)
    tend_at(29 * 60)
    assert ring()
    tend_at(31 * 60)
    assert not ring()


def test_an_old_cycle_is_freed_once_memory_has_grown_by_half(tend_at, monkeypatch):
    blocks, ring = sys.getallocatedblocks(), dead_in_old_age(tend_at)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks * 1.4)
    tend_at(20)
    assert ring()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks * 1.6)
    tend_at(40)
    assert not ring()
