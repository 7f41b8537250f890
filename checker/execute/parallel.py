"""Runs work on threads. The work is done by other processes, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from checker.execute.run import allow_runners, stop_all_runners

Item = TypeVar("Item")
Done = TypeVar("Done")

CLEAN_UP_SECONDS = 0.5  # for workers to end after Ctrl-C; one that is still busy is not waited for


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(work: Callable[[Item], Done], items: Sequence[Item], jobs: int) -> list[Done]:
    """Like map. An error or Ctrl-C ends every running program at once, and is then raised."""
    if jobs == 1 or len(items) <= 1:
        return [work(item) for item in items]
    from concurrent import futures  # only here, since it is slow to import

    pool, tasks = futures.ThreadPoolExecutor(jobs), []
    try:
        for item in items:
            tasks.append(pool.submit(work, item))
        for task in futures.as_completed(tasks):
            task.result()
    except BaseException as error:
        pool.shutdown(wait=False, cancel_futures=True)
        stop_all_runners()
        if isinstance(error, KeyboardInterrupt):
            futures.wait([task for task in tasks if task.running()], CLEAN_UP_SECONDS)
        else:  # the judge may go on
            pool.shutdown()
            allow_runners()
        raise
    pool.shutdown()
    return [task.result() for task in tasks]
