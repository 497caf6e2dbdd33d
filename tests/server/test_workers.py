"""The pool of processes, on jobs from the standard library."""

import asyncio
import os
import time
from functools import partial

import pytest

from startable.server.workers.pool import Pool, TooLate, WorkerFailed


def with_pool(use):
    async def run():
        pool = Pool(1)
        try:
            return await use(pool)
        finally:
            await pool.close()

    return asyncio.run(run())


def test_a_worker_is_kept_until_it_is_late_dies_or_idles_and_is_then_replaced():
    async def use(pool):
        def pid():
            return pool.run("a", os.getpid, 30)

        pids = [await pid()]
        with pytest.raises(WorkerFailed, match="ValueError"):
            await pool.run("a", partial(int, "x"), 30)
        assert await pid() == pids[0]
        with pytest.raises(TooLate):
            await pool.run("a", partial(time.sleep, 60), 0.05)
        pids.append(await pid())
        with pytest.raises(WorkerFailed, match="died"):
            await pool.run("a", partial(os._exit, 1), 30)
        pids.append(await pid())
        pool.release_idle(0)
        return [*pids, await pid()]

    assert len({os.getpid(), *with_pool(use)}) == 5


@pytest.mark.skipif(os.name != "posix", reason="Windows has no niceness")
def test_a_worker_gives_way_to_the_server():
    assert with_pool(lambda pool: pool.run("a", partial(os.nice, 0), 30)) == min(19, os.nice(0) + 10)


def test_a_table_that_has_used_little_time_goes_before_those_that_have_used_much():
    async def use(pool):
        order, third_done = [], asyncio.Event()

        async def think(owner, jobs):
            for _ in range(jobs):
                await pool.run(owner, partial(time.sleep, 0.05), 30)
                order.append(owner)
                if len(order) == 3:
                    third_done.set()

        await pool.run("warming", os.getpid, 30)
        busy = asyncio.gather(*(think(owner, 2) for owner in "abcd"))
        await third_done.wait()  # it wakes before the fourth job can have ended, however slow the machine
        await think("new", 1)
        await busy
        return order

    order = with_pool(use)
    assert order[:5] == ["a", "b", "c", "d", "new"]  # first come, first served would put it after a, b and c again
